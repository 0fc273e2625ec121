import { median } from '../verdict/vitals.ts';

/** A wait this long is a hang, except where slow answers are usual. */
const STUCK_MS = 5000;

/** An answer is slow when it takes this many times the usual wait, and this much more. */
const SLOW = { times: 3, moreMs: 500 };

/** A caller that disconnects sooner than this is no sign of a hang. */
const MIN_ABANDONED_MS = 250;

const BATCH = 20;
const KEPT_BATCHES = 9;

/** A batch with this many slow answers is part of an incident. */
const MANY_SLOW = 5;

/**
 * Learns how long one route or dependency takes to answer: the longest of 20 answers, in the typical batch of 20. So a
 * long poll, or a cache that often misses, is usual. An incident is never learnt, however long it lasts.
 */
export class UsualWait {
  /** Undefined until the first batch is whole. */
  ms: number | undefined;
  readonly #longestOfBatches: number[] = [];
  #batch = { answers: 0, slow: 0, longestMs: 0 };

  noteAnswer(waitedMs: number): void {
    const batch = this.#batch;
    batch.longestMs = Math.max(batch.longestMs, waitedMs);
    if (this.isSlow(waitedMs)) batch.slow++;
    if (++batch.answers < BATCH) return;
    this.#batch = { answers: 0, slow: 0, longestMs: 0 };
    if (batch.slow >= MANY_SLOW) return;
    if (this.#longestOfBatches.push(batch.longestMs) > KEPT_BATCHES) this.#longestOfBatches.shift();
    this.ms = median(this.#longestOfBatches) ?? 0;
  }

  isSlow(waitedMs: number): boolean {
    return this.ms !== undefined && waitedMs >= Math.max(this.ms * SLOW.times, this.ms + SLOW.moreMs);
  }

  isStuck(waitedMs: number): boolean {
    return waitedMs >= STUCK_MS && this.isAbandoned(waitedMs);
  }

  /** Whether a caller that left after this long had waited longer than an answer takes. */
  isAbandoned(waitedMs: number): boolean {
    return waitedMs >= Math.max(MIN_ABANDONED_MS, 2 * (this.ms ?? this.#batch.longestMs));
  }
}
