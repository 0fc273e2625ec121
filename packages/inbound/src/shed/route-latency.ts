import { QueueEvidence } from './queue-evidence.ts';

/** The least delay inside the handlers that is taken for a queue. */
const MIN_TOLERANCE_MS = 30;
const TOLERANCE_OF_BASELINE = 0.6;

/** A route's first requests set its baseline, and are not judged. */
const WARM_UP_SAMPLES = 8;

const MIN_SILENCE_MS = 1000;
const MIN_THROUGHPUT_SPAN_MS = 200;
const NOISE_SMOOTHING = 1 / 32;
const MOST_SMOOTHING = 1 / 64;

/**
 * One route's latency, beside what it takes when nothing is queueing. A queue moves latency smoothly, while a route's
 * own variety (cache misses, long polls) makes it jump from one request to the next. The bigger those jumps, the more
 * requests are averaged before a change is believed.
 */
export class RouteLatency {
  /** Recent latency, and the concurrency that those requests met. */
  latencyMs = 0;
  concurrency = 0;
  /** Requests finished in each millisecond, lately. */
  throughput = 0;
  /** Which of the limit's resets the baseline dates from. */
  generation: number;
  /** From the requests that have finished since the route began to look as if it were queueing. */
  evidence: QueueEvidence | undefined;
  #baselineMs = 0;
  #noiseMs = 0;
  #lastMs = 0;
  #lastAt = -Infinity;
  #samples = 0;

  constructor(generation: number) {
    this.generation = generation;
  }

  get toleranceMs(): number {
    return Math.max(MIN_TOLERANCE_MS, TOLERANCE_OF_BASELINE * this.#baselineMs);
  }

  /** How much of the recent latency looks like waiting. */
  get waitedMs(): number {
    return this.latencyMs - this.#baselineMs - 2 * this.#noiseMs;
  }

  get isQueueing(): boolean {
    return this.waitedMs > this.toleranceMs / 2;
  }

  isSilent(now: number): boolean {
    return now - this.#lastAt > Math.max(MIN_SILENCE_MS, 2 * this.latencyMs);
  }

  /** `drift` is the share of the way by which the baseline may rise. */
  observe(latencyMs: number, concurrency: number, drift: number, now: number): void {
    const spanMs = Math.max(MIN_THROUGHPUT_SPAN_MS, this.latencyMs);
    this.throughput = this.throughput * Math.exp((this.#lastAt - now) / spanMs) + 1 / spanMs;
    this.#lastAt = now;
    const earlier = this.#samples++;
    if (earlier > 0) {
      this.#noiseMs += Math.max(1 / earlier, NOISE_SMOOTHING) * (Math.abs(latencyMs - this.#lastMs) - this.#noiseMs);
    }
    this.#lastMs = latencyMs;
    const trust = Math.min(1, (this.toleranceMs / (4 * this.#noiseMs)) ** 2);
    const weight = Math.max(trust, MOST_SMOOTHING, 1 / this.#samples);
    this.latencyMs += weight * (latencyMs - this.latencyMs);
    this.concurrency += weight * (concurrency - this.concurrency);
    const rise = earlier < WARM_UP_SAMPLES ? 1 : drift;
    this.#baselineMs = Math.min(this.latencyMs, this.#baselineMs + rise * (this.latencyMs - this.#baselineMs));
    this.evidence = this.isQueueing ? (this.evidence ?? new QueueEvidence(now)) : undefined;
    this.evidence?.add(latencyMs, concurrency, now);
  }

  /** Takes the present latency as normal. */
  rebase(generation: number): void {
    this.#baselineMs = this.latencyMs;
    this.evidence = undefined;
    this.generation = generation;
  }
}
