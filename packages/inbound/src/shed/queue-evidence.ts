const MIN_SAMPLES = 5;

/** In a queue, latency grows in proportion to concurrency. Half of that is taken as a sign of one. */
const MIN_PROPORTION = 0.5;

/** The slope must be this many standard errors above level. It is asked often, so the usual two would be met by chance. */
const STANDARD_ERRORS = 3;

/** Old requests fade over this long, or over this many of their own latencies. */
const MEMORY_MS = 2000;
const MEMORY_IN_LATENCIES = 4;

/**
 * Whether the requests that met more others took longer: a least-squares line through each one's own figures.
 * Averages cannot tell. When a dependency turns slow, average latency and average concurrency climb together just as
 * they do in a queue, but the request that went in first is as slow as the one that went in last.
 */
export class QueueEvidence {
  readonly since: number;
  #weight = 0;
  #lastAt = -Infinity;
  #concurrency = 0;
  #latencyMs = 0;
  // Sums of products of the distances from those two means.
  #concurrencySpread = 0;
  #latencySpread = 0;
  #jointSpread = 0;

  constructor(now: number) {
    this.since = now;
  }

  get showsQueue(): boolean {
    if (this.#weight < MIN_SAMPLES || this.#concurrencySpread === 0) return false;
    const slope = this.#jointSpread / this.#concurrencySpread;
    const unexplained = Math.max(0, this.#latencySpread - slope * this.#jointSpread);
    const standardError = Math.sqrt(unexplained / (this.#weight - 2) / this.#concurrencySpread);
    return slope * this.#concurrency >= MIN_PROPORTION * this.#latencyMs && slope >= STANDARD_ERRORS * standardError;
  }

  add(latencyMs: number, concurrency: number, now: number): void {
    const kept = Math.exp((this.#lastAt - now) / Math.max(MEMORY_MS, MEMORY_IN_LATENCIES * this.#latencyMs));
    this.#lastAt = now;
    this.#weight = kept * this.#weight + 1;
    const concurrencyOff = concurrency - this.#concurrency;
    const latencyOff = latencyMs - this.#latencyMs;
    this.#concurrency += concurrencyOff / this.#weight;
    this.#latencyMs += latencyOff / this.#weight;
    const share = 1 - 1 / this.#weight;
    this.#concurrencySpread = kept * this.#concurrencySpread + share * concurrencyOff ** 2;
    this.#latencySpread = kept * this.#latencySpread + share * latencyOff ** 2;
    this.#jointSpread = kept * this.#jointSpread + share * concurrencyOff * latencyOff;
  }
}
