import { type LimitAlgorithm, mergeCharges, reduceCharge } from './algorithm.ts';
import type { LimitRule } from './store.ts';

export function drainMs(amount: number, rule: LimitRule): number {
  return (amount * rule.windowMs) / rule.limit;
}

function drainedIn(elapsedMs: number, rule: LimitRule): number {
  return (elapsedMs * rule.limit) / rule.windowMs;
}

/** Keeps the tokens in use, which drain at `limit` per `windowMs`. */
export const tokenBucket: LimitAlgorithm = {
  age(usage, rule, now): void {
    mergeCharges(usage, rule, now);
    if (usage.length === 0) return;
    const elapsedMs = Math.max(0, now - (usage[0] as number));
    usage[0] = now;
    reduceCharge(usage, 0, drainedIn(elapsedMs, rule));
  },

  capacity: (rule) => rule.burst,

  timeToFree: (_usage, amount, rule) => drainMs(amount, rule),

  /** The receipt is the time at which this charge will have drained by itself. */
  charge(usage, cost, rule, now): number {
    if (usage.length === 0) usage.push(now, cost);
    else usage[1] = (usage[1] as number) + cost;
    return now + drainMs(usage[1] as number, rule);
  },

  refund(usage, cost, drainedAt, rule, now): void {
    if (usage.length > 0 && drainedAt > now) reduceCharge(usage, 0, Math.min(cost, drainedIn(drainedAt - now, rule)));
  },
};

/** The same bucket, read as a queue: a request waits until what is ahead of it has drained. */
export const leakyBucket: LimitAlgorithm = {
  ...tokenBucket,
  capacity: (rule, cost) => drainedIn(rule.maxWaitMs, rule) + cost,
};
