import { CallError, type KeyTransaction, repeat, StoreUnavailableError, systemClock } from '@muruna/core';
import type { Connection } from './connection.ts';
import type { Database } from './database.ts';
import { isConflict } from './errors.ts';
import { BEFORE_HANDLER, type KeyRows } from './key-rows.ts';
import type { PoolClient } from './pg-types.ts';
import { TransactionClients } from './transaction-client.ts';

/** Turns a temporary error into `StoreUnavailableError`, so that the caller is told to retry. */
export function asStoreError(error: unknown): unknown {
  return error instanceof CallError || isConflict(error) ? new StoreUnavailableError((error as Error).message) : error;
}

export interface TransactionSource {
  readonly leaseMs: number;
  /** Set for a request with a key, whose transaction has begun. */
  readonly rows?: KeyRows;
  /** Gives the transaction's connection. It is called at most once. */
  connect(): Promise<Connection>;
  onMarkFailed?(error: unknown): void;
  onEnd(): void;
}

/** The transaction of one request, from its claim or its first statement to its reply. */
export class RequestTransaction implements KeyTransaction {
  mayHaveCommitted = false;
  readonly #database: Database;
  readonly #source: TransactionSource;
  readonly #clients: TransactionClients;
  #connection: Promise<Connection> | undefined;
  #stopRenewing: (() => void) | undefined;
  #marking: Promise<void> | undefined;
  /** Why the handler's writes must not be committed, though no statement failed. */
  #spoiltBy: Error | undefined;

  constructor(database: Database, source: TransactionSource) {
    this.#database = database;
    this.#source = source;
    this.#clients = new TransactionClients(database, () => this.#connect());
    if (source.rows !== undefined) void this.#connect();
  }

  get howToFree(): string | undefined {
    return this.#source.rows?.howToFree;
  }

  newClient(): PoolClient {
    return this.#clients.newClient();
  }

  close(): void {
    this.#spoiltBy ??= this.#clients.close();
  }

  mark(): Promise<void> {
    this.#marking ??= this.#mark().catch((error: unknown) => {
      this.#marking = undefined;
      throw error;
    });
    return this.#marking;
  }

  async commit(reply: Buffer | undefined, isRefusal: boolean): Promise<void> {
    this.close();
    const connection = await this.#connection?.catch((error: unknown) =>
      isRefusal ? undefined : Promise.reject(error),
    );
    try {
      if (connection !== undefined) {
        // As when a handler catches a duplicate row and answers 409.
        const isUndone = isRefusal && (this.#spoiltBy !== undefined || (await connection.hasFailed()));
        if (this.#spoiltBy && !isUndone) throw this.#spoiltBy;
        await this.#commit(connection, reply, isUndone);
      }
    } catch (error) {
      this.mayHaveCommitted = connection?.mayHaveCommitted ?? false;
      throw asStoreError(error);
    }
    if (reply === undefined) await this.rollBack();
    else this.#end();
  }

  async rollBack(finalReply?: Buffer): Promise<void> {
    this.close();
    const { rows } = this.#source;
    const connection = await this.#connection?.catch(() => undefined);
    try {
      if (finalReply !== undefined && connection !== undefined) {
        await this.#commit(connection, finalReply, true).catch(async () => {
          await connection.rollBack();
          await rows?.saveApart(finalReply);
        });
      } else if (rows?.mayBeMarked) {
        await this.#marking?.catch(() => undefined);
        await rows.unmark(connection);
      } else await connection?.rollBack();
    } catch (error) {
      const risk = finalReply
        ? 'its final failure could not be stored in PostgreSQL'
        : 'its idempotency key could not be freed';
      this.#database.runtime.events.emit('warning', { message: `A request failed, and ${risk}.`, error });
    }
    this.#end();
  }

  #connect(): Promise<Connection> {
    this.#connection ??= this.#source.connect().then((connection) => {
      // The server ends a transaction that is idle for leaseMs. That is real time, so this uses the real clock.
      const renew = (): Promise<unknown> => connection.query('select').catch(() => undefined);
      this.#stopRenewing = repeat(systemClock, this.#source.leaseMs / 3, renew);
      return connection;
    });
    return this.#connection;
  }

  async #mark(): Promise<void> {
    const isMarked = await this.#source.rows?.mark().catch((error: unknown) => {
      this.#source.onMarkFailed?.(error);
      throw error;
    });
    if (!isMarked) throw new Error("The request's transaction has ended, so its retry may be running.");
  }

  async #commit(connection: Connection, reply: Buffer | undefined, isUndone: boolean): Promise<void> {
    const { rows } = this.#source;
    if (isUndone) await connection.query(`rollback to ${BEFORE_HANDLER}`);
    else if (this.#clients.mayHaveSetRole) await rows?.restoreRole(connection);
    await rows?.save(connection, reply);
    await connection.commit();
    connection.release();
  }

  #end(): void {
    this.#stopRenewing?.();
    this.#source.onEnd();
  }
}
