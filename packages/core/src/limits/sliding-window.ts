import { DUST, dropExpired, type LimitAlgorithm, reduceCharge } from './algorithm.ts';
import type { LimitRule } from './store.ts';

/**
 * Charges in the same 32nd of a window share one entry, dated by the latest. So a key holds at most 33 entries, no
 * charge expires early, and none counts over 3.2% too long.
 */
const SLICES = 32;

function sliceOf(time: number, { windowMs }: LimitRule): number {
  return Math.floor(time / (windowMs / SLICES));
}

export const slidingWindow: LimitAlgorithm = {
  age: dropExpired,

  capacity: (rule) => rule.limit,

  timeToFree(usage, amount, rule, now): number {
    let index = 0;
    let freed = usage[1] as number;
    while (freed < amount - DUST && index + 2 < usage.length) {
      index += 2;
      freed += usage[index + 1] as number;
    }
    return (usage[index] as number) + rule.windowMs - now;
  },

  charge(usage, cost, rule, now): number {
    const last = usage.length - 2;
    const isSameSlice = last >= 0 && sliceOf(usage[last] as number, rule) === sliceOf(now, rule);
    // Entries from before a change of `windowMs` can fill the list early.
    if (isSameSlice || usage.length > 2 * SLICES) {
      usage[last] = now;
      usage[last + 1] = (usage[last + 1] as number) + cost;
    } else {
      usage.push(now, cost);
    }
    return now;
  },

  refund(usage, cost, chargedAt, rule): void {
    for (let index = 0; index < usage.length; index += 2) {
      const time = usage[index] as number;
      if (time < chargedAt) continue;
      if (sliceOf(time, rule) === sliceOf(chargedAt, rule)) reduceCharge(usage, index, cost);
      return;
    }
  },
};
