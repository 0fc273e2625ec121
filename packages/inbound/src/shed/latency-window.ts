import type { RouteLatency } from './route-latency.ts';
import type { Load } from './trend.ts';

const WINDOW_MS = 20;
const MIN_SAMPLES = 4;

/** Of a window's requests, the share that must have waited. One small route's trouble is not the service's. */
const QUEUED_SHARE = 0.25;

/** Averages over the requests that waited. */
export interface Reading extends Load {
  /** By Little's law, how many requests are waiting beyond what is tolerated. Negative when there is room. */
  readonly surplus: number;
  /** Whether, on some route, the requests that met more others took longer. */
  readonly isProved: boolean;
}

class Sums {
  samples = 0;
  concurrency = 0;
  latencyMs = 0;
  surplusMs = 0;
  /** A queue delays every request. Long polls answered together include some that have only just come. */
  didAllWait = true;
}

/** The requests that finished in one short span. */
export class LatencyWindow {
  readonly startedAt: number;
  samples = 0;
  highestConcurrency = 0;
  readonly #byRoute = new Map<RouteLatency, Sums>();

  constructor(startedAt: number) {
    this.startedAt = startedAt;
  }

  add(route: RouteLatency, concurrency: number): void {
    this.samples++;
    this.highestConcurrency = Math.max(this.highestConcurrency, concurrency);
    let sums = this.#byRoute.get(route);
    if (sums === undefined) {
      sums = new Sums();
      this.#byRoute.set(route, sums);
    }
    sums.didAllWait &&= route.isQueueing;
    sums.samples++;
    sums.concurrency += route.concurrency;
    sums.latencyMs += route.latencyMs;
    sums.surplusMs += route.waitedMs - route.toleranceMs;
  }

  isComplete(now: number): boolean {
    return this.samples >= MIN_SAMPLES && now - this.startedAt >= WINDOW_MS;
  }

  /** Undefined when there was no queue to speak of. */
  reading(now: number): Reading | undefined {
    const queued = [...this.#byRoute].filter(([, { didAllWait }]) => didAllWait);
    const total = (key: Exclude<keyof Sums, 'didAllWait'>): number =>
      queued.reduce((sum, [, sums]) => sum + sums[key], 0);
    const samples = total('samples');
    if (samples < QUEUED_SHARE * this.samples) return undefined;
    return {
      concurrency: total('concurrency') / samples,
      latencyMs: total('latencyMs') / samples,
      throughput: queued.reduce((sum, [route]) => sum + route.throughput, 0),
      surplus: total('surplusMs') / (now - this.startedAt),
      isProved: queued.some(([route]) => route.evidence?.showsQueue),
    };
  }
}
