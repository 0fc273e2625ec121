import { type LimitDecision, type LimitRule, type LimitStore, UNCHECKED } from '@muruna/core';
import type { RedisConnection } from './connection.ts';
import { DecisionBatches, replay, ruleArguments } from './decision-batches.ts';
import { KnownRefusals } from './known-refusals.ts';
import { CHARGE, DELETE, READ, REFUND } from './limit-scripts.ts';
import { clientKeys, decideWithLockout, hasLockouts } from './lockouts.ts';

const ALLOWED_UNCHECKED: LimitDecision = { ...UNCHECKED, isAllowed: true, retryAfterMs: 0 };

/** Limits shared through Redis. While it fails, each rule's `onStoreFailure` decides, by default with `local`. */
export class RedisLimitStore implements LimitStore {
  readonly fleetSize: () => number;
  readonly #connection: RedisConnection;
  readonly #local: LimitStore;
  readonly #batches: DecisionBatches;
  readonly #refusals = new KnownRefusals();

  constructor(connection: RedisConnection, local: LimitStore, fleetSize: () => number = () => 1) {
    this.fleetSize = fleetSize;
    this.#connection = connection;
    this.#local = local;
    this.#batches = new DecisionBatches(connection.limits);
  }

  decide(digest: string, cost: number, rule: LimitRule): LimitDecision | Promise<LimitDecision> {
    if (rule.limit === 0) return this.#local.decide(digest, cost, rule);
    if (cost === 0) return this.peek(digest, rule).catch(() => this.#decideWithoutRedis(digest, cost, rule));
    const key = this.#connection.keys.of(rule.scope, digest);
    const mayReach = this.#connection.limits.mayReach(key);
    const known =
      mayReach || rule.onStoreFailure !== 'allow' ? this.#refusals.find(key, cost, rule, mayReach) : undefined;
    if (known !== undefined) return known;
    if (!mayReach) return this.#decideWithoutRedis(digest, cost, rule);

    return new Promise((resolve) => {
      const settle = (decision?: LimitDecision): void => {
        if (decision?.isAllowed === false) this.#refusals.remember(key, cost, rule, decision);
        resolve(decision ?? this.#decideWithoutRedis(digest, cost, rule));
      };
      if (hasLockouts(this.#connection, rule))
        decideWithLockout(this.#connection, digest, cost, rule).then(settle, () => settle());
      else this.#batches.add(key, digest[0] as string, cost, rule, settle);
    });
  }

  /** A refund that cannot reach Redis is dropped: the client is left with less quota, never more. */
  async refund(digest: string, cost: number, rule: LimitRule, decision: LimitDecision): Promise<void> {
    if (decision.source === 'local') return this.#local.refund(digest, cost, rule, decision);
    if (decision.source === 'none' || cost === 0) return;
    const key = this.#connection.keys.of(rule.scope, digest);
    this.#refusals.forget(key);
    const keys = hasLockouts(this.#connection, rule) ? clientKeys(this.#connection, digest, rule) : [key];
    await this.#connection.limits
      .run(REFUND, keys, [...ruleArguments(rule, cost), decision.receipt])
      .catch(() => undefined);
    this.#refusals.forget(key);
  }

  async charge(digest: string, cost: number, rule: LimitRule): Promise<void> {
    const key = this.#connection.keys.of(rule.scope, digest);
    try {
      await this.#connection.limits.run(CHARGE, [key], ruleArguments(rule, cost));
      this.#refusals.forget(key);
    } catch {
      if (rule.onStoreFailure === 'local') await this.#local.charge(digest, cost, rule);
    }
  }

  async peek(digest: string, rule: LimitRule): Promise<LimitDecision> {
    if (hasLockouts(this.#connection, rule)) return decideWithLockout(this.#connection, digest, 0, rule);
    const { now, value } = await this.#connection.limits.run<Buffer>(
      READ,
      [this.#connection.keys.of(rule.scope, digest)],
      [],
    );
    return replay(value, 0, value.length / 8, 0, rule, now);
  }

  async reset(digest: string, rule: LimitRule): Promise<void> {
    const key = this.#connection.keys.of(rule.scope, digest);
    this.#refusals.forget(key);
    void this.#local.reset(digest, rule);
    const keys = clientKeys(this.#connection, digest, rule);
    await Promise.all(keys.map((each) => this.#connection.limits.run(DELETE, [each], [])));
    this.#refusals.forget(key);
  }

  localKeys(scope: string): number {
    return this.#local.localKeys(scope);
  }

  #decideWithoutRedis(digest: string, cost: number, rule: LimitRule): LimitDecision | Promise<LimitDecision> {
    if (rule.onStoreFailure === 'local') return this.#local.decide(digest, cost, rule);
    return rule.onStoreFailure === 'allow' ? ALLOWED_UNCHECKED : UNCHECKED;
  }
}
