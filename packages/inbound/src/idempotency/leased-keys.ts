import type { ClaimRefusal, IdempotencyStore, Lease } from '@muruna/core';
import type { Response } from 'express';
import { exchangeOf } from '../request/exchange.ts';
import { HeldKey } from './held-key.ts';
import { KeyFate } from './key-fate.ts';
import type { Grant, KeyOwner, Keys } from './keys.ts';
import { encodeReply, type StoredReply } from './stored-reply.ts';
import { UnusedClaims } from './unused-claims.ts';
import { UNFINISHED_AFTER_MS, watchReply } from './watch-reply.ts';

/** Keys in memory or Redis. Each is held by a lease, and its reply is stored while it is sent. */
export class LeasedKeys implements Keys {
  readonly #owner: KeyOwner;
  readonly #store: IdempotencyStore;
  readonly #held = new Set<HeldKey>();
  readonly #unused: UnusedClaims;
  #isClosed = false;

  constructor(owner: KeyOwner, store: IdempotencyStore) {
    this.#owner = owner;
    this.#store = store;
    this.#unused = new UnusedClaims(store, owner.runtime.clock);
  }

  get held(): number {
    return this.#held.size;
  }

  get fullness(): number | undefined {
    return this.#store.fullness?.(this.#owner.rule);
  }

  async claim(lease: Lease): Promise<Grant | ClaimRefusal> {
    const giveBack = (): void => this.#unused.add(lease);
    const claim = await this.#store.claim(lease).catch((error: unknown) => {
      giveBack();
      throw error;
    });
    if (claim.state !== 'claimed') return claim as ClaimRefusal;
    return { state: 'claimed', hold: (res, run) => this.#hold(res, lease, run), giveBack };
  }

  /** Gives replies that are on their way to the store a last try. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([this.#unused.close(), ...[...this.#held].map((held) => held.abandon())]);
  }

  #hold(res: Response, lease: Lease, run: () => void): void {
    const owner = this.#owner;
    const held = new HeldKey(lease, this.#store, owner.runtime.clock);
    this.#held.add(held);
    const { rerun = 'never' } = owner.options;
    const fate = new KeyFate(owner, res, rerun);
    const exchange = exchangeOf(res);
    watchReply(owner, res, fate, (reply) => {
      const kept = fate.isFreedBy(reply) ? undefined : reply;
      const save = (): void => exchange.finishAfter(new Promise<void>((resolve) => this.#save(held, kept, resolve)));
      // A timeout can answer while the handler runs on, and a retry must not run beside it.
      if (kept === undefined && exchange.isAnswered) exchange.onceEnded(owner.runtime.clock, UNFINISHED_AFTER_MS, save);
      else save();
    });
    if (rerun === 'unsent') exchange.countingWrites(run);
    else run();
  }

  #save(held: HeldKey, reply: StoredReply | undefined, onSettled: () => void): void {
    const owner = this.#owner;
    if (reply === undefined) owner.report('released');
    else if (reply.lost === 'oversized') owner.report('oversized');
    this.#held.add(held);
    held.settle(reply && encodeReply(reply), (isSaved) => {
      this.#held.delete(held);
      onSettled();
      if (isSaved || reply === undefined) return;
      owner.report('unsaved');
      const message = `idempotency "${owner.options.name}" could not store a reply, so its request may have run twice. Either the store was down, or a retry took over the key.`;
      owner.runtime.events.emit('warning', { message });
    });
    if (this.#isClosed) void held.abandon();
  }
}
