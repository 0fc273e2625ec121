/** Smaller changes between readings may be chance. */
const SIGNIFICANT = 0.15;
const CLEAR_DROP = 0.7;

export interface Load {
  readonly concurrency: number;
  readonly latencyMs: number;
  readonly throughput: number;
}

/** Compares each reading with an earlier one, to see whether latency follows concurrency. */
export class Trend {
  #reference: Load | undefined;

  /** Does nothing if there is already a reading to compare with. */
  startFrom({ concurrency, latencyMs, throughput }: Load): void {
    this.#reference ??= { concurrency, latencyMs, throughput };
  }

  forget(): void {
    this.#reference = undefined;
  }

  /** In a queue, latency grows in proportion to concurrency. */
  isGrowing(load: Load): boolean {
    const reference = this.#reference ?? load;
    const concurrencyGain = load.concurrency / reference.concurrency - 1;
    const latencyGain = load.latencyMs / reference.latencyMs - 1;
    const isInProportion = latencyGain >= concurrencyGain / 2;
    this.#reference = concurrencyGain < 0 || (concurrencyGain > SIGNIFICANT && !isInProportion) ? load : reference;
    return isInProportion && latencyGain >= SIGNIFICANT && load.concurrency >= reference.concurrency + 2;
  }

  /**
   * Fewer requests at once were no quicker, and either less got done or there is nothing left to cut: the handlers
   * have become slower, with no queue.
   */
  isCuttingFutile(load: Load, fewestAtOnce: number): boolean {
    const reference = this.#reference ?? load;
    if (load.latencyMs < (1 - SIGNIFICANT) * reference.latencyMs) {
      this.#reference = load;
      return false;
    }
    const concurrency = Math.max(load.concurrency, reference.concurrency);
    const throughput = Math.max(load.throughput, reference.throughput);
    const isBusier = concurrency > reference.concurrency || throughput > reference.throughput;
    this.#reference = isBusier ? { concurrency, throughput, latencyMs: load.latencyMs } : reference;
    if (Math.round(load.concurrency) <= fewestAtOnce) return true;
    return load.concurrency <= CLEAR_DROP * concurrency && load.throughput <= CLEAR_DROP * throughput;
  }
}
