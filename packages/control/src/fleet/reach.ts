import type { FleetCaveat, Member, OverrideRecord, Reach } from '@muruna/core';
import { caveatsOf, gatherCaveats } from '../overrides/caveats.ts';
import { sentences } from '../verdict/format.ts';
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

  const sets = records.filter(({ action }) => action === 'set');
  const answered = others.filter((member) => !isAwaited(member));
  const confirmed = [fleet.reporter.report(), ...(await withAllCaveats(fleet, answered, sets))];
  const caveats = gatherCaveats(confirmed).filter(({ id }) => sets.some((record) => record.id === id));
  const ignoring = new Set(caveats.flatMap(({ kind, instances }) => (kind === 'ignored' ? instances : [])));
  const applied = confirmed.map(({ id }) => id).filter((id) => !ignoring.has(id));

  const now = fleet.now();
  // While Redis is down, nothing is known of who is silent.
  const silent = others.filter((member) => link === 'up' && isAwaited(member) && !isLive(member, now));
  const replaced = replacedAmong(silent, [fleet, ...answered]);
  const silentMs = Object.fromEntries(
    silent.filter(({ id }) => !replaced.includes(id)).map(({ id, seenAt }) => [id, now - seenAt]),
  );
  const unconfirmed = others.filter((member) => isAwaited(member) && !replaced.includes(member.id)).map(({ id }) => id);
  const reached = { redis, applied, pending: [...ignoring, ...unconfirmed], silentMs };

  const notes = caveats.map(({ note, instances }) =>
    instances.length === confirmed.length ? note : `${note} This is true on: ${named(instances)}.`,
  );
  const hasNoEffect = applied.length === 0;
  const summary = sentences(
    hasNoEffect && sentences('NO EFFECT:', ...notes),
    summarise(reached, unconfirmed, size),
    !hasNoEffect && sentences(ignoring.size > 0 && `Missed: ${named([...ignoring])}.`, ...notes),
    replaced.length > 0 && `Not counted, because they stopped reporting and were replaced: ${named(replaced)}.`,
  );
  return { reach: { ...reached, summary }, caveats };
}

/** 0.2.0 does not report all the overrides that it ignores, so they are worked out from its report. */
async function withAllCaveats(fleet: Fleet, members: Member[], sets: OverrideRecord[]): Promise<Member[]> {
  const reports = await fleet.reportsOf(members.filter(({ startedAt }) => startedAt === undefined && sets.length > 0));
  return members.map((member) => {
    const report = reports.get(member.id);
    return report === undefined ? member : { ...member, caveats: caveatsOf(report, sets) };
  });
}

/** The IDs of the silent instances for each of which another has started since. */
function replacedAmong(silent: readonly Member[], live: readonly Pick<Member, 'startedAt'>[]): string[] {
  const starts = live.flatMap(({ startedAt }) => startedAt ?? []).sort((a, b) => a - b);
  return silent
    .toSorted((a, b) => b.seenAt - a.seenAt)
    .flatMap(({ id, seenAt }) => ((starts.at(-1) ?? 0) > seenAt && starts.pop() ? id : []));
}

function named(names: readonly string[]): string {
  const more = names.length > MAX_NAMED ? `, and ${names.length - MAX_NAMED} more` : '';
  return names.slice(0, MAX_NAMED).join(', ') + more;
}

function summarise(
  { redis, applied, pending, silentMs }: Omit<Reach, 'summary'>,
  unconfirmed: string[],
  fleetSize: number,
): string {
  const only = applied.length === 0 ? 'Not applied' : `Applied on this instance only (${applied[0]})`;
  const total = applied.length + pending.length;
  const missed = named(
    unconfirmed.map((id) =>
      silentMs[id] === undefined ? id : `${id} (silent for ${Math.round(silentMs[id] / 1000)} s)`,
    ),
  );
  if (redis === 'none') {
    if (total === 1) return `${only}. The service has no Redis, so repeat the change on any others.`;
    const workers = `Applied on ${applied.length} of this cluster's ${total} workers.${missed && ` Not confirmed by: ${missed}.`}`;
    return `${workers} The service has no Redis, so repeat the change on any other host.`;
  }
  if (redis === 'down') {
    const known = fleetSize > 1 ? ` ${fleetSize} instances were running.` : '';
    const advice = 'The others get it when Redis is back; to change one now, run this with its --url.';
    return `${only}: Redis is unavailable.${known} ${advice}${missed && ` Not reached: ${missed}.`}`;
  }
  if (pending.length === 0)
    return applied.length === 1 ? 'Applied on the 1 instance.' : `Applied on all ${applied.length} instances.`;
  return `Applied on ${applied.length} of ${total} instances, and stored in Redis.${missed && ` Not confirmed by: ${missed}.`}`;
}
