import type { Member, OverrideRecord, Reach, RedisState } from '@muruna/core';
import type { Fleet } from './fleet.ts';

const CONFIRM_WAIT_MS = 2000;

/** Shares these records, and waits a moment for every live instance to confirm them. */
export async function confirm(fleet: Fleet, records: readonly OverrideRecord[]): Promise<Reach> {
  await fleet.sync();
  const { redis, revision } = fleet;
  const confirmedOld = new Set<string>();
  const isAwaited = (member: Member): boolean =>
    redis !== 'up' || (member.revision === null ? !confirmedOld.has(member.id) : member.revision < revision);

  // An instance of 0.1.0 confirms only in its report.
  const readOld = async (others: readonly Member[]): Promise<void> => {
    const old = others.filter((member) => member.revision === null && isAwaited(member));
    for (const { id, overrideIds } of (await fleet.ask((store) => store.reports(old)))?.values() ?? [])
      if (records.every((record) => overrideIds.includes(record.id) === (record.action === 'set')))
        confirmedOld.add(id);
  };
  const others = (await fleet.waitFor(isAwaited, CONFIRM_WAIT_MS, readOld)).filter(({ hasStopped }) => !hasStopped);

  const applied = [fleet.reporter.id, ...others.filter((member) => !isAwaited(member)).map(({ id }) => id)];
  const pending = others.filter(isAwaited).map(({ id }) => id);
  return { redis, applied, pending, summary: summarise(redis, applied, pending) };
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
