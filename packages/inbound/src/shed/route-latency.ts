const SMOOTHING = 1 / 8;

/** The least delay inside the handlers that is taken for a queue. */
const MIN_TOLERANCE_MS = 30;
const TOLERANCE_OF_BASELINE = 0.75;

/**
 * What one route takes when nothing is queueing. A queue moves latency smoothly, while a route's own variety (cache
 * misses, long polls) makes it jump from one request to the next, so the size of those jumps is counted as noise.
 */
export class RouteLatency {
  baselineMs: number;
  /** The generation of the limit in which the baseline was last set. */
  generation: number;
  #smoothMs: number;
  #noiseMs = 0;
  #lastMs: number;

  constructor(firstMs: number, generation: number) {
    this.baselineMs = firstMs;
    this.generation = generation;
    this.#smoothMs = firstMs;
    this.#lastMs = firstMs;
  }

  get toleranceMs(): number {
    return Math.max(MIN_TOLERANCE_MS, TOLERANCE_OF_BASELINE * this.baselineMs);
  }

  /** Returns how much of this latency looks like waiting. `drift` is the share by which the baseline may rise. */
  observe(latencyMs: number, drift: number): number {
    this.#noiseMs += SMOOTHING * (Math.abs(latencyMs - this.#lastMs) - this.#noiseMs);
    this.#smoothMs += SMOOTHING * (latencyMs - this.#smoothMs);
    this.#lastMs = latencyMs;
    this.baselineMs = Math.min(this.#smoothMs, this.baselineMs + drift * (this.#smoothMs - this.baselineMs));
    return latencyMs - this.baselineMs - 2 * this.#noiseMs;
  }

  /** Takes the present latency as normal. */
  rebase(generation: number): void {
    this.baselineMs = Math.max(this.#smoothMs, this.#lastMs);
    this.#smoothMs = this.baselineMs;
    this.generation = generation;
  }
}
