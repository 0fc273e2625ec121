import { EventEmitter } from 'node:events';
import { ConfigError } from '@muruna/core';
import type { PoolUser } from './check-out.ts';
import type { Connection, Cursor } from './connection.ts';
import { withCallerStack } from './errors.ts';
import { NestedTransactions, type Step } from './nested-transactions.ts';
import type { PoolClient, QueryResult } from './pg-types.ts';
import { type Statement, statementsOf } from './statements.ts';

const BEGIN = /^(?:begin|start transaction)(?: work| transaction)?( .+)?$/;
const END = /^(?:(commit|end)|rollback|abort)(?: work| transaction)?(?: and no chain|( and chain))?$/;
const PREPARE = /^prepare transaction \?/;

/** A quick test, so that most statements need not be parsed. */
const MAY_CONTROL = /(?:^|[;/\r\n])[^\S\r\n]*(?:begin|start|commit|end|rollback|abort|prepare)\b/i;

const isControl = (words: string): boolean => BEGIN.test(words) || END.test(words) || PREPARE.test(words);

/** The statements of a text in which one begins or ends a transaction, and none for any other text. */
function controllingStatements(text: string): Statement[] {
  const statements = MAY_CONTROL.test(text) ? statementsOf(text) : [];
  return statements.some(({ words }) => isControl(words)) ? statements : [];
}

export function controlsTransaction(text: string): boolean {
  return controllingStatements(text).length === 1;
}

function stepOf(words: string): Step {
  const [begin, end] = [BEGIN.exec(words), END.exec(words)];
  if (begin?.[1])
    throw new ConfigError(
      'This client is already in a transaction, so begin cannot set an isolation level or other mode. Use the isolation option of db.transaction().',
    );
  if (end?.[2] || PREPARE.test(words))
    throw new ConfigError(
      'Muruna commits this transaction, so "and chain" and "prepare transaction" cannot be used in it.',
    );
  if (begin) return 'begin';
  if (end) return end[1] ? 'commit' : 'rollback';
  return 'statement';
}

const ended = (): Error => new Error('This transaction has ended. Send its statements before returning or replying.');

const nothing = async (): Promise<void> => undefined;

/** Drizzle calls `connect()` for each of its transactions, if the name of its client's class has "Pool" in it. */
class PoolClientInTransaction {}

const LISTENER_METHODS = ['on', 'once', 'off', 'addListener', 'removeListener', 'removeAllListeners'] as const;

type Callback = (error: unknown, result?: QueryResult) => void;

/** What the application sees of a transaction: pg clients that cannot end it, and cannot be used once it is closed. */
export class TransactionClients {
  /** A statement may have changed the role, as applications do for row-level security. */
  mayHaveSetRole = false;
  /** The latest statement failed, so the application knows of a failure. */
  hasReportedFailure = false;
  readonly #name: string;
  readonly #connect: () => Promise<Connection>;
  readonly #prototype: object;
  readonly #nested = new NestedTransactions();
  /** Listeners stay off the pooled client, where they would get later requests' events. */
  readonly #events = new EventEmitter();
  #stopListening: (() => void) | undefined;
  #connection: Promise<Connection> | undefined;
  #isClosed = false;

  /** `connect` is called once, for the first statement. */
  constructor({ policy, connections }: PoolUser, connect: () => Promise<Connection>) {
    const { Client } = connections.pool as unknown as { Client: { prototype: object } };
    this.#name = policy.name;
    this.#connect = connect;
    this.#prototype = Object.create(Client.prototype, { constructor: { value: PoolClientInTransaction } });
  }

  /** A nested transaction holds the statements of the client that began it. */
  newClient(): PoolClient {
    const client = Object.create(this.#prototype);
    const query = (...args: unknown[]): unknown => {
      const callback = typeof args.at(-1) === 'function' ? (args.pop() as Callback) : undefined;
      const [statement, values] = args as [{ submit?: unknown; text?: unknown }, unknown[] | undefined];
      if (typeof statement?.submit === 'function') return this.#submit(client, statement as Cursor);
      const result = withCallerStack(this.#name, query, this.#query(client, statement, values));
      return callback === undefined ? result : void result.then((value) => callback(null, value), callback);
    };
    for (const name of LISTENER_METHODS) {
      client[name] = (...args: [string, () => void]): unknown => this.#events[name](...args) && client;
    }
    return Object.assign(client, { query, connect: async () => this.newClient(), release: nothing, end: nothing });
  }

  /** Gives the reason why the transaction must not be committed, if the clients know of one. */
  close(): Error | undefined {
    this.#isClosed = true;
    this.#stopListening?.();
    return this.#nested.close(ended);
  }

  #submit(client: object, cursor: Cursor): Cursor {
    if (this.#isClosed) throw ended();
    this.#nested
      .run(client, 'statement', () => this.#connected().then((connection) => void connection.submit(cursor)))
      .catch((error: unknown) => cursor.handleError(error));
    return cursor;
  }

  async #query(client: object, statement: string | { text?: unknown }, values?: unknown[]): Promise<QueryResult> {
    if (this.#isClosed) throw ended();
    const text = String(typeof statement === 'string' ? statement : statement?.text);
    this.mayHaveSetRole ||= /\bset\s+(?:\w+\s+)?role\b|\bset_config\b/i.test(text);
    const parts = controllingStatements(text);
    if (parts.length > 1) return this.#queryEach(client, parts, statement, values);
    try {
      const result = await this.#nested.run(client, stepOf(parts[0]?.words ?? ''), (replacement) =>
        this.#connected().then((connection) => connection.query(replacement ?? statement, values)),
      );
      this.hasReportedFailure = false;
      return result;
    } catch (error) {
      this.hasReportedFailure = true;
      throw error;
    }
  }

  /** Like pg, it gives a list of results for several statements. */
  async #queryEach(
    client: object,
    parts: Statement[],
    whole: string | object,
    values?: unknown[],
  ): Promise<QueryResult> {
    const results: QueryResult[] = [];
    for (const { text } of parts) {
      results.push(await this.#query(client, typeof whole === 'string' ? text : { ...whole, text }, values));
    }
    return results as unknown as QueryResult;
  }

  #connected(): Promise<Connection> {
    if (this.#connection !== undefined) return this.#connection;
    this.#connection = this.#connect();
    // Not chained, so that statements stay ahead of a commit that awaits the same promise.
    this.#connection.then(({ client }) => this.#standFor(client), nothing);
    return this.#connection;
  }

  #standFor(client: PoolClient): void {
    Object.setPrototypeOf(this.#prototype, client);
    if (this.#isClosed) return;
    const onNotice = (notice: unknown): boolean => this.#events.emit('notice', notice);
    client.on('notice', onNotice);
    this.#stopListening = () => client.off('notice', onNotice);
  }
}
