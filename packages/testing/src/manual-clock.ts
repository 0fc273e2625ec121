import { type Clock, nextTurn, type Timer } from '@muruna/core';

interface PendingTimer {
  readonly dueAt: number;
  readonly callback: () => void;
}

/** A clock that moves only when told to. Pass it as `clock`, and no test has to sleep. */
export class ManualClock implements Clock {
  readonly #startEpochMs: number;
  readonly #timers = new Set<PendingTimer>();
  #now = 0;

  /** `startEpochMs` is the date that the clock shows at first. */
  constructor(startEpochMs: number = Date.now()) {
    this.#startEpochMs = startEpochMs;
  }

  now(): number {
    return this.#now;
  }

  epochMs(): number {
    return this.#startEpochMs + Math.floor(this.#now);
  }

  setTimer(callback: () => void, delayMs: number): Timer {
    const timer = { dueAt: this.#now + delayMs, callback };
    this.#timers.add(timer);
    return { cancel: () => void this.#timers.delete(timer), keepAlive: () => undefined };
  }

  /** Fires what falls due, in order, letting promises settle after each. It does not wait for sockets. */
  async advance(ms: number): Promise<void> {
    if (!Number.isFinite(ms) || ms < 0) throw new RangeError(`advance() needs 0 or more milliseconds, not ${ms}.`);
    const target = this.#now + ms;
    await nextTurn();
    for (let timer = this.#earliest(target); timer !== undefined; timer = this.#earliest(target)) {
      this.#timers.delete(timer);
      this.#now = Math.max(this.#now, timer.dueAt);
      timer.callback();
      await nextTurn();
    }
    this.#now = Math.max(this.#now, target);
  }

  #earliest(notAfter: number): PendingTimer | undefined {
    return [...this.#timers].filter((timer) => timer.dueAt <= notAfter).sort((a, b) => a.dueAt - b.dueAt)[0];
  }
}
