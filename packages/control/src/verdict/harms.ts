import type { Harm, HarmKind, RouteReport } from '@muruna/core';
import { NOTABLE_SHARE } from './course.ts';
import { groups, sum } from './lists.ts';
import { isAnswering, type Vitals } from './vitals.ts';

/** An instance of 0.2.0 does not say which routes fail. */
export const ANY_ROUTE = '';

/** Whether this is the name of the requests that reached no route. */
export function isUnrouted(route: string): boolean {
  return route.endsWith(' (no route)');
}

/** A harm, with its route and instance. */
export interface PlacedHarm extends Harm {
  readonly route: RouteReport;
  readonly vitals: Vitals;
}

export function countOf(harms: readonly Harm[], ...kinds: HarmKind[]): number {
  return sum(harms, ({ kind, count }) => (kinds.length === 0 || kinds.includes(kind) ? count : 0));
}

/** The largest group first. */
export function worstFirst(harms: readonly PlacedHarm[], keyOf: (harm: PlacedHarm) => unknown): PlacedHarm[][] {
  return groups(harms, keyOf).sort((a, b) => countOf(b) - countOf(a));
}

export function routesOf({ instance, requests, errors, abandoned }: Vitals): readonly RouteReport[] {
  if (instance.routes) return instance.routes;
  const unknown = { requests: 0, lately: 0, p50Ms: null, p99Ms: null, longestMs: 0, correlationId: null };
  const harm = (kind: HarmKind, count: number, course?: Harm['course']): Harm[] =>
    count > 0 ? [{ kind, cause: '', count, lately: 0, course }] : [];
  const harms = [...harm('failed', errors.bad, errors.course), ...harm('abandoned', abandoned.bad, abandoned.course)];
  return [
    { ...unknown, route: ANY_ROUTE, requests, harms },
    ...instance.lateRoutes.map((late) => ({ ...unknown, ...late, harms: harm('stuck', late.stuck) })),
  ];
}

/** A guard rejects before the route is known, so only the guard's own counts show whether rejections have stopped. */
function courseOfHarm({ cause, course }: Harm, { instance }: Vitals): Harm['course'] {
  const [, list, name] = /^(limits|concurrencyLimits|sheds)\.(.*)/s.exec(cause) ?? [];
  const guards = list === undefined ? [] : (instance[list as 'limits' | 'concurrencyLimits' | 'sheds'] ?? []);
  return guards.find((guard) => guard.name === name)?.course ?? course;
}

/** Of the instances that are answering, whether or not it has ended. */
export function harmsOf(all: readonly Vitals[]): PlacedHarm[] {
  return all
    .filter(isAnswering)
    .flatMap((vitals) =>
      routesOf(vitals).flatMap((route) =>
        route.harms.map((harm) => ({ ...harm, course: courseOfHarm(harm, vitals), route, vitals })),
      ),
    );
}

/** The share of these routes' requests that suffered: lately, or in the last minute if that was more. */
export function shareOf(harms: readonly Harm[], routes: readonly RouteReport[], fewest: number = 3): number {
  const stuck = countOf(harms, 'stuck');
  const over = (bad: number, all: number): number => (bad > 0 ? Math.min(1, bad / (all + stuck)) : 0);
  const lately = sum(harms, (harm) => harm.lately);
  return Math.max(
    over(
      countOf(harms),
      sum(routes, (route) => route.requests),
    ),
    over(
      lately >= fewest ? lately : 0,
      sum(routes, (route) => route.lately),
    ),
  );
}

/**
 * How many requests must suffer, and what share of one route's or of the service's. The service's shares are at or below
 * those at which an alert pages.
 */
export const NOTABLE: Record<HarmKind, { fewest: number; ofRoute: number; ofService: number }> = {
  failed: { fewest: 3, ofRoute: NOTABLE_SHARE, ofService: 0.005 },
  refused: { fewest: 3, ofRoute: Infinity, ofService: NOTABLE_SHARE },
  // Some callers are denied on any day.
  denied: { fewest: 20, ofRoute: Infinity, ofService: 0.8 },
  stuck: { fewest: 3, ofRoute: 0, ofService: 0 },
  abandoned: { fewest: 3, ofRoute: NOTABLE_SHARE, ofService: NOTABLE_SHARE },
  slow: { fewest: 5, ofRoute: 0.25, ofService: 0.1 },
  left: { fewest: 10, ofRoute: Infinity, ofService: 0.25 },
};

/** Scattered over the service, fewer than this are everyday noise. */
const FEWEST_SCATTERED = 5;

/** Those of `harms` that are more than everyday noise. `routes` are all of the fleet's. */
export function notable(harms: readonly PlacedHarm[], routes: readonly RouteReport[]): PlacedHarm[] {
  const byName = new Map(groups(routes, ({ route }) => route).map((same) => [same[0]?.route, same]));
  return groups(harms, ({ kind }) => kind).flatMap((ofKind) => {
    const { kind } = ofKind[0];
    const { fewest, ofRoute, ofService } = NOTABLE[kind];
    const passes = (some: readonly Harm[], among: readonly RouteReport[], share: number, least = fewest): boolean =>
      countOf(some) >= least && shareOf(some, among, least) >= share;
    // A route's first few long waits may be normal for it, as for an export.
    const certain = ofKind.filter(({ route }) => kind !== 'stuck' || !route.isNew);
    const narrow = groups(certain, ({ route }) => route.route).filter(
      (some) =>
        passes(some, byName.get(some[0]?.route.route) ?? [], ofRoute) ||
        some.some((harm) => passes([harm], [harm.route], ofRoute)),
    );
    if (narrow.length > 0) return narrow.flat();
    const isEnough = kind === 'failed' || (kind === 'stuck' && (certain.length > 0 || countOf(ofKind) >= fewest));
    const isFewOfFew = isEnough && shareOf(ofKind, routes, Infinity) >= NOTABLE_SHARE;
    return isFewOfFew || passes(ofKind, routes, ofService, Math.max(fewest, FEWEST_SCATTERED)) ? ofKind : [];
  });
}
