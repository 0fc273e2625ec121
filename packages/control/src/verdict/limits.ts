import { mainCaller } from './callers.ts';
import { courseAcross, NOTABLE_SHARE } from './course.ts';
import { type AnyLimit, type Fleet, type Limit, lastMinute } from './fleet.ts';
import { sentences, showNumber, showShare } from './format.ts';
import { type Finding, inItsCourse, keyed, type Problem } from './problem.ts';
import { showQuota } from './quota.ts';
import { isSurging } from './vitals.ts';

const LOWERING = ['limit', 'scale', 'ceiling'];

export function isStrict({ first }: AnyLimit): boolean {
  return first.settings.onStoreFailure === 'refuse' && first.settings.mode === 'enforce';
}

function decisions(limit: AnyLimit): { all: number; overQuota: number; unavailable: number } {
  const { allowed, refused, observed, unavailable } = lastMinute(limit);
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
  const counts = `In the last minute it refused ${showNumber(unavailable)} of ${showNumber(all)} because ${store} was unavailable. Nobody was over a quota.`;
  const ended = { title: `The ${limit.name} limit no longer refuses requests because of ${store}`, detail: counts };
  if (!isStrict(limit)) return { level: 'notice', ...ended, controls: [] };
  const finding: Finding = {
    level: 'critical',
    title: `The ${limit.name} limit is refusing requests because ${store} is unavailable`,
    detail: counts,
    controls: [{ kind: 'countLocally', limits: [limit] }],
  };
  return inItsCourse(finding, status.redis === 'down' ? undefined : courseOfRefusals(limit), ended);
}

function overQuota(limit: Limit, { status, vitals }: Fleet): Finding | undefined {
  const { all, overQuota } = decisions(limit);
  if (overQuota === 0) return undefined;
  const counts = `In the last minute it refused ${showNumber(overQuota)} of ${showNumber(all)}.`;
  const override = status.overrides.find(({ path }) => LOWERING.some((setting) => path === `${limit.path}.${setting}`));
  const isLowered = override && (typeof override.undoTo !== 'number' || override.undoTo > Number(override.value));
  const caller = mainCaller(limit.instances.map(({ callers }) => callers?.[limit.path]));
  const finding: Finding = {
    level: overQuota >= all * NOTABLE_SHARE ? 'warning' : 'notice',
    title: `The ${limit.name} limit is refusing ${showShare(overQuota, all)} of its requests${isLowered ? ', under an override' : ''}`,
    detail: sentences(
      `${counts} Each client's quota: ${showQuota(limit)}.`,
      caller &&
        `${caller.name} is sending ${showShare(caller.requests, caller.of)} of the requests${caller.quota === 0 ? ', and is blocked' : ''}.`,
    ),
    // While traffic is high, the override may be what keeps the service up.
    controls: [
      ...(isLowered && !caller && !isSurging(vitals) ? [{ kind: 'undo', override } as const] : []),
      { kind: 'topClients', limit },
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
    ...allLimits(fleet).flatMap((limit) => keyed({ [`store ${limit.path}`]: withoutStore(limit, fleet) }, limit)),
    ...fleet.limits.flatMap((limit) => keyed({ [`refusing ${limit.path}`]: overQuota(limit, fleet) }, limit)),
  ];
}

export function allLimits({ limits, concurrencyLimits }: Fleet): AnyLimit[] {
  return [...limits, ...concurrencyLimits];
}
