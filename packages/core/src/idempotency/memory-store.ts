import { StoreUnavailableError } from '../errors.ts';
import type { Clock } from '../time/clock.ts';
import type { Claim, IdempotencyRule, IdempotencyStore, Lease } from './store.ts';

/** The most bytes of stored responses, for each scope. */
const MAX_BYTES = 256 * 1024 * 1024;

/** Once the store is this full, the rest is kept for callers that hold less than `SMALL_SHARE` of it. */
const NEARLY_FULL = 0.9;
const SMALL_SHARE = 0.01;

interface Usage {
  keys: number;
  bytes: number;
}

function shareOf({ keys, bytes }: Usage, { maxKeys }: IdempotencyRule): number {
  return Math.max(keys / maxKeys, bytes / MAX_BYTES);
}

/** A response's size is unknown at its claim, so one caller can exceed the cap. Other callers keep their share even then. */
function countedBytes({ bytes }: Usage): number {
  return Math.min(bytes, Math.floor(MAX_BYTES * NEARLY_FULL) + 1);
}

interface Finished {
  readonly lease: Lease;
  readonly reply: Buffer;
  readonly expiresAt: number;
  next?: Finished;
}

class Records {
  readonly running = new Map<string, Lease>();
  readonly finished = new Map<string, Finished>();
  readonly total: Usage = { keys: 0, bytes: 0 };
  readonly byCaller = new Map<string, Usage>();
  /** A queue in order of expiry, since a scope has one `ttlMs`. A Map is slow to find its first entry among holes. */
  #oldest: Finished | undefined;
  #newest: Finished | undefined;

  start(lease: Lease): void {
    this.running.set(lease.key, lease);
    this.#count(lease, 1, 0);
  }

  finish(record: Finished): void {
    this.forget(record.lease.key);
    this.finished.set(record.lease.key, record);
    this.#count(record.lease, 1, record.reply.length);
    if (this.#newest !== undefined) this.#newest.next = record;
    this.#newest = record;
    this.#oldest ??= record;
  }

  forget(key: string): void {
    const holder = this.holder(key);
    if (holder !== undefined) this.#count(holder, -1, -(this.finished.get(key)?.reply.length ?? 0));
    this.finished.delete(key);
    this.running.delete(key);
  }

  dropExpired(now: number): void {
    for (; this.#oldest !== undefined && this.#oldest.expiresAt <= now; this.#oldest = this.#oldest.next) {
      const { key } = this.#oldest.lease;
      if (this.finished.get(key) === this.#oldest) this.forget(key);
    }
    if (this.#oldest === undefined) this.#newest = undefined;
  }

  msUntilExpiry(now: number): number | undefined {
    return this.#oldest && this.#oldest.expiresAt - now;
  }

  holder(key: string): Lease | undefined {
    return this.running.get(key) ?? this.finished.get(key)?.lease;
  }

  #count({ caller }: Lease, keys: number, bytes: number): void {
    const usage = this.byCaller.get(caller) ?? { keys: 0, bytes: 0 };
    const countedBefore = countedBytes(usage);
    usage.keys += keys;
    usage.bytes += bytes;
    this.total.keys += keys;
    this.total.bytes += countedBytes(usage) - countedBefore;
    if (usage.keys === 0) this.byCaller.delete(caller);
    else this.byCaller.set(caller, usage);
  }
}

/** A claim needs no lease here: it cannot outlive its owner's process. */
export class MemoryIdempotencyStore implements IdempotencyStore {
  readonly #clock: Clock;
  readonly #byScope = new Map<string, Records>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  async claim(lease: Lease): Promise<Claim> {
    const fullness = this.fullness(lease.rule);
    const records = this.#records(lease.rule);
    const holder = records.holder(lease.key);
    if (holder !== undefined) {
      if (holder.fingerprint !== lease.fingerprint) return { state: 'mismatch' };
      const reply = records.finished.get(lease.key)?.reply;
      return reply === undefined ? { state: 'running' } : { state: 'done', reply };
    }
    if (fullness >= 1) {
      throw new StoreUnavailableError(
        'memory is full of live idempotency keys. Raise maxKeys, lower ttlMs or use Redis.',
        records.msUntilExpiry(this.#clock.now()),
      );
    }
    const usage = records.byCaller.get(lease.caller);
    if (fullness >= NEARLY_FULL && usage && shareOf(usage, lease.rule) >= SMALL_SHARE) return { state: 'overShare' };
    records.start(lease);
    return { state: 'claimed' };
  }

  async renew(): Promise<void> {}

  async complete(lease: Lease, reply: Buffer): Promise<boolean> {
    const records = this.#records(lease.rule);
    if ((records.holder(lease.key) ?? lease).owner !== lease.owner) return false;
    // A small Buffer is a slice of an 8 KiB pool, all of which it would keep alive.
    const copy = Buffer.alloc(reply.length, reply);
    records.finish({ lease, reply: copy, expiresAt: this.#clock.now() + lease.rule.ttlMs });
    return true;
  }

  async release(lease: Lease): Promise<void> {
    const records = this.#records(lease.rule);
    if (records.holder(lease.key)?.owner === lease.owner) records.forget(lease.key);
  }

  fullness(rule: IdempotencyRule): number {
    const records = this.#records(rule);
    records.dropExpired(this.#clock.now());
    return Math.min(1, shareOf(records.total, rule));
  }

  #records(rule: IdempotencyRule): Records {
    const records = this.#byScope.get(rule.scope) ?? new Records();
    this.#byScope.set(rule.scope, records);
    return records;
  }
}
