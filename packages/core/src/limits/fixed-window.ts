import { dropExpired, type LimitAlgorithm, mergeCharges, reduceCharge } from './algorithm.ts';

/** A key's window opens with its first request, so clients do not all reset at the same instant. */
export const fixedWindow: LimitAlgorithm = {
  age(usage, rule, now): void {
    mergeCharges(usage, rule, now);
    dropExpired(usage, rule, now);
  },

  capacity: (rule) => rule.limit,

  timeToFree: (usage, _amount, rule, now) => (usage[0] as number) + rule.windowMs - now,

  charge(usage, cost, _rule, now): number {
    if (usage.length === 0) usage.push(now, cost);
    else usage[1] = (usage[1] as number) + cost;
    return usage[0] as number;
  },

  refund(usage, cost, openedAt): void {
    if (usage[0] === openedAt) reduceCharge(usage, 0, cost);
  },
};
