import { ConfigError } from '@muruna/core';
import type { Connection } from './connection.ts';
import type { PoolClient, QueryResult } from './pg-types.ts';

const BEGIN = /^\s*(?:begin|start\s+transaction)\b(?:\s+(?:work|transaction))?\s*([\w\s,]*);?\s*$/i;
const END = /^\s*(?:(commit|end)|rollback|abort)(?:\s+(?:work|transaction))?\s*(?:;\s*)?$/i;

export function controlsTransaction(text: string): boolean {
  return BEGIN.test(text) || END.test(text);
}

type Callback = (error: unknown, result?: QueryResult) => void;

/**
 * What the application sees of a transaction: a pg client that cannot end it, and cannot be used once it is closed.
 * Libraries send `begin` and `commit` for transactions of their own, so those become savepoints.
 */
export class TransactionClient {
  readonly client: PoolClient;
  readonly #connection: Connection;
  #depth = 0;
  #isClosed = false;

  constructor(connection: Connection) {
    this.#connection = connection;
    const query = (...args: unknown[]): unknown => this.#query(args);
    const nothing = async (): Promise<void> => undefined;
    this.client = Object.assign(Object.create(connection.client), { query, release: nothing, end: nothing });
  }

  close(): void {
    this.#isClosed = true;
  }

  #query(args: unknown[]): unknown {
    const callback = typeof args.at(-1) === 'function' ? (args.pop() as Callback) : undefined;
    const [statement, values] = args as [{ submit?: unknown; text?: unknown }, unknown[] | undefined];
    if (typeof statement?.submit === 'function') return this.#submit(statement);
    const result = this.#run(statement, values);
    return callback === undefined ? result : void result.then((value) => callback(null, value), callback);
  }

  /** A cursor or a stream reports its own results and errors. */
  #submit(cursor: object): object {
    const connection = this.#connection;
    this.#checkOpen();
    connection
      .inTurn(() => void connection.client.query(cursor as never))
      .catch((error: unknown) => (cursor as { handleError(error: unknown): void }).handleError(error));
    return cursor;
  }

  async #run(statement: string | { text?: unknown }, values: unknown[] | undefined): Promise<QueryResult> {
    this.#checkOpen();
    const text = String(typeof statement === 'string' ? statement : statement?.text);
    return this.#connection.query(this.#asSavepoint(text) ?? statement, values);
  }

  #asSavepoint(text: string): string | undefined {
    const [begin, end] = [BEGIN.exec(text), END.exec(text)];
    if (begin?.[1]) throw new ConfigError('This client is already in a transaction, whose modes cannot be changed.');
    if (begin) return `savepoint muruna_${++this.#depth}`;
    if (!end) return undefined;
    if (this.#depth === 0) throw new ConfigError('Muruna commits this transaction. To roll it back, throw an error.');
    const savepoint = `savepoint muruna_${this.#depth--}`;
    return end[1] ? `release ${savepoint}` : `rollback to ${savepoint}`;
  }

  #checkOpen(): void {
    if (this.#connection.endedBy) throw this.#connection.endedBy;
    if (this.#isClosed)
      throw new Error('This transaction has ended. Send its statements before returning or replying.');
  }
}
