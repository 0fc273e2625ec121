import { CancelledError } from '../errors.ts';
import type { Attempt, AttemptResult } from './attempt.ts';
import type { Call } from './call.ts';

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
 * Waits `afterMs`, then lets `startSecond` start a hedge. The first response wins and the other is cancelled;
 * a failure waits for the other.
 */
export async function raceWithHedge<T>(
  call: Call<T>,
  first: Attempt<T>,
  afterMs: number,
  startSecond: () => Promise<Attempt<T> | undefined>,
): Promise<AttemptResult<T>> {
  const headStart = call.pause(afterMs);
  void first.result.then(() => headStart.interrupt());
  const second = (await headStart.ended) ? await startSecond() : undefined;
  if (second === undefined) return first.result;

  const [result, other] = await Promise.race([
    first.result.then((own) => [own, second] as const),
    second.result.then((own) => [own, first] as const),
  ]);
  if (result.verdict !== undefined && result.verdict.outcome !== 'success') return other.result;
  other.lose(new CancelledError(call.dependency.name, 'its hedge answered first'));
  return result;
}
