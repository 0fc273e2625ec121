import type { Claim, IdempotencyStore, Lease } from '@muruna/core';
import type { RedisConnection } from './connection.ts';
import { type Argument, Script } from './script.ts';

/**
 * A lease also runs out when it is Redis that was away. So the first retry to find one expired only gives notice,
 * and the key changes hands if its owner has still not been heard from this much later.
 */
const NOTICE_MS = 3000;

// A record is a hash: fingerprint, owner, and then either leaseEndsAt (and noticeEndsAt) or reply.
const RECORD = `
local fingerprint, owner, leaseMs, ttlMs = ARGV[2], ARGV[3], tonumber(ARGV[4]), ARGV[5]
local held = redis.call('HMGET', KEYS[1], 'fingerprint', 'owner', 'leaseEndsAt', 'noticeEndsAt')
local isOthers = held[2] and held[2] ~= owner

local function write(field, value)
  redis.call('HSET', KEYS[1], 'fingerprint', fingerprint, 'owner', owner, field, value)
  redis.call('HDEL', KEYS[1], 'noticeEndsAt')
  redis.call('PEXPIRE', KEYS[1], ttlMs)
end

local function hold()
  write('leaseEndsAt', math.ceil(now + leaseMs))
  -- However short the ttl, a running claim outlives its lease.
  redis.call('PEXPIRE', KEYS[1], math.max(tonumber(ttlMs), 2 * leaseMs + ${NOTICE_MS}))
end
`;

const CLAIM = new Script(`${RECORD}
if held[1] then
  if held[1] ~= fingerprint then return { 'mismatch' } end
  if not held[3] then return { 'done', redis.call('HGET', KEYS[1], 'reply') } end
  if now < tonumber(held[3]) then return { 'running' } end
  if not held[4] then redis.call('HSET', KEYS[1], 'noticeEndsAt', math.ceil(now + ${NOTICE_MS})) end
  if not held[4] or now < tonumber(held[4]) then return { 'running' } end
end
hold()
return { 'claimed' }
`);

/** Also puts back a claim that Redis lost in a restart. */
const RENEW = new Script(`${RECORD}
if not isOthers and (held[3] or not held[1]) then hold() end
return 1
`);

const COMPLETE = new Script(`${RECORD}
if isOthers then return 0 end
write('reply', ARGV[6])
redis.call('HDEL', KEYS[1], 'leaseEndsAt')
return 1
`);

const RELEASE = new Script(`${RECORD}
if not isOthers then redis.call('DEL', KEYS[1]) end
return 1
`);

export class RedisIdempotencyStore implements IdempotencyStore {
  readonly #connection: RedisConnection;

  constructor(connection: RedisConnection) {
    this.#connection = connection;
  }

  async claim(lease: Lease): Promise<Claim> {
    try {
      const [state, reply] = await this.#run<[Buffer, Buffer]>(CLAIM, lease);
      return { state: state.toString(), reply } as Claim;
    } catch (error) {
      // Redis may have granted the claim and only its answer been late.
      this.release(lease).catch(() => undefined);
      throw error;
    }
  }

  async renew(lease: Lease): Promise<void> {
    await this.#run(RENEW, lease);
  }

  async complete(lease: Lease, reply: Buffer): Promise<boolean> {
    return (await this.#run(COMPLETE, lease, reply)) === 1;
  }

  async release(lease: Lease): Promise<void> {
    await this.#run(RELEASE, lease);
  }

  /** The eviction policy under which Redis may drop live records, if it has one. */
  async evictionPolicy(): Promise<string | undefined> {
    const info = await this.#connection.info('memory');
    const policy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1];
    return policy === 'noeviction' || /^maxmemory:0\s/m.test(info) ? undefined : policy;
  }

  async #run<T>(script: Script, { rule, key, fingerprint, owner }: Lease, ...more: Argument[]): Promise<T> {
    const args = [fingerprint, owner, Math.ceil(rule.leaseMs), Math.ceil(rule.ttlMs), ...more];
    return (await this.#connection.run<T>(script, [this.#connection.keys.of(rule.scope, key)], args)).value;
  }
}
