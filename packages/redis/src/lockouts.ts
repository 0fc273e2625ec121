import {
  allowances,
  capacityFor,
  type LimitDecision,
  type LimitRule,
  lockedOut,
  lockoutScope,
  startsLockout,
} from '@muruna/core';
import type { RedisConnection } from './connection.ts';
import { replay, ruleArguments } from './decision-batches.ts';
import { DECIDE_WITH_LOCKOUT } from './limit-scripts.ts';

/** The keys of a client's count, its lockout and the rule that began the lockout. They share a Cluster slot. */
export function clientKeys({ keys }: RedisConnection, digest: string, rule: LimitRule): string[] {
  return [rule.scope, lockoutScope(rule), `lockout-rule:${rule.scope}`].map((scope) => keys.of(scope, digest));
}

/** A proxy that ignores hash tags may keep these keys apart. The counts are then shared without lockouts. */
export function hasLockouts({ limits }: RedisConnection, { blockMs, limit }: LimitRule): boolean {
  return Boolean(blockMs) && limit > 0 && limits.grouping !== 'none';
}

/** One decision of a limit that has `blockMs`. Fails with `StoreUnavailableError`. */
export async function decideWithLockout(
  connection: RedisConnection,
  digest: string,
  cost: number,
  rule: LimitRule,
): Promise<LimitDecision> {
  const { blockMs = 0 } = rule;
  const args = [...ruleArguments(rule, cost), capacityFor(rule, cost), blockMs, ...allowances(rule)];
  const { now, value } = await connection.limits.run<Buffer>(
    DECIDE_WITH_LOCKOUT,
    clientKeys(connection, digest, rule),
    args,
  );
  const byCount = replay(value, 8, value.length / 8 - 1, cost, rule, now);
  const leftMs = value.readDoubleLE(0) - now;
  if (leftMs > 0) return lockedOut(byCount, cost, leftMs);
  return startsLockout(byCount) ? lockedOut(byCount, cost, blockMs) : byCount;
}
