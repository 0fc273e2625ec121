import { ConfigError, type Events, type LimitDecision, type LimitRule, type LimitStore, UNCHECKED } from '@muruna/core';
import type { Store } from 'express-rate-limit';
import { type RateLimitOptions, titleOf } from './options.ts';

/** Counts in an express-rate-limit store, which gets raw keys and counts refused requests too. */
export function thirdPartyStore(options: RateLimitOptions, events: Events): LimitStore {
  const store = options.store as Store;
  return {
    async decide(key, cost, rule): Promise<LimitDecision> {
      if (cost !== 1) throw needsOwnStore('A cost other than 1');
      try {
        const { totalHits, resetTime } = await store.increment(key);
        return decisionFrom(totalHits, resetTime, rule);
      } catch (error) {
        if (rule.onStoreFailure !== 'refuse') throw error;
        events.emit('warning', { message: `${titleOf(options)}: its store failed.`, error });
        return UNCHECKED;
      }
    },
    charge(): never {
      throw needsOwnStore('charge()');
    },
    refund: (key, _cost, _rule, { receipt }) => (Date.now() < receipt ? store.decrement(key) : undefined),
    async peek(key, rule): Promise<LimitDecision> {
      if (store.get === undefined)
        throw new ConfigError("This limit's store has no get(), so it cannot look a client up.");
      const count = await store.get(key);
      return decisionFrom(count?.totalHits ?? 0, count?.resetTime, rule);
    },
    reset: (key) => store.resetKey(key),
    localKeys: () => 0,
  };
}

function needsOwnStore(what: string): ConfigError {
  return new ConfigError(`${what} needs Muruna's own store. Remove this limit's store.`);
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
    receipt: resetTime?.getTime() ?? Infinity,
    source: 'shared',
  };
}
