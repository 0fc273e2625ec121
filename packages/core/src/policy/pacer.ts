import { type CallError, QuotaExhaustedError } from '../errors.ts';
import type { LimitRule, LimitStore } from '../limits/store.ts';
import type { Dependency } from '../records.ts';
import type { PaceSettings } from '../settings.ts';
import type { Clock } from '../time/clock.ts';
import { Bulkhead } from './bulkhead.ts';
import type { Call } from './call.ts';

const MAX_WAITING = 10_000;

/** Calls reach the upstream unevenly late, so our window is a little longer than the one it counts in. */
const MARGIN_MS = 50;

/** An upstream's word is followed for at most this long, so that one wrong header cannot stop a client for good. */
const MAX_SLOWDOWN_MS = 3_600_000;

const KEY = 'all';

/** A unit of quota that has been taken. */
export interface Turn {
  /** For a call that cannot be sent now after all. */
  giveBack(): void;
}

const FREE_TURN: Turn = { giveBack: () => undefined };

/** Keeps calls under a quota. They line up, and only the first in line asks the store. */
export class Pacer {
  readonly #scope: string;
  readonly #store: LimitStore;
  readonly #clock: Clock;
  readonly #line = new Bulkhead({ concurrency: 1, queue: MAX_WAITING });
  #rule: LimitRule | undefined;
  /** What the upstream said that it will still take, and until when that holds. */
  #allowance = 0;
  #allowanceEndsAt = -Infinity;

  constructor(dependency: Dependency, store: LimitStore, clock: Clock) {
    this.#scope = `pace:${dependency.kind}:${dependency.name}`;
    this.#store = store;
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
          onStoreFailure: 'local',
        }
      : undefined;
  }

  /** The upstream will take only `remaining` more calls in the next `forMs`. Replies may come out of order. */
  slowDown(remaining: number, forMs: number): void {
    const now = this.#clock.now();
    const endsAt = now + Math.min(forMs, MAX_SLOWDOWN_MS);
    const isCurrent = now < this.#allowanceEndsAt;
    if (isCurrent && remaining > this.#allowance) return;
    this.#allowanceEndsAt = isCurrent && this.#allowance <= 0 ? Math.max(endsAt, this.#allowanceEndsAt) : endsAt;
    this.#allowance = Math.max(0, remaining);
  }

  /** A call that could not go before its deadline is refused at once. */
  async waitForTurn(call: Call): Promise<Turn | CallError> {
    const line = this.#line;
    if (!line.tryEnter()) {
      const waitMs = this.#timeToClearLine();
      if (line.isQueueFull || this.#isTooLate(call, waitMs))
        return new QuotaExhaustedError(call.dependency.name, waitMs);
      if (!(await line.waitToEnter(call))) return call.stopError();
    }
    try {
      for (;;) {
        const turnOrWaitMs = await this.#take();
        if (typeof turnOrWaitMs !== 'number') return turnOrWaitMs;
        if (this.#isTooLate(call, turnOrWaitMs)) return new QuotaExhaustedError(call.dependency.name, turnOrWaitMs);
        if (!(await call.pause(turnOrWaitMs).ended)) return call.stopError();
      }
    } finally {
      line.leave();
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
    if (slowdownMs > 0 && this.#allowance < 1) return slowdownMs;
    const decision = await this.#store.decide(KEY, 1, rule);
    if (!decision.isAllowed) return Math.max(1, decision.retryAfterMs);
    const allowanceEndsAt = this.#allowanceEndsAt;
    const used = Math.min(1, this.#allowance);
    this.#allowance -= used;
    return {
      giveBack: () => {
        if (allowanceEndsAt === this.#allowanceEndsAt) this.#allowance += used;
        void this.#store.refund(KEY, 1, rule, decision);
      },
    };
  }

  /** The least time that those already waiting can take. */
  #timeToClearLine(): number {
    return this.#rule ? Math.floor(this.waiting / this.#rule.limit) * this.#rule.windowMs : 0;
  }

  #isTooLate(call: Call, waitMs: number): boolean {
    return this.#clock.now() + waitMs >= call.deadlineAt;
  }
}
