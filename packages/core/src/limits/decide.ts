import type { Algorithm } from '../settings.ts';
import { DUST, type LimitAlgorithm, reduceCharge, total, type Usage } from './algorithm.ts';
import { drainMs, leakyBucket, tokenBucket } from './buckets.ts';
import { fixedWindow } from './fixed-window.ts';
import { slidingWindow } from './sliding-window.ts';
import { type LimitDecision, type LimitRule, UNCHECKED } from './store.ts';

const ALGORITHMS: Record<Algorithm, LimitAlgorithm> = {
  'sliding-window': slidingWindow,
  'fixed-window': fixedWindow,
  'token-bucket': tokenBucket,
  'leaky-bucket': leakyBucket,
};

/** The most that may be in use once `cost` is charged. */
export function capacityFor(rule: LimitRule, cost: number): number {
  return ALGORITHMS[rule.algorithm].capacity(rule, cost);
}

/** Charges `cost` to `usage` if it fits. A cost of 0 only looks. */
export function decide(
  usage: Usage,
  cost: number,
  rule: LimitRule,
  now: number,
  source: LimitDecision['source'] = 'local',
): LimitDecision {
  if (rule.limit === 0) return blocked(total(usage), rule);
  const algorithm = ALGORITHMS[rule.algorithm];
  algorithm.age(usage, rule, now);

  const capacity = algorithm.capacity(rule, cost);
  const ahead = total(usage);
  const isCharged = cost > 0 && ahead + cost <= capacity + DUST;
  const receipt = isCharged ? algorithm.charge(usage, cost, rule, now) : 0;
  const used = isCharged ? ahead + cost : ahead;

  const timeUntilUsed = (level: number): number =>
    used <= level + DUST ? 0 : algorithm.timeToFree(usage, used - level, rule, now);
  const room = algorithm.capacity(rule, 1);
  const remaining = Math.max(0, Math.floor(room - used + DUST));
  return {
    isAllowed: isCharged || cost === 0,
    used,
    remaining,
    retryAfterMs: cost > capacity + DUST ? Infinity : timeUntilUsed(capacity - cost),
    moreInMs: timeUntilUsed(Math.max(0, room - remaining - 1)),
    resetMs: timeUntilUsed(0),
    waitMs: isCharged && algorithm === leakyBucket ? drainMs(ahead, rule) : 0,
    receipt,
    source,
  };
}

export function refund(usage: Usage, cost: number, receipt: number, rule: LimitRule, now: number): void {
  const algorithm = ALGORITHMS[rule.algorithm];
  algorithm.age(usage, rule, now);
  algorithm.refund(usage, cost, receipt, rule, now);
}

/** As `LimitStore.charge`. */
export function charge(usage: Usage, cost: number, rule: LimitRule, now: number): void {
  const algorithm = ALGORITHMS[rule.algorithm];
  algorithm.age(usage, rule, now);
  if (cost > 0) algorithm.charge(usage, cost, rule, now);
  for (let owed = -cost; owed > DUST && usage.length > 0; ) {
    const latest = usage.at(-1) as number;
    reduceCharge(usage, usage.length - 2, owed);
    owed -= latest;
  }
}

/** A limit of 0 refuses everyone until it is raised. Nobody knows when that will be, so callers are told to wait a window. */
function blocked(used: number, { windowMs }: LimitRule): LimitDecision {
  return { ...UNCHECKED, used, retryAfterMs: windowMs, moreInMs: windowMs, resetMs: windowMs, source: 'local' };
}
