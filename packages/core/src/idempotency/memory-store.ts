import { StoreUnavailableError } from '../errors.ts';
import type { Clock } from '../time/clock.ts';
import type { Claim, IdempotencyStore, Lease } from './store.ts';

/** Of replies, for each scope. */
const MAX_BYTES = 256 * 1024 * 1024;

interface Finished {
  readonly lease: Lease;
  readonly reply: Buffer;
  readonly expiresAt: number;
  next?: Finished;
}

class Records {
  readonly running = new Map<string, Lease>();
  readonly finished = new Map<string, Finished>();
  bytes = 0;
  /** A queue in order of expiry, since a scope has one `ttlMs`. A Map is slow to find its first entry among holes. */
  #oldest: Finished | undefined;
  #newest: Finished | undefined;

  finish(record: Finished): void {
    this.forget(record.lease.key);
    this.finished.set(record.lease.key, record);
    this.bytes += record.reply.length;
    if (this.#newest !== undefined) this.#newest.next = record;
    this.#newest = record;
    this.#oldest ??= record;
  }

  forget(key: string): void {
    this.bytes -= this.finished.get(key)?.reply.length ?? 0;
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

  holder(key: string): Lease | undefined {
    return this.running.get(key) ?? this.finished.get(key)?.lease;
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
    const records = this.#records(lease);
    records.dropExpired(this.#clock.now());
    const holder = records.holder(lease.key);
    if (holder !== undefined) {
      if (holder.fingerprint !== lease.fingerprint) return { state: 'mismatch' };
      const reply = records.finished.get(lease.key)?.reply;
      return reply === undefined ? { state: 'running' } : { state: 'done', reply };
    }
    if (records.running.size + records.finished.size >= lease.rule.maxKeys || records.bytes >= MAX_BYTES) {
      throw new StoreUnavailableError(
        'memory is full of live idempotency keys. Raise maxKeys, lower ttlMs or use Redis.',
      );
    }
    records.running.set(lease.key, lease);
    return { state: 'claimed' };
  }

  async renew(): Promise<void> {}

  async complete(lease: Lease, reply: Buffer): Promise<boolean> {
    const records = this.#records(lease);
    if ((records.holder(lease.key) ?? lease).owner !== lease.owner) return false;
    // A small Buffer is a slice of an 8 KiB pool, all of which it would keep alive.
    const copy = Buffer.alloc(reply.length, reply);
    records.finish({ lease, reply: copy, expiresAt: this.#clock.now() + lease.rule.ttlMs });
    return true;
  }

  async release(lease: Lease): Promise<void> {
    const records = this.#records(lease);
    if (records.holder(lease.key)?.owner === lease.owner) records.forget(lease.key);
  }

  #records({ rule }: Lease): Records {
    const records = this.#byScope.get(rule.scope) ?? new Records();
    this.#byScope.set(rule.scope, records);
    return records;
  }
}
