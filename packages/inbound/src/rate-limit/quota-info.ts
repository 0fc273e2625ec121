import type { LimitDecision } from '@muruna/core';
import type { RateLimitInfo } from 'express-rate-limit';
import type { Outcome } from './limiter.ts';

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

  constructor({ client, cost, rule, decision }: Outcome, storeCountsRefusals: boolean) {
    // As in express-rate-limit, `used` includes this request even if it is refused.
    const uncounted = decision.isAllowed || storeCountsRefusals ? 0 : cost;
    this.limit = Math.floor(rule.limit);
    this.used = Math.max(0, Math.ceil(decision.used + uncounted - TOLERANCE));
    this.remaining = decision.remaining;
    this.resetTime = new Date(Date.now() + resetMsOf(decision));
    this.key = client.key;
  }

  /** The older name for `used`. */
  get current(): number {
    return this.used;
  }
}
