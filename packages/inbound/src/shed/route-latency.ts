/** The least delay inside the handlers that is taken for a queue. */
const MIN_TOLERANCE_MS = 30;
const TOLERANCE_OF_BASELINE = 0.25;

/** A route's first requests set its baseline, and are not judged. */
const WARM_UP_SAMPLES = 8;

const NOISE_SMOOTHING = 1 / 32;

/**
 * One route's latency, beside what it takes when nothing is queueing. A queue moves latency smoothly, while a route's
 * own variety (cache misses, long polls) makes it jump from one request to the next. The bigger those jumps, the more
 * requests are averaged before a change is believed.
 */
export class RouteLatency {
  recentMs = 0;
  delayedAt = 0;
  /** When `isNormal` last changed. */
  changedAt = 0;
  #baselineMs = 0;
  #noiseMs = 0;
  #lastMs = 0;
  #samples = 0;

  /** The latency that a limit aims for: enough of a queue to keep the resource busy. */
  get targetMs(): number {
    return this.#baselineMs + this.toleranceMs;
  }

  get isDelayed(): boolean {
    return this.recentMs > this.#baselineMs + this.toleranceMs / 2;
  }

  /** Short of `isDelayed`, so that a route does not flip between the two. */
  get normalMs(): number {
    return this.#baselineMs + this.toleranceMs / 4;
  }

  get isNormal(): boolean {
    return this.recentMs < this.normalMs;
  }

  get toleranceMs(): number {
    return Math.max(MIN_TOLERANCE_MS, TOLERANCE_OF_BASELINE * this.#baselineMs, this.#noiseMs);
  }

  observe(latencyMs: number, now: number): void {
    const wasNormal = this.isNormal;
    const earlier = this.#samples++;
    if (earlier > 0) {
      this.#noiseMs += Math.max(1 / earlier, NOISE_SMOOTHING) * (Math.abs(latencyMs - this.#lastMs) - this.#noiseMs);
    }
    const trust = Math.min(1, (this.toleranceMs / (4 * this.#noiseMs)) ** 2);
    this.recentMs += Math.max(trust, 1 / this.#samples) * (latencyMs - this.recentMs);
    if (earlier < WARM_UP_SAMPLES || this.recentMs < this.#baselineMs - this.toleranceMs / 2) this.resetBaseline();
    this.#lastMs = latencyMs;
    if (this.isDelayed) this.delayedAt = now;
    if (this.isNormal !== wasNormal) this.changedAt = now;
  }

  resetBaseline(): void {
    this.#baselineMs = this.recentMs;
  }
}
