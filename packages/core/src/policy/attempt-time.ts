const SMOOTHING = 1 / 8;
const DEVIATIONS = 4;

/** Even the steadiest dependency is sometimes a little late. */
const MIN_MARGIN = 0.5;

/**
 * How long an attempt needs, from recent successes. In a queue that never empties, every call reaches the front just
 * before its deadline. Sent then, each would use its slot or its quota and still time out.
 */
export class AttemptTime {
  #meanMs: number | undefined;
  #deviationMs = 0;

  /** 0 until an attempt has succeeded. */
  neededMs(timeoutMs: number): number {
    const meanMs = this.#meanMs ?? 0;
    return Math.min(timeoutMs, meanMs + Math.max(MIN_MARGIN * meanMs, DEVIATIONS * this.#deviationMs));
  }

  record(durationMs: number): void {
    const meanMs = this.#meanMs ?? durationMs;
    this.#deviationMs += SMOOTHING * (Math.abs(durationMs - meanMs) - this.#deviationMs);
    this.#meanMs = meanMs + SMOOTHING * (durationMs - meanMs);
  }
}
