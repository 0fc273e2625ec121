import { CallError, type KeyTransaction, repeat, StoreUnavailableError, systemClock } from '@muruna/core';
import type { Connection } from './connection.ts';
import { isConflict } from './errors.ts';
import type { PoolClient } from './pg-types.ts';
import { TransactionClient } from './transaction-client.ts';

export const BEFORE_HANDLER = 'savepoint muruna_handler';

/** Errors that a retry may not meet. */
export function asStoreError(error: unknown): unknown {
  return error instanceof CallError || isConflict(error) ? new StoreUnavailableError((error as Error).message) : error;
}

interface Hooks {
  saveReply(reply: Buffer): Promise<void> | undefined;
  onEnd(): void;
}

/** The open transaction of one request, from its claim to its reply. */
export class RequestTransaction implements KeyTransaction {
  readonly client: PoolClient;
  readonly #connection: Connection;
  readonly #view: TransactionClient;
  readonly #hooks: Hooks;
  readonly #stopRenewing: () => void;

  constructor(connection: Connection, leaseMs: number, hooks: Hooks) {
    this.#connection = connection;
    this.#view = new TransactionClient(connection);
    this.client = this.#view.client;
    this.#hooks = hooks;
    // The server ends a transaction that is silent for leaseMs, in its own time.
    this.#stopRenewing = repeat(systemClock, leaseMs / 3, () => connection.query('select').catch(() => undefined));
  }

  async commit(reply: Buffer, isRefusal: boolean): Promise<void> {
    const connection = this.#connection;
    this.#close();
    try {
      // As when a handler catches a duplicate row and answers 409.
      if (isRefusal && (await connection.hasFailed())) await connection.query(`rollback to ${BEFORE_HANDLER}`);
      await this.#hooks.saveReply(reply);
      await connection.commit();
      connection.release();
    } catch (error) {
      await connection.rollBack();
      throw asStoreError(error);
    } finally {
      this.#hooks.onEnd();
    }
  }

  async rollBack(): Promise<void> {
    this.#close();
    await this.#connection.rollBack();
    this.#hooks.onEnd();
  }

  #close(): void {
    this.#view.close();
    this.#stopRenewing();
  }
}
