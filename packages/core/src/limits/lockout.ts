import type { LimitDecision, LimitRule } from './store.ts';

/** Lockouts are kept apart from counts, whose format instances without `blockMs` share. */
export function lockoutScope({ scope }: LimitRule): string {
  return `lockout:${scope}`;
}

/**
 * A rule as numbers that are higher when the rule is looser. A lockout stores these numbers when it begins, and ends
 * once any of them rises. So a lockout that an override caused ends with it, on every instance and across restarts.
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
