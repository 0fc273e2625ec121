import { RouteLatency } from './route-latency.ts';

const WINDOW_MS = 20;
const MIN_WINDOW_SAMPLES = 4;

/** Of a window's requests, the share that must have waited for there to be a queue. */
const QUEUED_SHARE = 0.25;

/** Waiting must grow this fast, in ms per ms, to start limiting. A dependency that is merely slower stays level. */
const MIN_RISE = 0.02;

const MIN_LIMIT = 2;
const GROWTH = 1.25;

/** The limit is lifted when no request has met it for this long. */
const IDLE_LIMIT_MS = 1000;

/** While nothing is limited, a baseline follows a slower route with this time constant. */
const DRIFT_MS = 10_000;

/** A request that took longer than this, and than four times its route's baseline, was a long poll or a stall. */
const MAX_SAMPLE_MS = 2000;

class Window {
  readonly startedAt: number;
  samples = 0;
  highestConcurrency = 0;
  // The rest are sums over the requests that waited.
  queued = 0;
  concurrency = 0;
  latencyMs = 0;
  surplusMs = 0;

  constructor(startedAt: number) {
    this.startedAt = startedAt;
  }
}

/** The averages of a window in which requests waited. */
interface Reading {
  readonly at: number;
  readonly concurrency: number;
  readonly latencyMs: number;
}

/**
 * How many requests may be in the handlers at once. There is no limit until latency shows a queue growing behind
 * them. Then Little's law says how many requests that queue holds beyond its tolerance, and the limit takes them off.
 * Each sample carries the concurrency that it met, so old samples cannot cut twice.
 */
export class ConcurrencyLimit {
  value = Infinity;
  readonly #routes = new WeakMap<object, RouteLatency>();
  #generation = 0;
  #window: Window;
  #drift = 0;
  /** The previous window's reading, if requests waited in it. */
  #previous: Reading | undefined;
  /** The reading that the next ones must improve on, to prove that limiting helps. */
  #reference: Reading | undefined;
  #lastMetAt = -Infinity;

  constructor(now: number) {
    this.#window = new Window(now);
  }

  /** Notes that a request had to wait for the limit. */
  met(now: number): void {
    this.#lastMetAt = now;
  }

  /** `concurrency` is as it was when the request was admitted. Returns whether a window has closed. */
  record(routeKey: object, latencyMs: number, concurrency: number, now: number): boolean {
    let route = this.#routes.get(routeKey);
    if (route === undefined) {
      route = new RouteLatency(latencyMs, this.#generation);
      this.#routes.set(routeKey, route);
    } else if (route.generation !== this.#generation) {
      route.rebase(this.#generation);
    }
    const waitedMs = route.observe(latencyMs, this.#drift);
    const window = this.#window;
    window.samples++;
    window.highestConcurrency = Math.max(window.highestConcurrency, concurrency);
    if (waitedMs > route.toleranceMs / 2 && latencyMs < Math.max(MAX_SAMPLE_MS, 4 * route.baselineMs)) {
      window.queued++;
      window.concurrency += concurrency;
      window.latencyMs += latencyMs;
      window.surplusMs += waitedMs - route.toleranceMs;
    }
    if (window.samples < MIN_WINDOW_SAMPLES || now - window.startedAt < WINDOW_MS) return false;
    this.#window = new Window(now);
    this.#adjust(window, now);
    return true;
  }

  #adjust(window: Window, now: number): void {
    const elapsedMs = now - window.startedAt;
    if (now - this.#lastMetAt > IDLE_LIMIT_MS + elapsedMs) this.value = Infinity;
    this.#drift = this.value === Infinity ? Math.min(1, elapsedMs / DRIFT_MS) / window.samples : 0;

    if (window.queued < QUEUED_SHARE * window.samples) {
      this.#previous = undefined;
      this.#reference = undefined;
      this.value = Math.max(this.value, Math.ceil(GROWTH * Math.min(this.value, window.highestConcurrency)) + 1);
      return;
    }
    const reading = {
      at: now,
      concurrency: window.concurrency / window.queued,
      latencyMs: window.latencyMs / window.queued,
    };
    const surplus = window.surplusMs / elapsedMs;
    if (this.value === Infinity) {
      if (!this.#isRising(reading) || surplus <= 0) return;
      this.#reference = undefined;
      this.#lastMetAt = now;
    }
    if (surplus > 0 && this.#isFutile(reading)) {
      this.#generation++;
      this.value = Infinity;
      return;
    }
    const fitting = Math.max(MIN_LIMIT, reading.concurrency / 2, reading.concurrency - surplus);
    this.value = surplus > 0 ? Math.min(this.value, Math.ceil(fitting)) : Math.max(this.value, Math.round(fitting));
    if (surplus <= 0) this.#reference = undefined;
  }

  #isRising(reading: Reading): boolean {
    const previous = this.#previous;
    this.#previous = reading;
    return previous !== undefined && reading.latencyMs - previous.latencyMs > MIN_RISE * (reading.at - previous.at);
  }

  /** Far fewer requests at once were no quicker, so the handlers have become slower and nothing is queueing. */
  #isFutile(reading: Reading): boolean {
    const reference = this.#reference;
    if (reference === undefined || reading.concurrency > reference.concurrency) {
      this.#reference = reading;
      return false;
    }
    if (reading.concurrency > 0.65 * reference.concurrency && reading.concurrency > MIN_LIMIT) return false;
    this.#reference = reading;
    return reading.latencyMs > 0.85 * reference.latencyMs;
  }
}
