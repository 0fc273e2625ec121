import type { LimitDecision, LimitRule } from './store.ts';

/** Lockouts are kept apart from counts, whose format instances without `blockMs` share. */
export function lockoutScope({ scope }: LimitRule): string {
  return `lockout:${scope}`;
}

/**
 * What a rule allows, as numbers that are higher for a looser rule. A lockout keeps those of the rule that began it, and
 * ends once any is higher. So it ends with an override that caused it, on every instance and through restarts.
 */
export function allowances({ limit, burst, maxWaitMs, windowMs, blockMs = 0, fixedCost = 0 }: LimitRule): number[] {
  return [limit, burst, maxWaitMs, -windowMs, -blockMs, -fixedCost];
}

/** A request that could never fit says nothing of how much its client has used. */
export function startsLockout({ isAllowed, retryAfterMs }: LimitDecision): boolean {
  return !isAllowed && retryAfterMs < Infinity;
}

/** The refusal of a client that is locked out for `leftMs`, from what its count alone would have decided. */
export function lockedOut(byCount: LimitDecision, cost: number, leftMs: number): LimitDecision {
  const { isAllowed, used, remaining, retryAfterMs, moreInMs, resetMs, source } = byCount;
  return {
    isAllowed: false,
    used: isAllowed ? used - cost : used,
    remaining: 0,
    retryAfterMs: Math.max(leftMs, isAllowed ? 0 : retryAfterMs),
    moreInMs: Math.max(leftMs, remaining > 0 || (isAllowed && cost > 0) ? 0 : moreInMs),
    resetMs: Math.max(leftMs, resetMs),
    waitMs: 0,
    receipt: 0,
    source,
  };
}
