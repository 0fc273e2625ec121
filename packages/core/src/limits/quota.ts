import type { ConcurrencyLimitSettings, LimitSettings } from '../settings.ts';
import { DUST } from './algorithm.ts';

/** A bucket's limit is a rate, which may be a fraction. */
export function isBucket(settings: LimitSettings | ConcurrencyLimitSettings): boolean {
  return 'algorithm' in settings && (settings.algorithm === 'token-bucket' || settings.algorithm === 'leaky-bucket');
}

/** The limit in force for a client whose plan is `plan`, unless it has a limit of its own. */
export function quotaOf(settings: LimitSettings | ConcurrencyLimitSettings, plan: number): number {
  const { scale, ceiling = Infinity } = settings;
  if (scale === undefined) return Math.min(plan, ceiling);
  // Rounded up, so that half of a limit of 1 does not refuse everyone.
  const isWhole = Number.isInteger(plan) && !isBucket(settings);
  return Math.min(isWhole ? Math.max(0, Math.ceil(plan * scale - DUST)) : plan * scale, ceiling);
}

/** The same for every client without a limit of its own. Undefined where a function gives the limit. */
export function commonQuota(settings: LimitSettings | ConcurrencyLimitSettings): number | undefined {
  return settings.limit === undefined ? undefined : quotaOf(settings, settings.limit);
}

/** A burst keeps its proportion to the limit, but still holds a request that it held before. */
export function burstOf(settings: LimitSettings, plan: number, quota: number, cost: number): number {
  const before = settings.loweredFrom ?? plan;
  const burst = settings.burst ?? before;
  if (quota === before) return burst;
  const scaled = before === 0 ? (settings.burst ?? quota) : Math.ceil((burst * quota) / before - DUST);
  return Math.max(scaled, Math.min(burst, Math.max(1, cost)));
}
