import type { Claim, IdempotencyStore, Lease } from '@muruna/core';
import type { RedisConnection } from './connection.ts';
import type { Lane } from './lane.ts';
import { type Argument, Script } from './script.ts';

/**
 * A lease also runs out when it is Redis that was away. So the first retry to find one expired only gives notice,
 * and its owner is taken to have died if it has still not been heard from this much later.
 */
const NOTICE_MS = 3000;

/** Nobody can renew a claim while Redis is away, so however short `ttlMs` is, a running one is kept this long. */
const MIN_CLAIM_TTL_MS = 3_600_000;

/** A larger reply is written and read on the bulk lane. */
const MAX_SMALL_REPLY_BYTES = 16 * 1024;

/** Longer than any claim's deadline. */
const CANCELLED_MS = 120_000;

/** `cancel` is a release that also stops a claim that is still on its way. */
type Step = 'claim' | 'renew' | 'complete' | 'release' | 'cancel';

/**
 * A record is a hash: fingerprint, owner, and then either leaseEndsAt (and noticeEndsAt) or reply. All steps share
 * one script, since a step that had to load its own would be overtaken by those sent after it.
 *
 * In this stored format, another instance may take a key over from leaseEndsAt on. A claim that forbids a takeover sets
 * leaseEndsAt to the record's own expiry, and keeps the real end of its lease in renewBy.
 */
const RECORD = new Script(`
local step, fingerprint, owner, leaseMs, ttlMs = ARGV[2], ARGV[3], ARGV[4], tonumber(ARGV[5]), tonumber(ARGV[6])
local allowsTakeover = ARGV[7] == '1'
local cancelled = 'cancelled:' .. owner
local heldFingerprint, heldOwner, leaseEndsAt, renewBy, noticeEndsAt, isCancelled =
  unpack(redis.call('HMGET', KEYS[1], 'fingerprint', 'owner', 'leaseEndsAt', 'renewBy', 'noticeEndsAt', cancelled))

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
  if isCancelled then return { 'running' } end
  -- A claim that is sent again finds itself.
  if heldOwner and not (heldOwner == owner and leaseEndsAt) then
    if heldFingerprint ~= fingerprint then return { 'mismatch' } end
    if not leaseEndsAt then
      local reply = redis.call('HGET', KEYS[1], 'reply')
      if ARGV[8] and #reply > tonumber(ARGV[8]) then return { 'done' } end
      return { 'done', reply }
    end
    if now < tonumber(renewBy or leaseEndsAt) then return { 'running' } end
    if not noticeEndsAt then redis.call('HSET', KEYS[1], 'noticeEndsAt', math.ceil(now + ${NOTICE_MS})) end
    if not noticeEndsAt or now < tonumber(noticeEndsAt) then return { 'running' } end
    if renewBy or not allowsTakeover then return { 'abandoned' } end
  end
  hold()
  return { 'claimed' }
end

if step == 'cancel' then redis.call('HSET', KEYS[1], cancelled, '') end
if heldOwner and heldOwner ~= owner then return 0 end
if step == 'release' or step == 'cancel' then
  -- Redis removes the key with its last field, so only a record of cancelled claims stays.
  redis.call('HDEL', KEYS[1], 'fingerprint', 'owner', 'leaseEndsAt', 'renewBy', 'noticeEndsAt', 'reply')
  redis.call('PEXPIRE', KEYS[1], ${CANCELLED_MS})
elseif step == 'complete' then
  write('reply', ARGV[8], ttlMs)
  redis.call('HDEL', KEYS[1], 'leaseEndsAt')
elseif leaseEndsAt or not (heldOwner or isCancelled) then
  -- A renewal also puts back a claim that Redis lost in a restart.
  hold()
end
return 1
`);

const MEMORY_INFO = new Script(
  `local info = redis.pcall('INFO', 'memory') return type(info) == 'string' and info or ''`,
);

export class RedisIdempotencyStore implements IdempotencyStore {
  readonly #connection: RedisConnection;
  /** Leases with a step that Redis may have run, or may yet run, though no answer came. */
  readonly #inDoubt = new WeakSet<Lease>();
  readonly #neverSent = new WeakSet<Lease>();

  constructor(connection: RedisConnection) {
    this.#connection = connection;
  }

  async claim(lease: Lease): Promise<Claim> {
    const { claims, bulk } = this.#connection.idempotencyLanes();
    const ask = async (lane: Lane, ...maxReplyBytes: number[]): Promise<Claim> => {
      const [state, reply] = await this.#run<[Buffer, Buffer?]>(lane, 'claim', lease, ...maxReplyBytes);
      return { state: state.toString(), reply } as Claim;
    };
    try {
      const claim = await ask(claims, MAX_SMALL_REPLY_BYTES);
      return claim.state === 'done' && claim.reply === undefined ? await ask(bulk) : claim;
    } catch (error) {
      if (!this.#inDoubt.has(lease)) this.#neverSent.add(lease);
      throw error;
    }
  }

  async renew(lease: Lease): Promise<void> {
    await this.#run(this.#connection.idempotencyLanes().claims, 'renew', lease);
  }

  async complete(lease: Lease, reply: Buffer): Promise<boolean> {
    const { claims, bulk } = this.#connection.idempotencyLanes();
    return (await this.#run(reply.length > MAX_SMALL_REPLY_BYTES ? bulk : claims, 'complete', lease, reply)) === 1;
  }

  async release(lease: Lease): Promise<void> {
    if (this.#neverSent.has(lease)) return;
    await this.#run(this.#connection.idempotencyLanes().claims, this.#inDoubt.has(lease) ? 'cancel' : 'release', lease);
  }

  /** Connects, and gives the eviction policy under which Redis may drop live records, if it has one. */
  async evictionPolicy(): Promise<string | undefined> {
    const { claims } = this.#connection.idempotencyLanes();
    const info = await claims.run<Buffer>(MEMORY_INFO, [`${this.#connection.keys.prefix}probe:{a}`], []).then(
      ({ value }) => value.toString(),
      () => '',
    );
    const policy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1];
    return policy === 'noeviction' || /^maxmemory:0\s/m.test(info) ? undefined : policy;
  }

  async #run<T>(lane: Lane, step: Step, lease: Lease, ...more: Argument[]): Promise<T> {
    const { rule, key, fingerprint, owner } = lease;
    const times = [Math.ceil(rule.leaseMs), Math.ceil(rule.ttlMs)];
    const args = [step, fingerprint, owner, ...times, rule.allowsTakeover ? 1 : 0, ...more];
    const keys = [this.#connection.keys.of(rule.scope, key)];
    return (await lane.run<T>(RECORD, keys, args, () => this.#inDoubt.add(lease))).value;
  }
}
