import { type Clock, repeat, systemClock } from '@muruna/core';
import { Tally } from './tally.ts';

const TICK_MS = 50;

/** A timer is often a little late. */
const MIN_BLOCK_MS = 50;

/** Measures how long the event loop is blocked, by how late a timer runs. */
export class EventLoop {
  readonly stop: () => void;
  readonly #blocked = new Tally(systemClock, ['ms']);
  /** When the timer should run, or the end of the block that was last counted. */
  #dueAt = systemClock.now() + TICK_MS;
  #isCounting = false;
  readonly #isReal: boolean;

  constructor(clock: Clock, onTick: () => void) {
    this.#isReal = clock === systemClock;
    this.stop = repeat(systemClock, TICK_MS, () => {
      this.#count(Infinity);
      onTick();
      this.#dueAt = systemClock.now() + TICK_MS;
    });
  }

  /**
   * For a request that has just ended, how long it blocked the loop. Nothing else has run since a block that the timer
   * has not seen, so the first request to end is the one that caused it.
   */
  blockedBy(durationMs: number): number {
    // A process that is still loading has no callers to keep waiting.
    this.#isCounting = this.#isReal;
    return durationMs < MIN_BLOCK_MS ? 0 : this.#count(durationMs);
  }

  get blockedMs(): number {
    return this.#blocked.lately().ms as number;
  }

  #count(mostMs: number): number {
    const now = systemClock.now();
    const lateMs = Math.round(now - this.#dueAt);
    if (!this.#isCounting || lateMs < MIN_BLOCK_MS || lateMs > mostMs + 1) return 0;
    this.#dueAt = now;
    this.#blocked.add('ms', lateMs);
    return lateMs;
  }
}
