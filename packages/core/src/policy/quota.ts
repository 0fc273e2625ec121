import { MemoryLimitStore } from '../limits/memory-store.ts';
import type { LimitDecision, LimitRule, LimitStore } from '../limits/store.ts';
import type { Clock } from '../time/clock.ts';

/** A shared store is asked for this many units at once even when it last had none left. */
const MIN_BATCH = 32;

const KEY = 'all';

/** A unit of quota that has been taken. */
export interface Turn {
  /** For a call that cannot be sent now after all. */
  giveBack(): void;
}

/** The count behind one pace. When a shared store refuses because it is down, this instance keeps to its share of the limit. */
export class Quota {
  readonly #store: LimitStore;
  readonly #share: MemoryLimitStore;
  /** Taken for calls that are waiting, so that each does not need a round trip of its own. */
  readonly #spare: Turn[] = [];
  #lastRemaining = Infinity;

  constructor(store: LimitStore, clock: Clock) {
    this.#store = store;
    this.#share = new MemoryLimitStore(clock);
  }

  /** Takes a unit, or gives the time until there is one. It may take more, for up to `waiting` calls in all. */
  async take(rule: LimitRule, waiting: number): Promise<Turn | number> {
    const spare = this.#spare.pop();
    if (spare !== undefined) return spare;
    const first = this.#store.decide(KEY, 1, rule);
    if (!(first instanceof Promise)) return this.#turnFor(first, rule);
    const count = Math.min(waiting, rule.limit, Math.max(MIN_BATCH, this.#lastRemaining));
    const more = Array.from({ length: count - 1 }, () => this.#store.decide(KEY, 1, rule));
    const results = (await Promise.all([first, ...more])).map((decision) => this.#turnFor(decision, rule));
    this.#spare.push(...results.filter((result) => typeof result !== 'number'));
    return this.#spare.pop() ?? (results[0] as number);
  }

  /** Call it before any wait: a unit counts from when it was taken, so using it later could exceed the quota. */
  giveBackSpare(): void {
    for (const turn of this.#spare.splice(0)) turn.giveBack();
  }

  #turnFor(decision: LimitDecision, rule: LimitRule): Turn | number {
    if (decision.source === 'none') return this.#takeFromShare(rule);
    this.#lastRemaining = decision.remaining;
    if (!decision.isAllowed) return Math.max(1, decision.retryAfterMs);
    // Counted in the share too, or an outage would start with a fresh one.
    const ofShare = decision.source === 'shared' ? this.#takeFromShare(rule) : 0;
    return {
      giveBack: () => {
        void this.#store.refund(KEY, 1, rule, decision);
        if (typeof ofShare !== 'number') ofShare.giveBack();
      },
    };
  }

  #takeFromShare(whole: LimitRule): Turn | number {
    const share = whole.limit / (this.#store.fleetSize?.() ?? 1);
    const limit = Math.max(1, Math.floor(share));
    // With more instances than units, each has one in a longer window.
    const rule = { ...whole, limit, burst: limit, windowMs: whole.windowMs / Math.min(1, share) };
    const decision = this.#share.decide(KEY, 1, rule);
    if (!decision.isAllowed) return Math.max(1, decision.retryAfterMs);
    return { giveBack: () => this.#share.refund(KEY, 1, rule, decision) };
  }
}
