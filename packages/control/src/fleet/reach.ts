import type { FleetCaveat, Member, OverrideRecord, Reach } from '@muruna/core';
import { gatherCaveats } from '../overrides/caveats.ts';
import type { Fleet } from './fleet.ts';
import { isLive } from './roster.ts';

const CONFIRM_WAIT_MS = 2000;
const MAX_NAMED = 10;

export interface Confirmation {
  readonly reach: Reach;
  /** Of these records, on the instances that confirmed. */
  readonly caveats: FleetCaveat[];
}

/** Shares these records, and waits a moment for every live instance to confirm them. */
export async function confirm(fleet: Fleet, records: readonly OverrideRecord[]): Promise<Confirmation> {
  await fleet.sync();
  const { redis, link, revision, size } = fleet;
  const isAwaited = (member: Member): boolean => link !== 'up' || member.revision < revision;
  const others = (await fleet.waitFor(isAwaited, CONFIRM_WAIT_MS)).filter(({ hasStopped }) => !hasStopped);

  const confirmed = [fleet.reporter.report(), ...others.filter((member) => !isAwaited(member))];
  const applied = confirmed.map(({ id }) => id);
  const missed = others.filter(isAwaited);
  const now = fleet.now();
  // While Redis is down, nothing is known of who is silent.
  const silent = missed.filter((member) => link === 'up' && !isLive(member, now));
  const silentMs = Object.fromEntries(silent.map(({ id, seenAt }) => [id, now - seenAt]));
  const reached = { redis, applied, pending: missed.map(({ id }) => id), silentMs };

  const sets = records.filter(({ action }) => action === 'set');
  const caveats = gatherCaveats(confirmed).filter(({ id }) => sets.some((record) => record.id === id));
  const notes = caveats.map(({ note, instances }) =>
    instances.length === applied.length ? note : `${note} That is so on: ${named(instances)}.`,
  );
  return { reach: { ...reached, summary: [summarise(reached, size), ...notes].join(' ') }, caveats };
}

function named(names: readonly string[]): string {
  const more = names.length > MAX_NAMED ? `, and ${names.length - MAX_NAMED} more` : '';
  return names.slice(0, MAX_NAMED).join(', ') + more;
}

function summarise({ redis, applied, pending, silentMs }: Omit<Reach, 'summary'>, fleetSize: number): string {
  const only = `Applied on this instance only (${applied[0]})`;
  const total = applied.length + pending.length;
  const missed = named(
    pending.map((id) => (silentMs[id] === undefined ? id : `${id} (silent for ${Math.round(silentMs[id] / 1000)} s)`)),
  );
  if (redis === 'none') {
    if (total === 1) return `${only}. The service has no Redis, so repeat the change on any others.`;
    const workers = `Applied on ${applied.length} of this cluster's ${total} workers.${missed && ` Not confirmed by: ${missed}.`}`;
    return `${workers} The service has no Redis, so repeat the change on any other host.`;
  }
  if (redis === 'down') {
    const known = fleetSize > 1 ? ` ${fleetSize} instances were running.` : '';
    const advice = 'The others get it when Redis is back; to reach one now, send it there.';
    return `${only}: Redis is unavailable.${known} ${advice}${missed && ` Not reached: ${missed}.`}`;
  }
  if (pending.length === 0)
    return applied.length === 1 ? 'Applied on the 1 instance.' : `Applied on all ${applied.length} instances.`;
  return `Applied on ${applied.length} of ${total} instances, and stored in Redis. Not confirmed by: ${missed}.`;
}
