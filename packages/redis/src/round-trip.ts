const SAMPLES = 3;

/**
 * The shortest of the latest round trips. Calls that overlapped count as one, so a single pause, in Redis or in this
 * process, never raises it.
 */
export class RoundTrip {
  /** Undefined until one has been measured. */
  ms: number | undefined;
  readonly #samples: number[] = [];
  #sampledAt = -Infinity;

  record(sentAt: number, answeredAt: number): void {
    if (sentAt < this.#sampledAt) return;
    this.#sampledAt = answeredAt;
    if (this.#samples.push(answeredAt - sentAt) > SAMPLES) this.#samples.shift();
    this.ms = Math.min(...this.#samples);
  }
}
