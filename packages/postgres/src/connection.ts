import { type Runtime, TimeoutError, UpstreamUnreachableError } from '@muruna/core';
import { cancelAndDisconnect } from './cancel.ts';
import { connectionError, IN_FAILED_TRANSACTION, isStaleStatement, QueryError, statementError } from './errors.ts';
import { limitedRead } from './limited-read.ts';
import type { Pool, PoolClient, QueryConfig, QueryResult } from './pg-types.ts';

export interface ConnectionSource {
  readonly name: string;
  readonly pool: Pool;
  readonly runtime: Runtime;
  onAnswer?(isFirst: boolean): void;
  /** What is wrong with this connection is likely to be wrong with the idle ones. */
  onSuspect?(): void;
  /** Gives the client back to the pool, which drops it if `isBroken`. */
  checkIn(isBroken: boolean): void;
}

export interface TransactionSettings {
  /** What follows `begin`, such as `isolation level serializable`. */
  readonly modes: string;
  /** The server enforces both, so they hold even when this process is paused or cut off. */
  readonly statementMs: number;
  readonly idleMs: number;
}

/** A cursor or a row stream, which reports its own results and errors. */
export interface Cursor {
  handleError(error: unknown, wire?: unknown): void;
}

/** The server takes whole milliseconds, in 32 bits. */
function serverLimit(ms: number): number {
  return Math.min(2 ** 31 - 1, Math.ceil(ms));
}

/** Settings are local to the transaction, so none outlives it on a connection that PgBouncer shares. */
export function beginning({ modes, statementMs, idleMs }: TransactionSettings): string {
  const limit = (name: string, ms: number): string => `set local ${name} = ${serverLimit(ms)}`;
  return `begin ${modes}; ${limit('statement_timeout', statementMs)}; ${limit('idle_in_transaction_session_timeout', idleMs)}`;
}

/** One use of a pooled connection. It goes back to the pool only if it is known to be idle and in no transaction. */
export class Connection {
  readonly client: PoolClient;
  /** A commit has been sent, and has not been refused. */
  mayHaveCommitted = false;
  /** A time limit for each statement, where no attempt's timeout covers them. */
  statementLimitMs: number | undefined;
  /** The server has answered on it, in this use. Until then it has run nothing that a retry would repeat. */
  hasAnswered = false;
  readonly #source: ConnectionSource;
  /** Why no more statements can be sent. */
  #endedBy: Error | undefined;
  /** The error that has left the transaction unable to commit. */
  #failedBy: QueryError | undefined;
  #lastStatement: Promise<unknown> = Promise.resolve();
  #running: { readonly since: number; reject(error: Error): void } | undefined;
  #serverMs = 0;
  #isStale = false;

