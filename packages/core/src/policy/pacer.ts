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

  /** Resolves to nothing when the call may go. One that could not go before its deadline is refused at once. */
  async waitForTurn(call: Call): Promise<CallError | undefined> {
    const line = this.#line;
    if (!line.tryEnter()) {
      const waitMs = this.#timeToClearLine();
      if (line.isQueueFull || this.#isTooLate(call, waitMs))
        return new QuotaExhaustedError(call.dependency.name, waitMs);
      if (!(await line.waitToEnter(call))) return call.stopError();
    }
    try {
      for (let waitMs = await this.#take(); waitMs > 0; waitMs = await this.#take()) {
        if (this.#isTooLate(call, waitMs)) return new QuotaExhaustedError(call.dependency.name, waitMs);
        if (!(await call.pause(waitMs).ended)) return call.stopError();
      }
      return undefined;
    } finally {
      line.leave();
    }
  }

  /** Takes a unit of quota only if nobody is waiting for one. */
  async tryTake(): Promise<boolean> {
    return this.waiting === 0 && (await this.#take()) === 0;
  }

  /** Takes a unit of quota and gives 0, or gives the time until there is one. */
  async #take(): Promise<number> {
    if (this.#rule === undefined) return 0;
    const slowdownMs = this.#allowanceEndsAt - this.#clock.now();
    if (slowdownMs > 0 && this.#allowance < 1) return slowdownMs;
    const decision = await this.#store.decide(KEY, 1, this.#rule);
    if (!decision.isAllowed) return Math.max(1, decision.retryAfterMs);
    this.#allowance = Math.max(0, this.#allowance - 1);
    return 0;
  }

  /** The least time that those already waiting can take. */
  #timeToClearLine(): number {
    return this.#rule ? Math.floor(this.waiting / this.#rule.limit) * this.#rule.windowMs : 0;
  }

  #isTooLate(call: Call, waitMs: number): boolean {
    return this.#clock.now() + waitMs >= call.deadlineAt;
  }
}
