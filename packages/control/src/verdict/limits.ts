import { courseAcross, NOTABLE_SHARE } from './course.ts';
import { type AnyLimit, type Fleet, type Limit, lastMinute } from './fleet.ts';
import { showNumber, showShare } from './format.ts';
import { type Finding, inItsCourse, keyed, type Problem } from './problem.ts';
import { showQuota } from './quota.ts';

export function isStrict({ first }: AnyLimit): boolean {
  return first.settings.onStoreFailure === 'refuse' && first.settings.mode === 'enforce';
}

function decisions(limit: AnyLimit): { all: number; overQuota: number; unavailable: number } {
  const { allowed, refused, observed, unavailable = 0 } = lastMinute(limit);
  return { all: allowed + refused + observed, overQuota: refused - unavailable, unavailable };
}

function courseOfRefusals({ reports }: AnyLimit): ReturnType<typeof courseAcross> {
  return courseAcross(
    reports.map(({ lastMinute: { allowed, refused }, course }) => ({ all: allowed + refused, bad: refused, course })),
  );
}

function withoutStore(limit: AnyLimit, { status }: Fleet): Finding | undefined {
  const { all, unavailable } = decisions(limit);
  if (unavailable === 0) return undefined;
  const store = status.redis === 'none' ? 'its store' : 'Redis';
  const counts = `In the last minute it refused ${showNumber(unavailable)} of ${showNumber(all)} for want of ${store}, not for any quota.`;
  const ended = { title: `The ${limit.name} limit has stopped refusing for want of ${store}`, detail: counts };
  if (!isStrict(limit)) return { level: 'notice', ...ended, controls: [] };
  const finding: Finding = {
    level: 'critical',
    title: `The ${limit.name} limit is refusing requests because ${store} is unavailable`,
    detail: counts,
    controls: [{ kind: 'countLocally', limits: [limit] }],
  };
  return inItsCourse(finding, status.redis === 'down' ? undefined : courseOfRefusals(limit), ended);
}

function overQuota(limit: Limit): Finding | undefined {
  const { all, overQuota } = decisions(limit);
  if (overQuota === 0) return undefined;
  const counts = `In the last minute it refused ${showNumber(overQuota)} of ${showNumber(all)}.`;
  const finding: Finding = {
    level: overQuota >= all * NOTABLE_SHARE ? 'warning' : 'notice',
    title: `The ${limit.name} limit is refusing ${showShare(overQuota, all)} of its requests`,
    detail: `${counts} Each client's quota: ${showQuota(limit)}.`,
    controls: [
      { kind: 'topClients', limit },
      { kind: 'changeLimit', limit },
      { kind: 'lookUpClient', limit },
    ],
  };
  const ended = { title: `The ${limit.name} limit has stopped refusing`, detail: counts };
  return inItsCourse(finding, courseOfRefusals(limit), ended);
}

/** The cause is in the application or its proxy, so one problem covers every limit. */
function sharedCount(fleet: Fleet): Finding | undefined {
  const causeIn = ({ reports }: AnyLimit): string | undefined => reports.find((one) => one.sharedCount)?.sharedCount;
  const limits = allLimits(fleet).filter(causeIn);
  const detail = limits[0] && causeIn(limits[0]);
  if (detail === undefined) return undefined;
  const title = `Callers behind a proxy share one count in ${limits.map(({ name }) => name).join(', ')}`;
  return { level: 'warning', title, detail, controls: [] };
}

export function limitProblems(fleet: Fleet): Problem[] {
  return [
    ...keyed({ 'shared count': sharedCount(fleet) }),
    ...allLimits(fleet).flatMap((limit) => keyed({ [`store ${limit.path}`]: withoutStore(limit, fleet) })),
    ...fleet.limits.flatMap((limit) => keyed({ [`refusing ${limit.path}`]: overQuota(limit) })),
  ];
}

export function allLimits({ limits, concurrencyLimits }: Fleet): AnyLimit[] {
  return [...limits, ...concurrencyLimits];
}
