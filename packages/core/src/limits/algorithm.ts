import type { LimitRule } from './store.ts';

/**
 * A key's charges, oldest first, as a flat list: time, amount, time, amount… Every algorithm reads every other's
 * usage, so counts survive a change of algorithm.
 */
export type Usage = number[];

/** Fractional costs and refills leave rounding errors of up to this size, which must not refuse a request that fits. */
export const DUST = 1e-9;

/** Each function but `age` expects usage that has been aged to `now`. */
export interface LimitAlgorithm {
  /** Drops what no longer counts. */
  age(usage: Usage, rule: LimitRule, now: number): void;
  /** The most that may be in use after charging `cost`. */
  capacity(rule: LimitRule, cost: number): number;
  /** Milliseconds until `amount` of the usage has stopped counting. */
  timeToFree(usage: Usage, amount: number, rule: LimitRule, now: number): number;
  /** Returns the receipt. */
  charge(usage: Usage, cost: number, rule: LimitRule, now: number): number;
  refund(usage: Usage, cost: number, receipt: number, rule: LimitRule, now: number): void;
}

export function total(usage: Usage): number {
  let sum = 0;
  for (let index = 1; index < usage.length; index += 2) sum += usage[index] as number;
  return sum;
}

/** Drops the charges that are a whole window old. */
export function dropExpired(usage: Usage, rule: LimitRule, now: number): void {
  let expired = 0;
  while (expired < usage.length && (usage[expired] as number) + rule.windowMs <= now) expired += 2;
  if (expired > 0) usage.splice(0, expired);
}

/** Turns a sliding window's many charges into the one that the other algorithms keep. */
export function mergeCharges(usage: Usage, rule: LimitRule, now: number): void {
  if (usage.length <= 2) return;
  dropExpired(usage, rule, now);
  if (usage.length > 2) usage.splice(0, usage.length, usage.at(-2) as number, total(usage));
}

/** Takes up to `amount` off the charge whose time is at `index`. */
export function reduceCharge(usage: Usage, index: number, amount: number): void {
  const left = (usage[index + 1] as number) - amount;
  if (left > DUST) usage[index + 1] = left;
  else usage.splice(index, 2);
}
