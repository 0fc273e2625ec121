const RECENT_MS = 200;
const USUAL_MS = 5000;

/** Makes a crowd of the first requests, since an instance may start into an overload. */
const QUIET_BEFORE_START_MS = 500;

const SURGE = 1.5;

/** Random arrivals bunch by chance, with a standard deviation of the square root of their number. */
const STANDARD_DEVIATIONS = 3;

/** Tells a crowd from steady traffic. */
export class ArrivalRate {
  readonly #startedAt: number;
  #updatedAt: number;
  #arrivals = 0;
  // Both in requests a millisecond.
  #recent = 0;
  #usual = 0;

  constructor(now: number) {
    this.#startedAt = now - QUIET_BEFORE_START_MS;
    this.#updatedAt = now;
  }

  /** As of the last `update`. */
  get isSurging(): boolean {
    const usual = this.#usual / shareOf(this.#updatedAt - this.#startedAt, USUAL_MS);
    return this.#recent > SURGE * usual + STANDARD_DEVIATIONS * Math.sqrt(usual / (2 * RECENT_MS));
  }

  add(): void {
    this.#arrivals++;
  }

  update(now: number): void {
    const elapsedMs = now - this.#updatedAt;
    const rate = this.#arrivals / elapsedMs;
    this.#recent += shareOf(elapsedMs, RECENT_MS) * (rate - this.#recent);
    this.#usual += shareOf(elapsedMs, USUAL_MS) * (rate - this.#usual);
    this.#arrivals = 0;
    this.#updatedAt = now;
  }
}

/** The weight of the latest `elapsedMs` in an average that fades over `spanMs`. */
function shareOf(elapsedMs: number, spanMs: number): number {
  return 1 - Math.exp(-elapsedMs / spanMs);
}
