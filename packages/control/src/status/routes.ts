import {
  type HarmKind,
  hasLatency,
  type LateRoute,
  type OpenRequest,
  type RouteReport,
  type Runtime,
  requestOutcome,
  routeName,
} from '@muruna/core';
import { Callees } from './callees.ts';
import type { EventLoop } from './event-loop.ts';
import { Route } from './route.ts';

const MAX_ROUTES = 1000;
const MAX_OPERATIONS = 1000;
const MAX_LISTED = 100;
const MAX_LATE = 10;

/** The command and console of 0.2.0 know of hangs only in this form. */
export function lateRoutes(routes: readonly RouteReport[]): LateRoute[] {
  return routes
    .filter(({ harms }) => harms.some(({ kind }) => kind === 'stuck' || kind === 'abandoned'))
    .map(({ route, harms, longestMs }) => {
      const stuck = harms.reduce((sum, { kind, count }) => sum + (kind === 'stuck' ? count : 0), 0);
      return { route, stuck, longestMs };
    })
    .sort((a, b) => b.stuck - a.stuck)
    .slice(0, MAX_LATE);
}

/** Counts, by route, the requests that went badly and their causes. */
export class Routes {
  readonly #runtime: Runtime;
  readonly #callees: Callees;
  readonly #others: Route;
  readonly #routes: Route[];
  /** By name. They have a cap of their own, so that they take no route's place. */
  readonly #operations = new Map<string, Route>();
  /** Two levels, so that no key is built for each request. */
  readonly #byMethod = new Map<string, Map<string | undefined, Route>>();

  constructor(runtime: Runtime, loop: EventLoop, onAbandoned: () => void) {
    this.#runtime = runtime;
    this.#callees = new Callees(runtime);
    this.#others = new Route(runtime.clock, 'other routes');
    this.#routes = [this.#others];
    runtime.requests.onEnd = (request) => {
      if (request.isIgnored) return;
      const { status, startedAt, durationMs } = request;
      const route = this.#routeOf(request);
      const now = startedAt + durationMs;
      const waitedMs = now - request.waitingSince;
      const isTimed = hasLatency(request);
      // One that was rejected, or whose caller disconnected before it reached a route, only waited for the loop.
      const hasRun = !request.refusedBy && !(request.isAborted && request.currentRoute === undefined);
      route.noteRequest(request, isTimed ? durationMs : undefined, loop.blockedBy(hasRun ? durationMs : 0), now);

      const kind = harmOf(request, route, waitedMs);
      if (kind !== undefined) route.noteHarm(request, kind, this.#causeOf(request, kind, waitedMs));
      else if (isTimed) route.noteUnharmed(waitedMs);
      if (kind === 'abandoned') onAbandoned();
      if (isTimed && status < 400 && !request.isAborted && kind !== 'failed') route.usual.noteAnswer(waitedMs);
    };
  }

  /** Those in the most trouble first, then the busiest. */
  report(): RouteReport[] {
    const now = this.#runtime.clock.now();
    const stuck = new Map<Route, { cause: string; waitedMs: number; correlationId: string }[]>();
    for (const request of this.#runtime.requests.items) {
      if (!request.isAwaitingReply) continue;
      const route = this.#routeOf(request);
      const waitedMs = Math.round(now - request.waitingSince);
      if (!route.usual.isStuck(waitedMs)) continue;
      if (!stuck.has(route)) stuck.set(route, []);
      const cause = this.#callees.causeOfWait(request, waitedMs);
      stuck.get(route)?.push({ cause, waitedMs, correlationId: request.correlationId });
    }
    return [...this.#routes, ...this.#operations.values()]
      .map((route) => ({ route, ...route.rank(), waiting: stuck.get(route) ?? [] }))
      .sort((a, b) => b.trouble + b.waiting.length - a.trouble - a.waiting.length || b.requests - a.requests)
      .slice(0, MAX_LISTED)
      .map(({ route, waiting }) => route.report(waiting))
      .filter(({ correlationId }) => correlationId !== null);
  }

  #causeOf(request: OpenRequest, kind: HarmKind, waitedMs: number): string {
    const { refusedBy } = request;
    if (refusedBy && (kind === 'refused' || kind === 'failed')) return `${refusedBy.kind}s.${refusedBy.name}`;
    if (kind === 'left' || kind === 'refused' || kind === 'denied') return '';
    return kind === 'failed' ? this.#callees.causeOfFailure(request) : this.#callees.causeOfWait(request, waitedMs);
  }

  #operationOf(request: OpenRequest): Route | undefined {
    if (request.operationLabel === undefined) return undefined;
    const name = routeName(request);
    const operations = this.#operations;
    if (!operations.has(name) && operations.size < MAX_OPERATIONS)
      operations.set(name, new Route(this.#runtime.clock, name, request.operationLabel));
    return operations.get(name);
  }

  #routeOf(request: OpenRequest): Route {
    const { method, currentRoute } = request;
    const known = this.#operationOf(request) ?? this.#byMethod.get(method)?.get(currentRoute);
    if (known !== undefined) return known;
    if (this.#routes.length > MAX_ROUTES) return this.#others;
    const route = new Route(this.#runtime.clock, routeName({ method, currentRoute }));
    this.#routes.push(route);
    this.#byMethod.set(method, (this.#byMethod.get(method) ?? new Map()).set(currentRoute, route));
    return route;
  }
}

function harmOf(request: OpenRequest, { usual }: Route, waitedMs: number): HarmKind | undefined {
  switch (requestOutcome(request)) {
    case 'error':
      return 'failed';
    case 'aborted':
      if (!request.isAwaitingReply) return undefined;
      return usual.isAbandoned(waitedMs) ? 'abandoned' : 'left';
    case 'success':
    case 'client_error':
      if (usual.isSlow(waitedMs) && hasLatency(request)) return 'slow';
      return request.status === 401 || request.status === 403 ? 'denied' : undefined;
    default:
      return 'refused';
  }
}
