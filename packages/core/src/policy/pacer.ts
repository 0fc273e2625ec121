import { type CallError, QuotaExhaustedError } from '../errors.ts';
import type { LimitRule, LimitStore } from '../limits/store.ts';
import type { Dependency } from '../records.ts';
import type { PaceSettings } from '../settings.ts';
import type { Clock } from '../time/clock.ts';
import { Bulkhead } from './bulkhead.ts';
import type { Call } from './call.ts';
import type { Pause } from './pause.ts';
import { Quota, type Turn } from './quota.ts';

const MAX_WAITING = 10_000;

/** Calls reach the upstream unevenly late, so our window is a little longer than the one it counts in. */
const MARGIN_MS = 50;

/** A reported quota is obeyed for at most this long, so that one wrong header cannot stop a client for good. */
const MAX_SLOWDOWN_MS = 3_600_000;

/** How soon to look again when quota is held back only for calls whose replies may yet free it. */
const RECHECK_MS = 50;

const FREE_TURN: Turn = { giveBack: () => undefined };

/** Keeps calls under a quota. They line up, and only the first in line asks the store, for all of them. */
export class Pacer {
  readonly #scope: string;
  readonly #quota: Quota;
  readonly #clock: Clock;
  readonly #line = new Bulkhead({ concurrency: 1, queue: MAX_WAITING });
  #rule: LimitRule | undefined;
  /** The remaining quota that the dependency reported, how much of it is still unused, and when it resets. */
  #announced = 0;
  #allowance = 0;
  #allowanceEndsAt = -Infinity;
  #mayRise = false;
  /** Shows whether a call was held up by the quota, or only by the store's round trips for the calls ahead. */
  #lastWaitEndedAt = -Infinity;
  /** The wait of the first in line. */
  #wait: Pause | undefined;

  constructor(dependency: Dependency, store: LimitStore, clock: Clock) {
    this.#scope = `pace:${dependency.kind}:${dependency.name}`;
    this.#quota = new Quota(store, clock);
    this.#clock = clock;
  }

  get isOn(): boolean {
    return this.#rule !== undefined;
  }

  get waiting(): number {
    return this.#line.running + this.#line.queued;
  }

  configure(pace: PaceSettings | false): void {
    if (!pace) this.#allowanceEndsAt = -Infinity;
    this.#rule = pace
      ? {
          scope: this.#scope,
          algorithm: 'sliding-window',
          limit: pace.limit,
          windowMs: pace.windowMs + MARGIN_MS,
          burst: pace.limit,
          maxWaitMs: 0,
          maxKeys: 1,
          onStoreFailure: 'refuse',
        }
      : undefined;
    this.#quota.giveBackSpare();
    // That wait was worked out for the old pace.
    this.#wait?.resume();
  }

  /**
   * The upstream will take only `remaining` more calls in the next `forMs`, and may not have counted `unanswered` others.
   * Replies come out of order, so the lowest figure holds.
   */
  slowDown(remaining: number, forMs: number, unanswered: number): void {
    const now = this.#clock.now();
    const endsAt = now + Math.min(forMs, MAX_SLOWDOWN_MS);
    const isCurrent = now < this.#allowanceEndsAt;
    if (!isCurrent || remaining <= this.#announced) {
      this.#allowanceEndsAt = isCurrent && this.#announced <= 0 ? Math.max(endsAt, this.#allowanceEndsAt) : endsAt;
      this.#announced = remaining;
    }
    this.#allowance = Math.max(0, this.#announced - unanswered);
    this.#mayRise = this.#announced > 0 && unanswered > 0;
  }

  endSlowdown(): void {
    this.#allowanceEndsAt = -Infinity;
    this.#wait?.resume();
  }

  /** A call that would have less than `neededMs` left after waiting for quota is refused, as soon as that is known. */
  async waitForTurn(call: Call, neededMs: number): Promise<Turn | CallError> {
    const line = this.#line;
    const arrivedAt = this.#clock.now();
    const refusalAfter = (waitMs: number): CallError | undefined => {
      const isDelayed = waitMs > 0 || this.#lastWaitEndedAt > arrivedAt;
      const isTooLate = isDelayed && this.#clock.now() + waitMs + neededMs >= call.deadlineAt;
      return isTooLate ? new QuotaExhaustedError(call.dependency.name, waitMs) : undefined;
    };
    if (!line.tryEnter()) {
      const waitMs = this.#timeToClearLine();
      const refusal = line.isQueueFull ? new QuotaExhaustedError(call.dependency.name, waitMs) : refusalAfter(waitMs);
      if (refusal !== undefined) return refusal;
      if (!(await line.waitToEnter(call))) return call.stopError();
    }
    try {
      for (;;) {
        const turnOrWaitMs = refusalAfter(0) ?? (await this.#take());
        if (typeof turnOrWaitMs !== 'number') return turnOrWaitMs;
        const refusal = refusalAfter(turnOrWaitMs);
        if (refusal !== undefined) return refusal;
        this.#quota.giveBackSpare();
        this.#wait = call.pause(turnOrWaitMs);
        const mayGoOn = await this.#wait.ended;
        this.#wait = undefined;
        this.#lastWaitEndedAt = this.#clock.now();
        if (!mayGoOn) return call.stopError();
      }
    } finally {
      line.leave();
      if (this.waiting === 0) this.#quota.giveBackSpare();
    }
  }

  /** Takes a unit of quota only if nobody is waiting for one. */
  async tryTake(): Promise<boolean> {
    return this.waiting === 0 && typeof (await this.#take()) !== 'number';
  }

  /** Takes a unit of quota, or gives the time until there is one. */
  async #take(): Promise<Turn | number> {
    const rule = this.#rule;
    if (rule === undefined) return FREE_TURN;
    const slowdownMs = this.#allowanceEndsAt - this.#clock.now();
    if (slowdownMs > 0 && this.#allowance < 1) return this.#mayRise ? Math.min(RECHECK_MS, slowdownMs) : slowdownMs;
    const turn = await this.#quota.take(rule, Math.min(this.waiting, slowdownMs > 0 ? this.#allowance : Infinity));
    if (typeof turn === 'number') return turn;
    const allowanceEndsAt = this.#allowanceEndsAt;
    const used = Math.min(1, this.#allowance);
    this.#allowance -= used;
    return {
      giveBack: () => {
        if (allowanceEndsAt === this.#allowanceEndsAt) this.#allowance += used;
        turn.giveBack();
      },
    };
  }

  /** The least time that those already waiting can take. */
  #timeToClearLine(): number {
    return this.#rule ? Math.floor(this.waiting / this.#rule.limit) * this.#rule.windowMs : 0;
  }
}
