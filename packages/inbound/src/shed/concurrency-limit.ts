import type { ShedState, ShedStateChange } from '@muruna/core';
import { limitOf, OPEN, step } from './controller.ts';
import type { Shape } from './path-shapes.ts';
import { QueueEvidence } from './queue-evidence.ts';
import { Rounds } from './rounds.ts';
import type { RouteLatency } from './route-latency.ts';

/** The limit for one saturated resource. It takes readings from the routes that wait for it, and steps the controller. */
export class ConcurrencyLimit {
  inFlight = 0;
  /** The routes that it applies to, each with the latencies that were delayed. */
  readonly routes = new Map<Shape, Set<RouteLatency>>();
  #state = OPEN;
  #evidence = new QueueEvidence();
  /** Only while limiting. */
  #rounds: Rounds | undefined;
  #metAt = -Infinity;

  get state(): ShedState {
    return this.#state.name;
  }

  get latencies(): RouteLatency[] {
    return [...this.routes.values()].flatMap((ofRoute) => [...ofRoute]);
  }

  get showsQueue(): boolean {
    return this.#evidence.showsQueue;
  }

  get value(): number {
    return limitOf(this.#state);
  }

  /** Ask only for a request that will wait if there is none. */
  hasRoom(now: number): boolean {
    if (this.inFlight < this.value) return true;
    this.#metAt = now;
    return false;
  }

  record(route: RouteLatency, latencyMs: number, concurrency: number, now: number): void {
    this.#rounds?.add(latencyMs, route);
    this.#evidence.add(route, { latencyMs, concurrency, startedAt: now - latencyMs });
  }

  recordUnused(ms: number): void {
    this.#rounds?.addUnused(ms);
  }

  update(now: number, inheritedLimit?: number): ShedStateChange | undefined {
    const from = this.#state;
    const { latencies } = this;
    const round = this.#rounds?.end(now);
    const { state, reason, resetsBaselines } = step(from, {
      now,
      inFlight: this.inFlight,
      isDelayed: latencies.some(({ isNormal }) => !isNormal),
      showsQueue: this.showsQueue,
      limitMetAt: this.#metAt,
      round,
      inheritedLimit,
    });
    this.#state = state;
    if (resetsBaselines) for (const latency of latencies) latency.resetBaseline();
    if (state === OPEN) {
      this.routes.clear();
      this.#evidence = new QueueEvidence();
    }
    if (reason === undefined) return undefined;
    this.#rounds = state.name === 'limiting' ? new Rounds(now) : undefined;
    this.#metAt = now;
    return { from: from.name, to: state.name, reason };
  }
}
