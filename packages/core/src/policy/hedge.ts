import { CancelledError } from '../errors.ts';
import type { Attempt } from './attempt.ts';

const SAMPLE_SIZE = 256;
const MIN_SAMPLE = 16;

/** A call is slow once it has taken this many times the 95th percentile; the margin keeps normal spread unhedged. */
const SLOW_FACTOR = 1.5;

/** Below this, timers and scheduling are most of what is measured. */
const MIN_DELAY_MS = 5;

/** Learns from recent successes how long to wait before hedging. */
export class HedgeDelay {
  /** Undefined until enough calls have been seen. */
  delayMs: number | undefined;
  readonly #durations = new Float64Array(SAMPLE_SIZE);
  #seen = 0;

  record(durationMs: number): void {
    this.#durations[this.#seen++ % SAMPLE_SIZE] = durationMs;
    if (this.#seen % MIN_SAMPLE !== 0) return;
    const sorted = this.#durations.slice(0, this.#seen).sort();
    const percentile = sorted[Math.floor(0.95 * (sorted.length - 1))] as number;
    this.delayMs = Math.max(MIN_DELAY_MS, SLOW_FACTOR * percentile);
  }
}

/**
 * Gives `first` a head start, then lets `startSecond` add a rival. The first answer wins and the other is cancelled;
 * a failure waits for the other.
 */
export async function raceWithHedge<T>(
  first: Attempt<T>,
  afterMs: number,
  startSecond: () => Promise<Attempt<T> | undefined>,
): Promise<Attempt<T>> {
  const headStart = first.call.pause(afterMs);
  void first.ended.then(() => headStart.interrupt());
  const second = (await headStart.ended) ? await startSecond() : undefined;
  if (second === undefined) return first.ended;

  const winner = await Promise.race([first.ended, second.ended]);
  const other = winner === first ? second : first;
  if (winner.outcome !== 'success') return other.ended;
  other.cancel(new CancelledError(first.dependency.name, 'its hedge answered first'));
  return winner;
}
