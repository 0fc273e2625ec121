import { Hold } from './hold.ts';
import { LatencyWindow, type Reading } from './latency-window.ts';
import { RouteLatency } from './route-latency.ts';

/** Smaller changes between readings may be chance. */
const SIGNIFICANT = 0.15;
const CLEAR_DROP = 0.7;

const MIN_LIMIT = 2;
const GROWTH = 1.1;

/** The limit is lifted when no request has met it for this long. */
const IDLE_LIMIT_MS = 1000;

/** While nothing is limited, a baseline follows a slower route with this time constant. */
const DRIFT_MS = 10_000;

/**
 * How many requests may be in the handlers at once. There is no limit until latency shows a queue growing behind
 * them. Then Little's law says how many requests that queue holds beyond its tolerance, and the limit takes them off.
 * Each sample carries the concurrency that it met, so old samples cannot cut twice.
 */
export class ConcurrencyLimit {
  /** The limit that has been proved to be needed. */
  value = Infinity;
  readonly #hold = new Hold();
  readonly #routes = new WeakMap<object, RouteLatency>();
  #generation = 0;
  #window: LatencyWindow;
  #drift = 0;
  /** The reading that later ones are compared with, to see whether latency follows concurrency. */
  #reference: Omit<Reading, 'surplus'> | undefined;
  #lastMetAt = -Infinity;

  constructor(now: number) {
    this.#window = new LatencyWindow(now);
  }

  allows(concurrency: number, now: number): boolean {
    return concurrency <= this.value && this.#hold.allows(concurrency, now);
  }

  /** Notes that a request had to wait for the limit. */
  met(now: number): void {
    this.#lastMetAt = now;
  }

  isQueueing(routeKey: object): boolean {
    return this.#routes.get(routeKey)?.isQueueing ?? false;
  }

  /** `concurrency` is as it was when the request was admitted, and `inFlight` as it is now. Returns whether a window has closed. */
  record(routeKey: object, latencyMs: number, concurrency: number, inFlight: number, now: number): boolean {
    let route = this.#routes.get(routeKey);
    if (route === undefined) {
      route = new RouteLatency(this.#generation);
      this.#routes.set(routeKey, route);
    } else if (route.generation !== this.#generation) {
      route.rebase(this.#generation);
    }
    route.observe(latencyMs, concurrency, this.#drift, now);
    if (this.value === Infinity && route.isQueueing && this.#hold.begin(route.concurrency, inFlight, now)) {
      this.#reference ??= { concurrency: route.concurrency, latencyMs: route.latencyMs, throughput: route.throughput };
    }
    this.#window.add(route, concurrency);
    const window = this.#window;
    if (!window.isComplete(now)) return false;
    this.#window = new LatencyWindow(now);
    this.#adjust(window, now);
    return true;
  }

  #adjust(window: LatencyWindow, now: number): void {
    const elapsedMs = now - window.startedAt;
    if (now - this.#lastMetAt > IDLE_LIMIT_MS + elapsedMs) this.value = Infinity;
    this.#drift = this.value === Infinity ? Math.min(1, elapsedMs / DRIFT_MS) / window.samples : 0;

    const reading = window.reading(now);
    if (reading === undefined) {
      if (!this.#hold.isLevel(now)) this.#reference = undefined;
      // Only requests admitted under the present limit can show that it leaves room.
      const { highestConcurrency } = window;
      if (highestConcurrency <= this.value)
        this.value = Math.max(this.value, Math.floor(GROWTH * highestConcurrency) + 1);
      return;
    }
    const { surplus } = reading;
    if (this.value === Infinity) {
      if (!this.#isQueueGrowing(reading) || surplus <= 0) return;
      this.#reference = reading;
      this.#lastMetAt = now;
    }
    const fitting = Math.round(Math.max(MIN_LIMIT, reading.concurrency / 2, reading.concurrency - surplus));
    if (surplus <= 0) {
      this.#reference = undefined;
      this.value = Math.max(this.value, fitting);
    } else if (this.#isCuttingFutile(reading)) {
      this.#generation++;
      this.#reference = undefined;
      this.value = Infinity;
    } else {
      this.value = Math.min(this.value, fitting);
    }
  }

  /** In a queue, latency grows in proportion to concurrency. Behind a dependency that is merely slower, it does not. */
  #isQueueGrowing(reading: Reading): boolean {
    const reference = this.#reference ?? reading;
    const concurrencyGain = reading.concurrency / reference.concurrency - 1;
    const latencyGain = reading.latencyMs / reference.latencyMs - 1;
    const isInProportion = latencyGain >= concurrencyGain / 2;
    this.#reference = concurrencyGain < 0 || (concurrencyGain > SIGNIFICANT && !isInProportion) ? reading : reference;
    return isInProportion && latencyGain >= SIGNIFICANT && reading.concurrency >= reference.concurrency + 2;
  }

  /** Fewer requests at once were no quicker, and less got done: the handlers have become slower, with no queue. */
  #isCuttingFutile(reading: Reading): boolean {
    const reference = this.#reference ?? reading;
    const isQuicker = reading.latencyMs < (1 - SIGNIFICANT) * reference.latencyMs;
    const isBusier = reading.concurrency > reference.concurrency || reading.throughput > reference.throughput;
    this.#reference = isQuicker || isBusier ? reading : reference;
    const isCut = reading.concurrency <= Math.max(MIN_LIMIT + 0.5, CLEAR_DROP * reference.concurrency);
    return isCut && !isQuicker && reading.throughput <= CLEAR_DROP * reference.throughput;
  }
}
