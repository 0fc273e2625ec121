import { ArrivalRate } from './arrival-rate.ts';
import { Hold } from './hold.ts';
import { LatencyWindow, type Reading } from './latency-window.ts';
import { RouteLatency } from './route-latency.ts';
import { Trend } from './trend.ts';

const MIN_LIMIT = 2;
const GROWTH = 1.1;

/** The limit is lifted when no request has met it for this long. */
const IDLE_LIMIT_MS = 1000;

/** While nothing is limited, a baseline follows a slower route with this time constant. */
const DRIFT_MS = 10_000;

/**
 * With no crowd to explain it, a queue may be a dependency that is getting slower by degrees, and only a cut can tell.
 * So the cut is no more than half until the requests admitted under it have had this many latencies to come back.
 */
const TRIAL_IN_LATENCIES = 2;

/**
 * How many requests may be in the handlers at once. There is no limit until latency shows a queue growing behind
 * them. Then Little's law says how many requests that queue holds beyond its tolerance, and the limit takes them off.
 * Each sample carries the concurrency that it met, so old samples cannot cut twice.
 */
export class ConcurrencyLimit {
  #value = Infinity;
  readonly #arrivals: ArrivalRate;
  readonly #hold = new Hold();
  readonly #trend = new Trend();
  readonly #routes = new WeakMap<object, RouteLatency>();
  #generation = 0;
  #window: LatencyWindow;
  #drift = 0;
  #lastMetAt = -Infinity;
  #trial = { floor: 0, endsAt: -Infinity };

  constructor(now: number) {
    this.#arrivals = new ArrivalRate(now);
    this.#window = new LatencyWindow(now);
  }

  /** The limit that has been proved to be needed. */
  valueAt(now: number): number {
    if (now - this.#lastMetAt > IDLE_LIMIT_MS) this.#value = Infinity;
    return this.#value;
  }

  allows(concurrency: number, now: number): boolean {
    return concurrency <= this.valueAt(now) && this.#hold.allows(concurrency, now);
  }

  /** Notes a request, whether or not it will be let in. */
  arrived(): void {
    this.#arrivals.add();
  }

  /** Notes that a request had to wait for the limit. */
  met(now: number): void {
    this.#lastMetAt = now;
  }

  /** A queue moves. A route that has stopped answering is stuck, whatever it was doing before. */
  isQueueing(routeKey: object, now: number): boolean {
    const route = this.#routes.get(routeKey);
    return route !== undefined && !route.isSilent(now) && route.isQueueing;
  }

  /** `concurrency` is as it was when the request was admitted, and `inFlight` as it is now. */
  record(routeKey: object, latencyMs: number, concurrency: number, inFlight: number, now: number): void {
    let route = this.#routes.get(routeKey);
    if (route === undefined) {
      route = new RouteLatency(this.#generation);
      this.#routes.set(routeKey, route);
    } else if (route.generation !== this.#generation) {
      route.rebase(this.#generation);
    }
    route.observe(latencyMs, concurrency, this.#drift, now);
    const { evidence } = route;
    if (this.#value === Infinity && evidence && this.#hold.begin(route.concurrency, evidence.since, inFlight, now)) {
      this.#trend.startFrom(route);
    }
    const window = this.#window;
    window.add(route, concurrency);
    if (!window.isComplete(now)) return;
    this.#window = new LatencyWindow(now);
    this.#adjust(window, inFlight, now);
  }

  #adjust(window: LatencyWindow, inFlight: number, now: number): void {
    const elapsedMs = now - window.startedAt;
    this.#arrivals.update(now);
    this.#drift = this.valueAt(now) === Infinity ? Math.min(1, elapsedMs / DRIFT_MS) / window.samples : 0;

    const reading = window.reading(now);
    if (this.#value === Infinity) {
      if (reading !== undefined) this.#lookForQueue(reading, inFlight, now);
      else if (!this.#hold.isLevel(now)) this.#trend.forget();
    } else if (reading !== undefined) {
      this.#fit(reading, now);
    } else if (window.highestConcurrency <= this.#value) {
      // Only requests admitted under the present limit can show that it leaves room.
      this.#value = Math.max(this.#value, Math.floor(GROWTH * window.highestConcurrency) + 1);
    }
  }

  /** The averages are quick to show a queue, but show the same when a dependency turns slow. A crowd settles which. */
  #lookForQueue(reading: Reading, inFlight: number, now: number): void {
    if (!this.#trend.isGrowing(reading) || reading.surplus <= 0) return;
    const { isSurging } = this.#arrivals;
    if (!isSurging && !reading.isProved) return;
    this.#trend.forget();
    this.#trend.startFrom(reading);
    this.#lastMetAt = now;
    this.#trial = {
      floor: isSurging ? 0 : inFlight / 2,
      endsAt: now + TRIAL_IN_LATENCIES * reading.latencyMs,
    };
    this.#value = this.#fitting(reading, now);
  }

  #fit(reading: Reading, now: number): void {
    if (reading.surplus <= 0) {
      this.#trend.forget();
      this.#value = Math.max(this.#value, this.#fitting(reading, now));
    } else if (this.#trend.isCuttingFutile(reading, MIN_LIMIT)) {
      this.#generation++;
      this.#trend.forget();
      this.#value = Infinity;
    } else {
      this.#value = Math.min(this.#value, this.#fitting(reading, now));
    }
  }

  #fitting({ concurrency, surplus }: Reading, now: number): number {
    const floor = now < this.#trial.endsAt ? this.#trial.floor : 0;
    return Math.round(Math.max(MIN_LIMIT, floor, concurrency / 2, concurrency - surplus));
  }
}
