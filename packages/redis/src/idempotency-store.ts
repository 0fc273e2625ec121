import type { Claim, IdempotencyStore, Lease } from '@muruna/core';
import type { RedisConnection } from './connection.ts';
import { type Argument, Script } from './script.ts';

/**
 * A lease also runs out when it is Redis that was away. So the first retry to find one expired only gives notice,
 * and its owner is taken to have died if it has still not been heard from this much later.
 */
const NOTICE_MS = 3000;

/** Nobody can renew a claim while Redis is away, so however short `ttlMs` is, a running one is kept this long. */
const MIN_CLAIM_TTL_MS = 3_600_000;

type Step = 'claim' | 'renew' | 'complete' | 'release';

/**
 * A record is a hash: fingerprint, owner, and then either leaseEndsAt (and noticeEndsAt) or reply. All steps share
 * one script, since a step that had to load its own would be overtaken by those sent after it.
 *
 * From leaseEndsAt on, any release may take a key over, 0.1.0 included. So a claim that forbids it puts leaseEndsAt
 * at the record's own expiry, and the real end of its lease in renewBy.
 */
const RECORD = new Script(`
local step, fingerprint, owner, leaseMs, ttlMs = ARGV[2], ARGV[3], ARGV[4], tonumber(ARGV[5]), tonumber(ARGV[6])
local allowsTakeover = ARGV[7] == '1'
local heldFingerprint, heldOwner, leaseEndsAt, renewBy, noticeEndsAt =
  unpack(redis.call('HMGET', KEYS[1], 'fingerprint', 'owner', 'leaseEndsAt', 'renewBy', 'noticeEndsAt'))

local function write(field, value, keepMs)
  redis.call('HSET', KEYS[1], 'fingerprint', fingerprint, 'owner', owner, field, value)
  redis.call('HDEL', KEYS[1], 'renewBy', 'noticeEndsAt')
  redis.call('PEXPIRE', KEYS[1], keepMs)
end

local function hold()
  local keepMs = math.max(ttlMs, leaseMs + ${MIN_CLAIM_TTL_MS})
  write('leaseEndsAt', math.ceil(now + (allowsTakeover and leaseMs or keepMs)), keepMs)
  if not allowsTakeover then redis.call('HSET', KEYS[1], 'renewBy', math.ceil(now + leaseMs)) end
end

if step == 'claim' then
  if heldOwner then
    if heldFingerprint ~= fingerprint then return { 'mismatch' } end
    if not leaseEndsAt then return { 'done', redis.call('HGET', KEYS[1], 'reply') } end
    if now < tonumber(renewBy or leaseEndsAt) then return { 'running' } end
    if not noticeEndsAt then redis.call('HSET', KEYS[1], 'noticeEndsAt', math.ceil(now + ${NOTICE_MS})) end
    if not noticeEndsAt or now < tonumber(noticeEndsAt) then return { 'running' } end
    if renewBy or not allowsTakeover then return { 'abandoned' } end
  end
  hold()
  return { 'claimed' }
end

if heldOwner and heldOwner ~= owner then return 0 end
if step == 'release' then
  redis.call('DEL', KEYS[1])
elseif step == 'complete' then
  write('reply', ARGV[8], ttlMs)
  redis.call('HDEL', KEYS[1], 'leaseEndsAt')
elseif leaseEndsAt or not heldOwner then
  -- A renewal also puts back a claim that Redis lost in a restart.
  hold()
end
return 1
`);

export class RedisIdempotencyStore implements IdempotencyStore {
  readonly #connection: RedisConnection;

  constructor(connection: RedisConnection) {
    this.#connection = connection;
  }

  async claim(lease: Lease): Promise<Claim> {
    const [state, reply] = await this.#run<[Buffer, Buffer]>('claim', lease);
    return { state: state.toString(), reply } as Claim;
  }

  async renew(lease: Lease): Promise<void> {
    await this.#run('renew', lease);
  }

  async complete(lease: Lease, reply: Buffer): Promise<boolean> {
    return (await this.#run('complete', lease, reply)) === 1;
  }

  async release(lease: Lease): Promise<void> {
    await this.#run('release', lease);
  }

  /** The eviction policy under which Redis may drop live records, if it has one. */
  async evictionPolicy(): Promise<string | undefined> {
    const info = await this.#connection.info('memory');
    const policy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1];
    return policy === 'noeviction' || /^maxmemory:0\s/m.test(info) ? undefined : policy;
  }

  async #run<T>(step: Step, { rule, key, fingerprint, owner }: Lease, ...more: Argument[]): Promise<T> {
    const args = [
      step,
      fingerprint,
      owner,
      Math.ceil(rule.leaseMs),
      Math.ceil(rule.ttlMs),
      rule.allowsTakeover ? 1 : 0,
      ...more,
    ];
    return (await this.#connection.run<T>(RECORD, [this.#connection.keys.of(rule.scope, key)], args)).value;
  }
}
