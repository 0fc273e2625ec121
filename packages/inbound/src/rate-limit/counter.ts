import { keyDigest, type LimitDecision, type LimitRule, type LimitStore } from '@muruna/core';
import { addressDigest } from './address-digests.ts';

export interface Client {
  /** An address, or a name that may be a secret. It goes nowhere but `req.rateLimit` and a third-party store. */
  readonly key: string;
  readonly digest: string;
}

/** Addresses and names are kept apart, so that nobody can spend an address's quota by using it as an API key. */
export function clientOf(kind: 'address' | 'name', key: string): Client {
  return { key, digest: kind === 'address' ? addressDigest(key) : keyDigest(`k${key}`) };
}

/** Where one limit's counts are kept. */
export interface Counter {
  decide(client: Client, cost: number, rule: LimitRule): LimitDecision | Promise<LimitDecision>;
  charge(client: Client, cost: number, rule: LimitRule): void | Promise<void>;
  refund(client: Client, cost: number, rule: LimitRule, decision: LimitDecision): void | Promise<void>;
  peek(client: Client, rule: LimitRule): LimitDecision | Promise<LimitDecision>;
  reset(client: Client, rule: LimitRule): void | Promise<void>;
  resetDigest?(digest: string, rule: LimitRule): void | Promise<void>;
  localKeys(scope: string): number;
}

export function ownCounter(store: LimitStore): Counter {
  return {
    decide: ({ digest }, cost, rule) => store.decide(digest, cost, rule),
    charge: ({ digest }, cost, rule) => store.charge(digest, cost, rule),
    refund: ({ digest }, cost, rule, decision) =>
      decision.isAllowed ? store.refund(digest, cost, rule, decision) : undefined,
    peek: ({ digest }, rule) => store.peek(digest, rule),
    reset: ({ digest }, rule) => store.reset(digest, rule),
    resetDigest: (digest, rule) => store.reset(digest, rule),
    localKeys: (scope) => store.localKeys(scope),
  };
}
