import {
  type ClaimRefusal,
  type KeyTransaction,
  type Lease,
  StoreUnavailableError,
  type TransactionalStore,
} from '@muruna/core';
import { exchangeOf } from '../request/exchange.ts';
import { HeldTransaction } from './held-transaction.ts';
import type { Grant, KeyOwner, Keys } from './keys.ts';

/** Keys in the handler's own database. Each is held by the transaction that the handler writes in. */
export class TransactionKeys implements Keys {
  readonly #owner: KeyOwner;
  readonly #store: TransactionalStore;
  readonly #held = new Set<HeldTransaction>();
  #isClosed = false;

  constructor(owner: KeyOwner, store: TransactionalStore) {
    this.#owner = owner;
    this.#store = store;
  }

  get held(): number {
    return this.#held.size;
  }

  async claim(lease: Lease): Promise<Grant | ClaimRefusal> {
    const claim = await this.#store.claim(lease);
    return claim.state === 'claimed' ? this.#grant(claim.transaction, true) : claim;
  }

  grantWithoutKey(): Grant {
    return this.#grant(this.#store.begin(this.#owner.rule), false);
  }

  /** Lets commits finish and rolls the rest back, so that the pool can end. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#held].map((held) => held.abandon()));
  }

  #grant(transaction: KeyTransaction, hasKey: boolean): Grant {
    // A request that was waiting gets the connection that `close` has just freed.
    if (this.#isClosed) {
      void transaction.rollBack();
      throw new StoreUnavailableError('close() was called');
    }
    return {
      state: 'claimed',
      hold: (res, run) => {
        const held = new HeldTransaction(this.#owner, res, transaction, hasKey, () => this.#held.delete(held));
        this.#held.add(held);
        exchangeOf(res).countingWrites(run);
      },
      giveBack: () => void transaction.rollBack(),
    };
  }
}
