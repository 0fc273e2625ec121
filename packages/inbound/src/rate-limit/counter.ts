import type { LimitDecision, LimitRule, LimitStore } from '@muruna/core';
import type { Options, Store } from 'express-rate-limit';
import type { Ticket } from './options.ts';

type Client = Pick<Ticket, 'key' | 'digest'>;

/** Where one limit's counts are kept. */
export interface Counter {
  init(options: Options): void | Promise<void>;
  charge(ticket: Ticket): LimitDecision | Promise<LimitDecision>;
  refund(ticket: Ticket, decision: LimitDecision): void | Promise<void>;
  peek(client: Client, rule: LimitRule): LimitDecision | Promise<LimitDecision>;
  reset(client: Client, rule: LimitRule): void | Promise<void>;
}

export function ownCounter(store: LimitStore): Counter {
  return {
    init: () => undefined,
    charge: ({ digest, cost, rule }) => store.decide(digest, cost, rule),
    refund: ({ digest, cost, rule }, decision) =>
      decision.isAllowed ? store.refund(digest, cost, rule, decision) : undefined,
    peek: ({ digest }, rule) => store.peek(digest, rule),
    reset: ({ digest }, rule) => store.reset(digest, rule),
  };
}

/** An express-rate-limit store. It gets the keys that it always got, and counts refused requests as it always did. */
export function thirdPartyCounter(store: Store): Counter {
  return {
    init: (options) => store.init?.(options),
    async charge({ key, rule }): Promise<LimitDecision> {
      const { totalHits, resetTime } = await store.increment(key);
      return decisionFrom(totalHits, resetTime, rule);
    },
    refund: ({ key }) => store.decrement(key),
    async peek({ key }, rule): Promise<LimitDecision> {
      if (store.get === undefined)
        throw new TypeError("This limit's store has no get(), so it cannot look a client up.");
      const count = await store.get(key);
      return decisionFrom(count?.totalHits ?? 0, count?.resetTime, rule);
    },
    reset: ({ key }) => store.resetKey(key),
  };
}

function decisionFrom(hits: number, resetTime: Date | undefined, rule: LimitRule): LimitDecision {
  const resetMs = resetTime === undefined ? rule.windowMs : Math.max(0, resetTime.getTime() - Date.now());
  return {
    isAllowed: hits <= rule.limit,
    used: hits,
    remaining: Math.max(0, Math.floor(rule.limit - hits)),
    retryAfterMs: hits < rule.limit ? 0 : resetMs,
    moreInMs: resetMs,
    resetMs,
    waitMs: 0,
    receipt: 0,
    source: 'shared',
  };
}
