import { type LimitDecision, type LimitRule, systemClock } from '@muruna/core';
import { LRUCache } from 'lru-cache';
import { isSameRule } from './decision-batches.ts';

const MAX_CLIENTS = 10_000;

/** Redis is asked again this often, because a refund or an operator on another instance may have freed the client. */
const TRUST_MS = 500;

interface Refusal {
  readonly cost: number;
  readonly rule: LimitRule;
  readonly decision: LimitDecision;
  readonly learnedAt: number;
}

/** Clients that Redis has just refused, so that a flood from one of them costs no round trips. */
export class KnownRefusals {
  readonly #refusals = new LRUCache<string, Refusal>({ max: MAX_CLIENTS });

  remember(key: string, cost: number, rule: LimitRule, decision: LimitDecision): void {
    this.#refusals.set(key, { cost, rule, decision, learnedAt: systemClock.now() });
  }

  forget(key: string): void {
    this.#refusals.delete(key);
  }

  /** While Redis cannot be asked, a refusal stands for as long as it was meant to. */
  find(key: string, cost: number, rule: LimitRule, canAskAgain: boolean): LimitDecision | undefined {
    const refusal = this.#refusals.size === 0 ? undefined : this.#refusals.get(key);
    if (refusal === undefined) return undefined;
    const { decision } = refusal;
    const ageMs = systemClock.now() - refusal.learnedAt;
    if (ageMs >= decision.retryAfterMs) this.forget(key);
    if (ageMs >= decision.retryAfterMs || (canAskAgain && ageMs >= TRUST_MS)) return undefined;
    if (cost !== refusal.cost || !isSameRule(rule, refusal.rule)) return undefined;
    return {
      ...decision,
      retryAfterMs: decision.retryAfterMs - ageMs,
      moreInMs: Math.max(0, decision.moreInMs - ageMs),
      resetMs: Math.max(0, decision.resetMs - ageMs),
    };
  }
}
