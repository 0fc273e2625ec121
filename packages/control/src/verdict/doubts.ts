// Notes on what may be an incident, or may be normal for this service. Only its owner can tell which.
import type { RouteReport } from '@muruna/core';
import { NOTABLE_SHARE } from './course.ts';
import type { Fleet } from './fleet.ts';
import { counted, showFew, showMs, showNumber } from './format.ts';
import { countOf, NOTABLE, routesOf } from './harms.ts';
import { groups, sum } from './lists.ts';
import type { Problem } from './problem.ts';
import { isAnswering } from './vitals.ts';

/** The default latency objective. Its alert pages only when over `NOTABLE_SHARE` of requests take longer. */
export const LONG_MS = 500;
const FEWEST_LONG = 5;

interface Found {
  /** The worst first. */
  readonly names: string;
  readonly counts: string;
}

/** The routes on which at least `fewest` requests, and that `share` of them, are counted by `countIn`. */
function routesWith(
  routes: readonly RouteReport[],
  countIn: (route: RouteReport) => number,
  fewest: number,
  share: number,
): Found | undefined {
  const some = groups(routes, ({ route }) => route)
    .filter((same) => sum(same, countIn) >= Math.max(fewest, share * requestsIn(same)))
    .sort((a, b) => sum(b, countIn) - sum(a, countIn));
  if (some.length === 0) return undefined;
  return {
    names: showFew(some.map(([{ route }]) => route)),
    counts: `In the last minute ${showNumber(sum(some.flat(), countIn))} of ${counted(requestsIn(some.flat()), 'request')}`,
  };
}

function requestsIn(routes: readonly RouteReport[]): number {
  return sum(routes, ({ requests }) => requests);
}

/** A route that has been slow since start-up is never slower than usual, so nothing else reports it. */
function alwaysSlow(routes: readonly RouteReport[]): Problem[] {
  const longIn = ({ long = 0 }: RouteReport): number => long;
  const isDoubt = sum(routes, longIn) >= Math.max(FEWEST_LONG, NOTABLE_SHARE * requestsIn(routes));
  const found = routesWith(routes, longIn, isDoubt ? 1 : FEWEST_LONG, NOTABLE_SHARE);
  if (found === undefined) return [];
  const title = `Requests take over ${showMs(LONG_MS)} at ${found.names}`;
  const detail = `${found.counts} took that long. Muruna saw no sudden slowdown, so this may be normal.`;
  return [{ key: 'long', level: 'notice', title, detail, controls: [], isDoubt }];
}

function mostlyDenied(routes: readonly RouteReport[]): Problem[] {
  const deniedIn = ({ harms }: RouteReport): number =>
    countOf(
      harms.filter(({ course }) => !course?.hasEnded),
      'denied',
    );
  const found = routesWith(routes, deniedIn, NOTABLE.denied.fewest, NOTABLE.denied.ofService);
  if (found === undefined) return [];
  const title = `Most requests get 401 or 403 at ${found.names}`;
  const detail = `${found.counts} did. Authentication may be broken there, or someone may be guessing passwords.`;
  // When the whole service is denying requests, that problem replaces this note.
  const explains: Problem['explains'] = ({ kind }) => kind === 'denied';
  return [{ key: 'denied', level: 'notice', title, detail, controls: [], isDoubt: true, explains }];
}

export function doubts({ vitals }: Fleet): Problem[] {
  const routes = vitals.filter(isAnswering).flatMap(routesOf);
  return [...alwaysSlow(routes), ...mostlyDenied(routes)];
}
