import type { ShedState, ShedStateChange } from '@muruna/core';
import type { Request } from 'express';
import { followRoutes, pathOf, routeTemplate } from '../routes/route-template.ts';
import { ConcurrencyLimit } from './concurrency-limit.ts';
import { PathShapes, type Shape } from './path-shapes.ts';
import type { Sample } from './queue-evidence.ts';
import { RouteLatency } from './route-latency.ts';
import type { Trial } from './trial.ts';

/** How many saturated resources are told apart. */
const LIMITS = 4;

/** A route comes under a limit in force, or leaves it, only after this long: one pause of the process delays any route. */
const CONFIRM_MS = 200;

/** Routes whose tolerances differ by this factor are never delayed by the same queue, since it is kept short. */
const ALIKE = 3;

/**
 * Decides which limit, if any, applies to each route. Routes that are delayed together are taken to share a resource.
 * One whose latency is normal while the others are delayed does not share it, and gets a limit of its own.
 */
export class RouteLimits {
  readonly all: ConcurrencyLimit[];
  #isCalm = true;
  readonly #shapes = new PathShapes();
  /** By Express's route. An error often comes back without doing the route's work, so it has a baseline of its own. */
  readonly #latencies = { success: new WeakMap<object, RouteLatency>(), error: new WeakMap<object, RouteLatency>() };
  readonly #onRoutesMoved: () => void;

  constructor(onRoutesMoved: () => void, onChange: (change: ShedStateChange) => void) {
    this.#onRoutesMoved = onRoutesMoved;
    const changed = (change: ShedStateChange): void => {
      if (change.to === 'open') onRoutesMoved();
      onChange(change);
    };
    this.all = Array.from({ length: LIMITS }, () => new ConcurrencyLimit(changed));
  }

  limitFor(req: Request): ConcurrencyLimit | undefined {
    return this.#isCalm ? undefined : this.#limitOf(this.#shapeOf(req));
  }

  recentLatencyMs(req: Request): number {
    return this.#latencies.success.get(req.route ?? this)?.recentMs ?? 0;
  }

  record(req: Request, isError: boolean, sample: Sample, trial: Trial | undefined, now: number): void {
    const latency = this.#latencyOf(req, isError);
    latency.observe(sample.latencyMs, now);
    if (this.#isCalm && !latency.isDelayed) return;
    this.#isCalm = false;
    // One route can have several mounts and methods.
    if (this.#shapeOf(req) === this.#shapes.unknown) this.#learn(req);
    const shape = this.#shapeOf(req);
    const limit = this.#limitOf(shape) ?? this.#join(shape, latency, now);
    if (limit === undefined) return;
    if (latency.isDelayed) limit.routes.get(shape)?.add(latency);
    if (limit.routes.get(shape)?.has(latency)) trial?.add(latency, sample);
    limit.record(latency, sample);
    if (limit.state !== 'limiting' && limit.showsQueue) this.#mergeIfAlike(latency, limit);
    limit.update(now);
    if (limit.state === 'limiting' && latency.isNormal) this.#splitIfUnrelated(shape, limit, now);
  }

  /** Time alone can change a limit's state. */
  update(now: number): void {
    if (this.#isCalm) return;
    for (const limit of this.all) limit.update(now);
    this.#isCalm = this.all.every(({ routes }) => routes.size === 0);
  }

  #limitOf(shape: Shape): ConcurrencyLimit | undefined {
    return this.all.find(({ routes }) => routes.has(shape));
  }

  #limitAlike({ toleranceMs }: RouteLatency, state: ShedState): ConcurrencyLimit | undefined {
    const isAlike = (other: RouteLatency): boolean =>
      Math.max(other.toleranceMs / toleranceMs, toleranceMs / other.toleranceMs) < ALIKE;
    return this.all.find((limit) => limit.state === state && limit.latencies.some(isAlike));
  }

  #unusedLimit(): ConcurrencyLimit | undefined {
    return this.all.find(({ state }) => state === 'open');
  }

  #join(shape: Shape, latency: RouteLatency, now: number): ConcurrencyLimit | undefined {
    if (!latency.isDelayed) return undefined;
    // Routes that are being watched or tested have not proved a queue, so a new one is not judged with them.
    const limit =
      this.#limitAlike(latency, 'limiting') ??
      this.#limitAlike(latency, 'holding') ??
      this.#unusedLimit() ??
      (this.all[0] as ConcurrencyLimit);
    if (limit.state === 'limiting' && now - latency.changedAt < CONFIRM_MS) return undefined;
    limit.routes.set(shape, new Set([latency]));
    this.#onRoutesMoved();
    return limit;
  }

  /** Priorities and fairness work only within one limit, so a similar route joins the limit in force until it proves unrelated. */
  #mergeIfAlike(latency: RouteLatency, limit: ConcurrencyLimit): void {
    const inForce = this.#limitAlike(latency, 'limiting');
    if (inForce === undefined) return;
    for (const [shape, latencies] of limit.routes) inForce.routes.set(shape, latencies);
    limit.routes.clear();
  }

  /** The route may have a saturated resource of its own, so its waiting requests are not all let in at once. */
  #splitIfUnrelated(shape: Shape, limit: ConcurrencyLimit, now: number): void {
    // A route's errors may be quick while its successes wait, or the reverse.
    const latencies = limit.routes.get(shape) as Set<RouteLatency>;
    const normalSince = Math.max(...[...latencies].map(({ isNormal, changedAt }) => (isNormal ? changedAt : now)));
    if (now - normalSince < CONFIRM_MS) return;
    if (!limit.latencies.some(({ delayedAt }) => delayedAt > Math.max(normalSince, now - CONFIRM_MS))) return;
    const own = this.#unusedLimit();
    if (own === undefined) return;
    limit.routes.delete(shape);
    own.routes.set(shape, latencies);
    this.#onRoutesMoved();
    own.inherit(limit.value, now);
  }

  #latencyOf(req: Request, isError: boolean): RouteLatency {
    const byRoute = isError ? this.#latencies.error : this.#latencies.success;
    const route: object = req.route ?? this;
    let latency = byRoute.get(route);
    if (latency === undefined) {
      latency = new RouteLatency();
      byRoute.set(route, latency);
      this.#learn(req);
    }
    return latency;
  }

  #learn(req: Request): void {
    followRoutes(req);
    const template = routeTemplate(req);
    if (template !== undefined) this.#shapes.learn(req.method, template);
  }

  #shapeOf(req: Request): Shape {
    return this.#shapes.find(req.method, pathOf(req));
  }
}
