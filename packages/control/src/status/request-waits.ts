import type { Clock, InFlight, LateRoute, OpenRequest } from '@muruna/core';
import { UsualWait } from './usual-wait.ts';

const MAX_ROUTES = 1000;
const MAX_LISTED = 10;
const MAX_NAME = 200;
const MINUTE_MS = 60_000;
const CLIENT_CLOSED_REQUEST = 499;

interface Route {
  readonly name: string;
  readonly usual: UsualWait;
  abandonedAt: number;
}

function routeCalled(name: string): Route {
  return { name: name.slice(0, MAX_NAME), usual: new UsualWait(), abandonedAt: -Infinity };
}

/** Finds the routes whose callers are waiting too long, or have given up. */
export class RequestWaits {
  readonly #requests: InFlight<OpenRequest>;
  readonly #clock: Clock;
  readonly #others = routeCalled('other routes');
  readonly #routes: Route[] = [this.#others];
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
    const abandoned = this.#routes.filter(({ abandonedAt }) => abandonedAt > now - MINUTE_MS);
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

  #routeOf({ method, currentRoute }: OpenRequest): Route {
    const known = this.#byMethod.get(method)?.get(currentRoute);
    if (known !== undefined) return known;
    if (this.#routes.length > MAX_ROUTES) return this.#others;
    const route = routeCalled(`${method} ${currentRoute ?? '(no route)'}`);
    this.#routes.push(route);
    this.#byMethod.set(method, (this.#byMethod.get(method) ?? new Map()).set(currentRoute, route));
    return route;
  }
}
