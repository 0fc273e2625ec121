import { randomUUID } from 'node:crypto';
import {
  type Clock,
  MemoryPlaceStore,
  noPlace,
  type PlaceDecision,
  type PlaceRule,
  type PlaceStore,
  repeat,
  systemClock,
} from '@muruna/core';
import type { RedisConnection } from './connection.ts';
import { hashTagOf } from './keys.ts';
import { Script } from './script.ts';

/** The places of an instance that has died are free after this long. */
const LEASE_MS = 10_000;
const RENEW_EVERY_MS = 3000;
const MAX_RENEWALS_PER_CALL = 200;

// A client's key is a sorted set: the ID of each place, scored by when its lease ends.
const HOLD = `
local function hold(key, id)
  redis.call('ZADD', key, now + ${LEASE_MS}, id)
  redis.call('PEXPIRE', key, ${LEASE_MS})
end`;

const TAKE = new Script(`${HOLD}
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
-- A call that is sent twice finds its own place.
if not redis.call('ZSCORE', KEYS[1], ARGV[2]) and redis.call('ZCARD', KEYS[1]) + 1 > tonumber(ARGV[3]) then return 0 end
hold(KEYS[1], ARGV[2])
return 1`);

/** It also adds a place that Redis has lost, or that was taken while Redis was down. */
const RENEW = new Script(`${HOLD}
for index, key in ipairs(KEYS) do hold(key, ARGV[index + 1]) end
return 1`);

const RELEASE = new Script(`return redis.call('ZREM', KEYS[1], ARGV[2])`);

interface Lease {
  readonly key: string;
  readonly id: string;
}

/** Places shared through Redis. This process counts its own as well, so they still count while Redis is down. */
export class RedisPlaceStore implements PlaceStore {
  readonly #connection: RedisConnection;
  readonly #clock: Clock;
  readonly #local = new MemoryPlaceStore();
  readonly #leases = new Set<Lease>();
  #stopRenewing: (() => void) | undefined;

  constructor(connection: RedisConnection, clock: Clock = systemClock) {
    this.#connection = connection;
    this.#clock = clock;
  }

  async take(digest: string, rule: PlaceRule): Promise<PlaceDecision> {
    const lease = { key: this.#connection.keys.of(rule.scope, digest), id: randomUUID() };
    const isUnlimited = rule.onStoreFailure === 'allow' && rule.limit > 0;
    // A client whose places are all in this process is refused without a round trip.
    const own = this.#local.take(digest, isUnlimited ? { ...rule, limit: Infinity } : rule);
    if (!own.isAllowed) return own;

    const source = await this.#connection.limits.run<number>(TAKE, [lease.key], [lease.id, rule.limit]).then(
      ({ value }) => (value === 1 ? 'shared' : 'full'),
      () => (rule.onStoreFailure === 'local' ? 'local' : 'none') as 'local' | 'none',
    );
    const release = (): Promise<unknown> | undefined => {
      own.release();
      this.#leases.delete(lease);
      if (source === 'full') return undefined;
      // If this fails, the lease runs out.
      return this.#connection.limits.run(RELEASE, [lease.key], [lease.id]).catch(() => undefined);
    };
    if (source === 'full' || (source === 'none' && !isUnlimited)) {
      void release();
      return noPlace(source === 'full' ? 'shared' : source);
    }
    this.#leases.add(lease);
    this.#stopRenewing ??= repeat(this.#clock, RENEW_EVERY_MS, () => this.#renew());
    return { isAllowed: true, source, release };
  }

  close(): void {
    this.#stopRenewing?.();
  }

  async #renew(): Promise<void> {
    const bySlot = new Map<string, Lease[]>();
    for (const lease of this.#leases) {
      const tag = this.#connection.limits.grouping === 'none' ? lease.key : hashTagOf(lease.key);
      const leases = bySlot.get(tag) ?? [];
      leases.push(lease);
      bySlot.set(tag, leases);
    }
    const calls: Promise<unknown>[] = [];
    for (const leases of bySlot.values()) {
      while (leases.length > 0) {
        const part = leases.splice(0, MAX_RENEWALS_PER_CALL);
        calls.push(
          this.#connection.limits.run(
            RENEW,
            part.map(({ key }) => key),
            part.map(({ id }) => id),
          ),
        );
      }
    }
    await Promise.allSettled(calls);
  }
}
