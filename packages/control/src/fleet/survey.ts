import {
  type AbsentInstance,
  type InstanceReport,
  type InstanceStatus,
  MAX_INSTANCES,
  type Member,
  type ServiceStatus,
} from '@muruna/core';
import type { Fleet } from './fleet.ts';
import { isLive } from './roster.ts';

/** A report older than this is asked for again. */
const FRESH_MS = 1000;

/** Long enough for every instance to poll once and report. */
const ANSWER_WAIT_MS = 1050;

const MAX_ABSENT = 100;

/** Asks the others for fresh reports, and reads them. This instance comes first. */
export async function survey(fleet: Fleet): Promise<Pick<ServiceStatus, 'fleetSize' | 'instances' | 'absent'>> {
  const askedAt = fleet.now();
  const isStale = ({ seenAt }: Member): boolean => seenAt < askedAt - FRESH_MS;
  await fleet.ask((store) => store.signal('reportsWanted', askedAt));
  const others = await fleet.waitFor(isStale, ANSWER_WAIT_MS);

  // Read now, because the next poll may bring an older count.
  const fleetSize = fleet.size;
  const now = fleet.now();
  const live = others.filter((member) => isLive(member, now)).slice(0, MAX_INSTANCES - 1);
  const gone = others.filter((member) => !isLive(member, now)).slice(0, MAX_ABSENT);
  const reports = await fleet.reportsOf([...live, ...gone]);
  const statusOf = ({ id, seenAt }: Member): InstanceStatus[] => {
    const report = reports.get(id);
    return report === undefined
      ? []
      : [{ ...report, top: undefined, called: undefined, ageMs: Math.max(0, now - seenAt) }];
  };

  const instances = [{ ...fleet.reporter.report(), ageMs: 0 }, ...live.flatMap(statusOf).sort(byStart)];
  const successors = new Set([...instances, ...gone.flatMap(statusOf)].sort(byStart));
  // A Redis that restarts empty loses the last report of an instance that died meanwhile.
  const lost = fleet.link === 'up' ? [...live, ...gone].filter(({ id }) => !reports.has(id)) : [];
  const blanks = new Map(
    lost.filter(({ seenAt }) => seenAt < askedAt - FRESH_MS).map((member) => [member, [blankStatus(member, now)]]),
  );
  const absent = [...new Set([...blanks.keys(), ...gone])].slice(0, MAX_ABSENT).flatMap((member) =>
    (blanks.get(member) ?? statusOf(member)).map((status): AbsentInstance => {
      if (member.hasStopped) return { ...status, state: 'stopped', replacedBy: null };
      const successor = [...successors].find((other) => follows(other, status));
      // One process replaces only one.
      if (successor !== undefined) successors.delete(successor);
      return { ...status, state: successor ? 'restarted' : 'silent', replacedBy: successor?.id ?? null };
    }),
  );
  return { fleetSize, instances, absent };
}

/** This instance's report, and one more for each other set of guards in the fleet. */
export async function sampleReports(fleet: Fleet): Promise<InstanceReport[]> {
  const live = (await fleet.others()).filter((member) => isLive(member, fleet.now()));
  const samples = new Map(live.toReversed().map((member) => [member.guardsDigest, member]));
  samples.delete(fleet.reporter.guardsDigest());
  const reports = await fleet.reportsOf([...samples.values()]);
  return [fleet.reporter.report(), ...reports.values()];
}

function blankStatus({ id, seenAt }: Member, now: number): InstanceStatus {
  const guards = { dependencies: [], limits: [], concurrencyLimits: [], sheds: [], queues: [], features: [] };
  const history = { startedAt: seenAt, reportedAt: seenAt, ageMs: now - seenAt, traffic: [], events: [] };
  const flags = { isDraining: false, allowsFaults: false, freezesWhenIdle: false };
  const unknown = { version: null, policyFile: null, overrideIds: [], caveats: [], lateRoutes: [] };
  return { id, ...flags, ...unknown, ...guards, ...history };
}

function byStart(a: InstanceReport, b: InstanceReport): number {
  return a.startedAt - b.startedAt;
}

function follows(later: InstanceReport, earlier: InstanceReport): boolean {
  return later.startedAt > earlier.reportedAt && hostOf(later) === hostOf(earlier);
}

function hostOf({ id }: InstanceReport): string {
  return id.replace(/-\d+-\w+$/, '');
}
