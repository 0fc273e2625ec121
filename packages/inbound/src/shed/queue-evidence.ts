const MIN_SAMPLES = 8;

/** The slope must be this many standard errors above level. It is asked often, so the usual two would be met by chance. */
const STANDARD_ERRORS = 4;

export interface Sample {
  readonly latencyMs: number;
  readonly startedAt: number;
  /** How many requests were in the handlers as it started. */
  readonly concurrency: number;
}

interface Means {
  samples: number;
  latencyMs: number;
  startedAt: number;
  concurrency: number;
}

/**
 * Whether latency rises with concurrency: a least-squares line through each request's own figures. Averages cannot
 * tell. When a dependency turns slow, average latency and concurrency climb just as they do in a queue, but the request
 * that went in first is as slow as the one that went in last. Requests are compared only with others of their route.
 */
export class QueueEvidence {
  readonly #means = new Map<object, Means>();
  /** Every sample but a route's first. */
  #comparisons = 0;
  // Sums of products of the distances from those means.
  #concurrencySpread = 0;
  #latencySpread = 0;
  #jointSpread = 0;
  #growth = 0;

  get showsQueue(): boolean {
    // Long polls that are answered together can fit the line by chance, but the last to come has waited least.
    return this.#growth > 0 && this.followsConcurrency;
  }

  get followsConcurrency(): boolean {
    if (this.#comparisons < MIN_SAMPLES || this.#concurrencySpread === 0) return false;
    const slope = this.#jointSpread / this.#concurrencySpread;
    const unexplained = Math.max(0, this.#latencySpread - slope * this.#jointSpread);
    return slope > STANDARD_ERRORS * Math.sqrt(unexplained / (this.#comparisons - 1) / this.#concurrencySpread);
  }

  add(route: object, sample: Sample): void {
    const means = this.#means.get(route);
    if (means === undefined) {
      this.#means.set(route, { ...sample, samples: 1 });
      return;
    }
    const latencyOff = sample.latencyMs - means.latencyMs;
    const startOff = sample.startedAt - means.startedAt;
    const concurrencyOff = sample.concurrency - means.concurrency;
    const weight = 1 / ++means.samples;
    means.latencyMs += weight * latencyOff;
    means.startedAt += weight * startOff;
    means.concurrency += weight * concurrencyOff;
    this.#comparisons++;
    this.#concurrencySpread += (1 - weight) * concurrencyOff ** 2;
    this.#latencySpread += (1 - weight) * latencyOff ** 2;
    this.#jointSpread += (1 - weight) * concurrencyOff * latencyOff;
    this.#growth += (1 - weight) * startOff * latencyOff;
  }
}
