import type { Clock, InFlight, LateRoute, OpenRequest, RequestRecord } from '@muruna/core';
import { UsualWait } from './usual-wait.ts';

export const OTHER_ROUTES = 'other routes';

const MAX_ROUTES = 1000;
const MAX_OPERATIONS = 1000;
const MAX_LISTED = 10;
const MAX_NAME = 200;
const MINUTE_MS = 60_000;
const CLIENT_CLOSED_REQUEST = 499;

interface Route {
  readonly name: string;
  readonly usual: UsualWait;
  abandonedAt: number;
}

/** Such as `GET /orders/:id`, `POST /graphql GetCart` or `JOB`. */
export function routeName(request: Pick<RequestRecord, 'method' | 'currentRoute' | 'operationLabel'>): string {
  const { method, currentRoute = method === 'JOB' ? '' : '(no route)', operationLabel } = request;
  return [method, currentRoute, operationLabel].filter(Boolean).join(' ').slice(0, MAX_NAME);
}

function routeCalled(name: string): Route {
  return { name, usual: new UsualWait(), abandonedAt: -Infinity };
}

/** Finds the routes whose callers are waiting too long, or have given up. */
export class RequestWaits {
  readonly #requests: InFlight<OpenRequest>;
  readonly #clock: Clock;
  readonly #others = routeCalled(OTHER_ROUTES);
  readonly #routes: Route[] = [this.#others];
  /** By name. They have a cap of their own, so that they take no route's place. */
  readonly #operations = new Map<string, Route>();
  /** Two levels, so that no key is built for each request. */
  readonly #byMethod = new Map<string, Map<string | undefined, Route>>();

  constructor(requests: InFlight<OpenRequest>, clock: Clock, onAbandoned: () => void) {
    this.#requests = requests;
    this.#clock = clock;
    requests.onEnd = (request) => {
      const { status, startedAt, durationMs } = request;
      const route = this.#routeOf(request);
      const endedAt = startedAt + durationMs;
      if (status < CLIENT_CLOSED_REQUEST) route.usual.noteAnswer(startedAt, durationMs);
      else if (request.isAwaitingReply && route.usual.isAbandoned(endedAt - request.waitingSince)) {
        route.abandonedAt = endedAt;
        onAbandoned();
      }
    };
  }

  /** Those with the most stuck requests first. */
  lateRoutes(): LateRoute[] {
    const now = this.#clock.now();
    const abandoned = [...this.#routes, ...this.#operations.values()].filter(
      ({ abandonedAt }) => abandonedAt > now - MINUTE_MS,
    );
    const late = new Map(abandoned.map((route) => [route, { stuck: 0, longestMs: 0 }]));
    for (const request of this.#requests.items) {
      if (!request.isAwaitingReply) continue;
      const route = this.#routeOf(request);
      const waitedMs = Math.round(now - request.waitingSince);
      if (!route.usual.isStuck(waitedMs)) continue;
      const { stuck = 0, longestMs = 0 } = late.get(route) ?? {};
      late.set(route, { stuck: stuck + 1, longestMs: Math.max(longestMs, waitedMs) });
    }
    const routes = [...late].map(([{ name }, waits]) => ({ route: name, ...waits }));
    return routes.sort((a, b) => b.stuck - a.stuck).slice(0, MAX_LISTED);
  }

  #operationOf(request: OpenRequest): Route | undefined {
    if (request.operationLabel === undefined) return undefined;
    const name = routeName(request);
    const operations = this.#operations;
    if (!operations.has(name) && operations.size < MAX_OPERATIONS) operations.set(name, routeCalled(name));
    return operations.get(name);
  }

  #routeOf(request: OpenRequest): Route {
    const { method, currentRoute } = request;
    const known = this.#operationOf(request) ?? this.#byMethod.get(method)?.get(currentRoute);
    if (known !== undefined) return known;
    if (this.#routes.length > MAX_ROUTES) return this.#others;
    const route = routeCalled(routeName({ method, currentRoute }));
    this.#routes.push(route);
    this.#byMethod.set(method, (this.#byMethod.get(method) ?? new Map()).set(currentRoute, route));
    return route;
  }
}
