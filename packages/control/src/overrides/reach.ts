import type { InstanceReport, OverrideRecord, Reach, RedisState } from '@muruna/core';

export function hasConfirmed({ overrideIds }: InstanceReport, records: readonly OverrideRecord[]): boolean {
  return records.every(({ id, action }) => overrideIds.includes(id) === (action === 'set'));
}

/** `confirmed` starts with the instance that answers. */
export function reachOf(
  records: readonly OverrideRecord[],
  redis: RedisState,
  confirmed: readonly InstanceReport[],
  pending: readonly string[],
): Reach {
  const applied = confirmed.map(({ id }) => id);
  const isFault = records.some(({ action, path, value }) => action === 'set' && path.endsWith('.fault') && value);
  const immune = confirmed.filter(({ allowsFaults }) => isFault && !allowsFaults).map(({ id }) => id);
  const caveat = immune.length === 0 ? '' : ` Faults are not allowed, and so are ignored, on: ${immune.join(', ')}.`;
  return { redis, applied, pending, summary: summarise(redis, applied, pending) + caveat };
}

function summarise(redis: RedisState, applied: readonly string[], pending: readonly string[]): string {
  const only = `Applied on this instance only (${applied[0]})`;
  if (redis === 'none') return `${only}. The service has no Redis, so repeat the change on any others.`;
  if (redis === 'down') {
    return `${only}: Redis is unavailable. The others get it when Redis is back; to reach one now, send it there.`;
  }
  if (pending.length === 0)
    return applied.length === 1 ? 'Applied on the 1 instance.' : `Applied on all ${applied.length} instances.`;
  const total = applied.length + pending.length;
  return `Applied on ${applied.length} of ${total} instances, and stored in Redis. Not confirmed by: ${pending.join(', ')}.`;
}
