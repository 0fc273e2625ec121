import type { LimitDecision, LimitRule, LimitStore } from '@muruna/core';
import type { Client } from '../clients/client.ts';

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
