import type { LimitDecision, LimitRule } from '@muruna/core';
import type { RateLimitInfo } from 'express-rate-limit';

/** Keeps a rounding error from being rounded up to a whole unit. */
const TOLERANCE = 1e-9;

/** What express-rate-limit calls the reset: when all quota is back, or when a refused request may try again. */
export function resetMsOf({ isAllowed, resetMs, retryAfterMs }: LimitDecision): number {
  return isAllowed || retryAfterMs === Infinity ? resetMs : retryAfterMs;
}

/** `req.rateLimit`, in whole units. */
export class QuotaInfo implements RateLimitInfo {
  readonly limit: number;
  readonly used: number;
  readonly remaining: number;
  readonly resetTime: Date;
  readonly key: string;

  /** `uncounted` is the cost of a refused request, which express-rate-limit includes in `used`. */
  constructor(key: string, rule: LimitRule, decision: LimitDecision, uncounted: number) {
    this.limit = Math.floor(rule.limit);
    this.used = Math.max(0, Math.ceil(decision.used + uncounted - TOLERANCE));
    this.remaining = decision.remaining;
    this.resetTime = new Date(Date.now() + resetMsOf(decision));
    this.key = key;
  }

  /** The older name for `used`. */
  get current(): number {
    return this.used;
  }
}