  constructor(source: ConnectionSource, client: PoolClient) {
    this.#source = source;
    this.client = client;
    client.on('error', this.#onError);
  }

  get endedBy(): Error | undefined {
    return this.#endedBy;
  }

  /** How long it has waited for the server, in all. */
  get serverMs(): number {
    return this.#serverMs + (this.#running ? this.#source.runtime.clock.now() - this.#running.since : 0);
  }

  /** Statements wait their turn here and not in pg, so that none is sent after `discard`. */
  inTurn<T>(step: () => T | Promise<T>): Promise<T> {
    const result = this.#lastStatement.then(() => (this.#endedBy ? Promise.reject(this.#endedBy) : step()));
    this.#lastStatement = result.catch(() => undefined);
    return result;
  }

  query(statement: unknown, values?: readonly unknown[]): Promise<QueryResult> {
    return this.inTurn(() => this.#send(statement, values));
  }

  /** One statement outside a transaction, which the server stops after `limitMs` even if no cancel request reaches it. */
  read(statement: QueryConfig, limitMs: number): Promise<QueryResult> {
    const start = (): Promise<QueryResult> => limitedRead(this.client, statement, serverLimit(limitMs), this.#onAnswer);
    return this.inTurn(() => this.#await(start));
  }

  submit<T extends Cursor>(cursor: T): T {
    const handleError = cursor.handleError.bind(cursor);
    cursor.handleError = (error, wire) =>
      handleError(this.#endedBy ?? statementError(this.#source.name, error as Error), wire);
    this.inTurn(() => void this.client.query(cursor as never)).catch(handleError);
    return cursor;
  }

  async begin(settings: TransactionSettings): Promise<void> {
    await this.query(beginning(settings));
  }

  /** Like `query`, but in a transaction that has failed it throws the error that made it fail. */
  queryUnlessFailed(statement: string, values?: readonly unknown[]): Promise<QueryResult> {
    return this.inTurn(() => (this.#failedBy ? Promise.reject(this.#failedBy) : this.#send(statement, values)));
  }

  /** Whether the transaction has failed, once the statements before now have ended. */
  hasFailed(): Promise<boolean> {
    return this.inTurn(() => this.#failedBy !== undefined);
  }

  commit(): Promise<void> {
    return this.inTurn(async () => {
      if (this.#failedBy) throw this.#failedBy;
      this.mayHaveCommitted = true;
      const { command } = await this.#send('commit').catch((error: unknown) => {
        if (error instanceof QueryError) this.mayHaveCommitted = false;
        throw error;
      });
      if (command === 'COMMIT') return;
      // The server answers the commit of a failed transaction with no error. A cursor's failure is seen only here.
      this.mayHaveCommitted = false;
      throw new Error(`${this.#source.name} rolled the transaction back, because one of its statements had failed.`);
    });
  }

  /** Rolls back and releases. Never rejects. */
  async rollBack(): Promise<void> {
    await this.query('rollback').then(
      () => this.release(),
      (error: Error) => this.discard(error),
    );
  }

  release(): void {
    if (this.#endedBy) return;
    this.#endedBy = new Error(`This transaction on ${this.#source.name} has ended.`);
    this.client.off('error', this.#onError);
    // Older versions of pg do not have this method.
    const status = this.client.getTransactionStatus?.() ?? 'I';
    this.#source.checkIn(status !== 'I' || this.#isStale);
  }

  /** Stops the statement on the server and closes the connection, which rolls back. */
  discard(reason: Error): void {
    if (this.#endedBy) return;
    this.#endedBy = reason;
    this.#running?.reject(reason);
    const isLost =
      reason instanceof TimeoutError ? reason.scope === 'attempt' : reason instanceof UpstreamUnreachableError;
    if (isLost && !this.hasAnswered) this.#source.onSuspect?.();
    const drop = (): void => this.#source.checkIn(true);
    cancelAndDisconnect(this.#source.pool, this.client).then(drop, drop);
  }

  readonly #onError = (error: Error): void => this.discard(connectionError(this.#source.name, error));

  readonly #onAnswer = (): void => {
    if (this.#endedBy) return;
    const isFirst = !this.hasAnswered;
    this.hasAnswered = true;
    this.#source.onAnswer?.(isFirst);
  };

  #send(statement: unknown, values?: readonly unknown[]): Promise<QueryResult> {
    return this.#await(() => this.client.query(statement as string, values as unknown[]));
  }

  async #await(start: () => Promise<QueryResult>): Promise<QueryResult> {
    const { name, runtime } = this.#source;
    const limitMs = this.statementLimitMs;
    const alarm =
      limitMs && runtime.alarms.after(limitMs, () => this.discard(new TimeoutError(name, 'attempt', limitMs)));
    try {
      const result = await new Promise<QueryResult>((resolve, reject) => {
        this.#running = { since: runtime.clock.now(), reject };
        start().then(resolve, reject);
      });
      this.#onAnswer();
      this.#failedBy = undefined;
      return result;
    } catch (thrown) {
      const error = this.#endedBy ?? statementError(name, thrown as Error);
      if (!(error instanceof QueryError)) this.discard(error);
      else if (error.code !== IN_FAILED_TRANSACTION) this.#failedBy = error;
      if (error instanceof QueryError && isStaleStatement(error)) {
        this.#isStale = true;
        this.#source.onSuspect?.();
      }
      throw error;
    } finally {
      this.#serverMs = this.serverMs;
      this.#running = undefined;
      if (alarm) runtime.alarms.clear(alarm);
    }
  }
}
