import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  type IdempotencyOutcome,
  type KeyTransaction,
  OUTAGE_HEADER,
  StoreUnavailableError,
  type Write,
  type Writes,
} from '@muruna/core';
import type { Response } from 'express';
import { type Problem, REDUCED_CAPACITY, sendProblem, setRetryAfter } from '../errors/problem.ts';
import { type Exchange, exchangeOf } from '../request/exchange.ts';
import { isFailure } from './final-failure.ts';
import { HeldReply, MAX_HELD_MIB } from './held-reply.ts';
import { KeyFate, withFinalAdvice } from './key-fate.ts';
import type { KeyOwner } from './keys.ts';
import { encodeReply, FAILED_AFTER_WRITE, type StoredReply } from './stored-reply.ts';
import { UNFINISHED_AFTER_MS, watchReply } from './watch-reply.ts';

const ROLLED_BACK: Problem = {
  status: 500,
  code: 'COMMIT_FAILED',
  detail: 'The request could not be completed, and its transaction was rolled back.',
};

const UNCONFIRMED: Problem = {
  status: 503,
  type: REDUCED_CAPACITY,
  code: 'COMMIT_UNCONFIRMED',
  detail: 'The request may or may not have been done. With the same Idempotency-Key, it is safe to send again.',
};

const LATE_WRITE = "its request's transaction has been rolled back. To send it anyway, use detached()";

const heldByResponse = new WeakMap<Response, HeldTransaction>();

/** A new client of the transaction that this request holds, if it holds one. */
export function transactionClientOf(res: Response): unknown {
  return heldByResponse.get(res)?.newClient();
}

/** The handler threw, so this request's transaction rolls back whatever the reply is. */
export function failTransactionOf(res: Response, error?: unknown): void {
  exchangeOf(res).noteThrow(error);
}

/** One request's transaction and its reply. A reply that reports success is sent only after the commit. */
export class HeldTransaction {
  readonly #owner: KeyOwner;
  readonly #exchange: Exchange;
  readonly #transaction: KeyTransaction;
  readonly #hasKey: boolean;
  readonly #onEnd: () => void;
  readonly #fate: KeyFate;
  readonly #reply: HeldReply;
  /** The handler's writes outside the transaction, for as long as they can make a failure final. */
  #writes: Writes | undefined;
  #finalBy: Write | undefined;
  #isUsed = false;
  #ending: Promise<void> | undefined;
  #stopWaiting: (() => void) | undefined;

