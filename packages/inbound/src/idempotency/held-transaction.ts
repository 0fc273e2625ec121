import { type IdempotencyOutcome, type KeyTransaction, OUTAGE_HEADER, StoreUnavailableError } from '@muruna/core';
import type { Response } from 'express';
import { type Problem, REDUCED_CAPACITY, sendProblem, setRetryAfter } from '../errors/problem.ts';
import { exchangeOf } from '../request/exchange.ts';
import { isFailure } from './final-failure.ts';
import { HeldReply, MAX_HELD_MIB } from './held-reply.ts';
import { KeyFate } from './key-fate.ts';
import type { KeyOwner } from './keys.ts';
import { encodeReply, type StoredReply } from './stored-reply.ts';
import { watchReply } from './watch-reply.ts';

const ROLLED_BACK: Problem = {
  status: 500,
  code: 'COMMIT_FAILED',
  detail: 'The request could not be completed, and its changes to the database were rolled back.',
};

const UNCONFIRMED: Problem = {
  status: 503,
  type: REDUCED_CAPACITY,
  code: 'COMMIT_UNCONFIRMED',
  detail: 'The request may or may not have been done. With the same Idempotency-Key, it is safe to send again.',
};

const heldByResponse = new WeakMap<Response, HeldTransaction>();

/** The client of the transaction that this request holds, if it holds one. */
export function transactionClientOf(res: Response): unknown {
  return heldByResponse.get(res)?.client;
}

/** The handler threw, so this request's transaction rolls back whatever the reply is. */
export function failTransactionOf(res: Response, error?: unknown): void {
  exchangeOf(res).noteThrow(error);
}

/** One request's transaction and its reply, which leaves only once the transaction has ended. */
export class HeldTransaction {
  readonly client: unknown;
  readonly #owner: KeyOwner;
  readonly #res: Response;
  readonly #transaction: KeyTransaction;
  readonly #hasKey: boolean;
  readonly #onEnd: () => void;
  readonly #fate: KeyFate;
  readonly #reply: HeldReply;
  #ending: Promise<void> | undefined;

  constructor(owner: KeyOwner, res: Response, transaction: KeyTransaction, hasKey: boolean, onEnd: () => void) {
    this.client = transaction.client;
    this.#owner = owner;
    this.#res = res;
    this.#transaction = transaction;
    this.#hasKey = hasKey;
    this.#onEnd = onEnd;
    this.#fate = new KeyFate(owner, res, 'failed');
    this.#reply = new HeldReply(res, () => {
      this.#noteError(new Error(`A reply that waits for a commit cannot be over ${MAX_HELD_MIB} MiB.`));
      void this.abandon();
    });
    heldByResponse.set(res, this);
    watchReply(owner, res, this.#fate, (reply, hasEnded) => {
      void (hasEnded ? this.#end(() => this.#finish(reply)) : this.abandon());
    });
  }

  /** Rolls back and cuts the connection, unless the reply has ended. */
  abandon(): Promise<void> {
    return this.#end(async () => {
      this.#reply.drop();
      await this.#rollBack();
    });
  }

  #end(ending: () => Promise<void>): Promise<void> {
    this.#ending ??= ending()
      // Node.js throws for a head that it cannot write, and the handler is no longer there to catch it.
      .catch((error: unknown) => {
        this.#noteError(error);
        this.#reply.drop();
      })
      .finally(this.#onEnd);
    return this.#ending;
  }

  async #finish(reply: StoredReply): Promise<void> {
    if (exchangeOf(this.#res).hasThrown) this.#fate.release();
    const isFreed = this.#fate.isFreedBy(reply);
    try {
      await (isFreed ? this.#rollBack() : this.#transaction.commit(encodeReply(reply), isFailure(reply.status)));
    } catch (error) {
      return this.#reportFailedCommit(error);
    }
    if (!isFreed && reply.lost === 'oversized') this.#report('oversized');
    this.#reply.send();
  }

  #rollBack(): Promise<void> {
    this.#report('released');
    return this.#transaction.rollBack();
  }

  #reportFailedCommit(error: unknown): void {
    const res = this.#res;
    const isUnconfirmed = error instanceof StoreUnavailableError;
    this.#fate.release();
    this.#report(isUnconfirmed ? 'unavailable' : 'released');
    this.#noteError(error);
    this.#reply.replace(() => {
      if (isUnconfirmed) res.setHeader(OUTAGE_HEADER, 'false');
      if (isUnconfirmed && this.#hasKey) setRetryAfter(res, 1000);
      sendProblem(res, isUnconfirmed ? UNCONFIRMED : ROLLED_BACK);
    });
  }

  #noteError(error: unknown): void {
    exchangeOf(this.#res).noteError(error, this.#owner.runtime.events, "A request's transaction failed.");
  }

  #report(outcome: IdempotencyOutcome): void {
    if (this.#hasKey) this.#owner.report(outcome);
  }
}
