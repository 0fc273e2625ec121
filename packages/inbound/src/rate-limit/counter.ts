import { ConfigError, type Events, type LimitDecision, type LimitRule, type LimitStore } from '@muruna/core';
import type { Options, Store } from 'express-rate-limit';
import type { RateLimitOptions, Ticket } from './options.ts';

type Client = Pick<Ticket, 'key' | 'digest'>;

const UNAVAILABLE: LimitDecision = {
  isAllowed: false,
  used: 0,
  remaining: 0,
  retryAfterMs: 1000,
  moreInMs: 0,
  resetMs: 0,
  waitMs: 0,
  receipt: 0,
  source: 'none',
};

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
export function thirdPartyCounter(options: RateLimitOptions, events: Events): Counter {
  const store = options.store as Store;
  let knownWindowMs: number | undefined;
  return {
    init(optionsUsed): void | Promise<void> {
      // Starting a store again can wipe or age its counts, so only a new window does it.
      if (optionsUsed.windowMs === knownWindowMs) return;
      knownWindowMs = optionsUsed.windowMs;
      return store.init?.(optionsUsed);
    },
    async charge({ key, rule }): Promise<LimitDecision> {
      try {
        const { totalHits, resetTime } = await store.increment(key);
        return decisionFrom(totalHits, resetTime, rule);
      } catch (error) {
        if (rule.onStoreFailure !== 'refuse') throw error;
        events.emit('warning', { message: `rateLimit "${options.name}": its store failed.`, error });
        return UNAVAILABLE;
      }
    },
    refund: ({ key }, decision) => (decision === UNAVAILABLE ? undefined : store.decrement(key)),
    async peek({ key }, rule): Promise<LimitDecision> {
      if (store.get === undefined)
        throw new ConfigError("This limit's store has no get(), so it cannot look a client up.");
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