  constructor(owner: KeyOwner, res: Response, transaction: KeyTransaction, hasKey: boolean, onEnd: () => void) {
    this.#transaction = transaction;
    this.#owner = owner;
    this.#exchange = exchangeOf(res);
    this.#hasKey = hasKey;
    this.#onEnd = onEnd;
    this.#fate = new KeyFate(owner, res, (status) => this.#hasFailed(status) && this.#finalWrite() === undefined);
    this.#reply = new HeldReply(res, () => {
      this.#noteError(
        new Error(
          `With idempotency({ store }), a response is held in memory until the commit, so it cannot be over ${MAX_HELD_MIB} MiB. The request was rolled back.`,
        ),
      );
      void this.abandon();
    });
    if (hasKey && owner.options.rerun !== 'failed') {
      this.#writes = this.#fate.writes;
      this.#writes.mark = () => transaction.mark();
    }
    heldByResponse.set(res, this);
    watchReply(owner, res, this.#fate, (reply, hasEnded) => {
      void (hasEnded ? this.#end(() => this.#finish(reply)) : this.abandon());
    });
  }

  newClient(): unknown {
    if (!this.#isUsed) this.#exchange.followHandler().forgetRecoveredThrow();
    this.#isUsed = true;
    return this.#transaction.newClient();
  }

  /** Rolls back and cuts the connection, unless the reply has ended. */
  abandon(): Promise<void> {
    this.#stopWaiting?.();
    return this.#end(async () => {
      this.#reply.drop();
      await this.#rollBack();
    });
  }

  #hasFailed(status: number): boolean {
    return this.#exchange.hasThrown || status >= 500;
  }

  /** The write that makes a failure final. Once a caller may have been told so, it stays final. */
  #finalWrite(): Write | undefined {
    this.#finalBy ??= this.#writes?.unrepeatable;
    return this.#fate.isReleased ? undefined : this.#finalBy;
  }

  /** Writes that come later are not the handler's. */
  #stopCounting(): void {
    this.#finalWrite();
    this.#writes = this.#fate.writes.mark = undefined;
  }

  /** A handler that runs on must not start outside work. One that has started some may be undoing it. */
  #banLateWrites(): void {
    const exchange = this.#exchange;
    if (exchange.hasEnded || this.#fate.writes.mayHaveApplied) return;
    let reason: string | undefined = LATE_WRITE;
    exchange.writes.ban(() => reason);
    exchange.onceEnded(this.#owner.runtime.clock, UNFINISHED_AFTER_MS, () => {
      reason = undefined;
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
    const { isReleased } = this.#fate;
    if (this.#hasFailed(reply.status) || (isReleased && isFailure(reply.status))) return this.#fail();
    const isFreed = isReleased || this.#fate.isFreedByMark;
    this.#stopCounting();
    try {
      await this.#transaction.commit(isFreed ? undefined : encodeReply(reply), isFailure(reply.status));
    } catch (error) {
      return this.#reportFailedCommit(error);
    }
    if (isFreed) this.#report('released');
    else if (reply.lost === 'oversized') this.#report('oversized');
    this.#reply.send();
  }

  /** A timeout can answer while the handler runs on. Its response is sent at once, and the key is kept for up to `leaseMs`. */
  async #fail(): Promise<void> {
    const { runtime, rule } = this.#owner;
    this.#transaction.close();
    const ended = new Promise<void>((resolve) => {
      this.#stopWaiting = resolve;
      this.#exchange.onceEnded(runtime.clock, rule.leaseMs, resolve);
    });
    await Promise.race([ended, nextTurn()]);
    if (this.#hasKey && !this.#exchange.hasEnded) {
      this.#banLateWrites();
      this.#reply.send();
      await ended;
      return this.#rollBack();
    }
    await this.#rollBack();
    this.#reply.send();
  }

  async #rollBack(freedOutcome: IdempotencyOutcome = 'released'): Promise<void> {
    const { runtime } = this.#owner;
    const { writes } = this.#fate;
    const wasCounting = this.#writes !== undefined;
    if (!this.#transaction.mayHaveCommitted) this.#banLateWrites();
    this.#stopCounting();
    const write = this.#finalWrite();
    if (write !== undefined) {
      this.#fate.explainFinal(write, this.#transaction.howToFree);
      return this.#transaction.rollBack(FAILED_AFTER_WRITE);
    }
    if (wasCounting) {
      // The handler may still be running. Block its writes, or the retry would repeat them.
      writes.mark = () => Promise.reject(new Error('The request has failed, and its key was freed for a retry.'));
      this.#exchange.onceEnded(runtime.clock, UNFINISHED_AFTER_MS, () => this.#stopCounting());
    }
    this.#fate.release();
    this.#report(freedOutcome);
    return this.#transaction.rollBack();
  }

  async #reportFailedCommit(error: unknown): Promise<void> {
    const { res } = this.#exchange;
    const isFinal = this.#finalWrite() !== undefined && !this.#transaction.mayHaveCommitted;
    const isUnconfirmed = error instanceof StoreUnavailableError && !isFinal;
    this.#noteError(error);
    await this.#rollBack(isUnconfirmed ? 'unavailable' : 'released');
    // The retry of an unconfirmed commit learns what became of it.
    if (!isFinal) this.#fate.release();
    this.#reply.replace(() => {
      if (isUnconfirmed) res.setHeader(OUTAGE_HEADER, 'false');
      if (isUnconfirmed && this.#hasKey) setRetryAfter(res, 1000);
      const problem = isUnconfirmed ? UNCONFIRMED : ROLLED_BACK;
      sendProblem(res, { ...problem, detail: withFinalAdvice(res, problem.status, problem.detail) });
    });
  }

  #noteError(error: unknown): void {
    this.#exchange.noteError(error, this.#owner.runtime.events, "A request's transaction failed.");
  }

  #report(outcome: IdempotencyOutcome): void {
    if (this.#hasKey) this.#owner.report(outcome);
  }
}
