import {
  type AttemptContext,
  type CallTarget,
  keyDigest,
  type Policy,
  type RunOptions,
  type Runtime,
  type WorkContext,
  watchWorkForWrites,
} from '@muruna/core';
import type { Connection, TransactionSettings } from './connection.ts';
import { Connections } from './connections.ts';
import { QueryError } from './errors.ts';
import { type Job, PostgresOperation } from './operation.ts';
import type { Pool, PoolClient, QueryResult } from './pg-types.ts';
import { Spare } from './spare.ts';
import { TransactionClients } from './transaction-client.ts';

export const ISOLATION_LEVELS = ['read committed', 'repeatable read', 'serializable'] as const;

export interface TransactionOptions<F = never> extends RunOptions<F> {
  /** Default: the server's. */
  isolation?: (typeof ISOLATION_LEVELS)[number] | undefined;
}

export type TransactionWork<T> = (client: PoolClient, context: WorkContext) => T | PromiseLike<T>;

/** The server's own limits are a little later than ours, so that a timeout is reported in one way. */
const SERVER_MARGIN_MS = 1000;

/** The statement cannot run inside a transaction, as with `vacuum` or a procedure that commits. */
const NEEDS_NO_TRANSACTION = new Set(['25001', '2D000']);

/** Perhaps only a semicolon in a string, but a transaction suits either. */
const SEVERAL_STATEMENTS = /;\s*\S/;

const MAX_VALUES_COMPARED = 20;
const MAX_VALUE_COMPARED = 200;

export function transactionSettings(attempt: AttemptContext, modes = ''): TransactionSettings {
  const limitMs = attempt.call.settings.timeoutMs + SERVER_MARGIN_MS;
  return { modes, statementMs: limitMs, idleMs: limitMs };
}

/** Each statement has a breaker of its own, and so has each set of values that fails. Both can hold secrets. */
function targetOfStatement(text: string, values: readonly unknown[] = []): CallTarget {
  const endpoint = `query ${keyDigest(text)}`;
  const plain = values
    .slice(0, MAX_VALUES_COMPARED)
    .map((value) => (typeof value === 'object' ? '' : String(value).slice(0, MAX_VALUE_COMPARED)));
  return { endpoint, item: values.length === 0 ? undefined : keyDigest(`${endpoint} ${plain}`), isNamed: false };
}

/** A pg pool under a policy. */
export class Database {
  readonly connections: Connections;
  readonly policy: Policy<'policy'>;
  readonly runtime: Runtime;
  #spare: Spare | undefined;

  constructor(policy: Policy<'policy'>, pool: Pool, runtime: Runtime) {
    this.policy = policy;
    this.connections = Connections.of(pool, policy, runtime);
    this.runtime = runtime;
    watchWorkForWrites();
  }

  execute<T>(job: Job<T>, options: RunOptions<T>): Promise<T> {
    return this.policy.execute(new PostgresOperation(this, job, options));
  }

  /** Runs one statement on a connection outside the pool, and outside the policy. */
  aside(text: string, values: readonly unknown[]): Promise<QueryResult> {
    this.#spare ??= new Spare(this);
    return this.#spare.query(text, values);
  }

  query<F>(text: string, values: readonly unknown[] | undefined, options: RunOptions<F>): Promise<QueryResult | F> {
    const isRead = options.access === 'read';
    const run = async (connection: Connection, attempt: AttemptContext): Promise<QueryResult> => {
      const result = await send(connection, transactionSettings(attempt), text, values, isRead);
      connection.release();
      return result;
    };
    const job = { target: targetOfStatement(text, values), runsUserCode: false, isHedgeable: isRead, run };
    return this.execute<QueryResult | F>(job, options);
  }

  transaction<T, F>(work: TransactionWork<T>, options: TransactionOptions<F>): Promise<T | F> {
    const { isolation, access } = options;
    const modes = `${isolation ? `isolation level ${isolation}` : ''} ${access === 'read' ? 'read only' : ''}`;
    const job: Job<T> = {
      target: { endpoint: `transaction ${keyDigest(String(work))}`, item: undefined, isNamed: false },
      runsUserCode: true,
      isHedgeable: false,
      run: async (connection, attempt, progress) => {
        await connection.begin(transactionSettings(attempt, modes));
        const connected = Promise.resolve(connection);
        const clients = new TransactionClients(this, () => connected);
        progress.hasRunUserCode = true;
        let value: T;
        let spoiltBy: Error | undefined;
        try {
          value = await work(clients.newClient(), { attempt: attempt.record.number, signal: attempt.signal });
        } finally {
          spoiltBy = clients.close();
        }
        if (spoiltBy) throw spoiltBy;
        await connection.commit();
        connection.release();
        return value;
      },
    };
    return this.execute<T | F>(job, options);
  }
}

/**
 * A lone statement commits by itself, even if it reaches a frozen server long after its timeout. In a transaction, it
 * commits only when told to. A read needs only the server's time limit.
 */
async function send(
  connection: Connection,
  settings: TransactionSettings,
  text: string,
  values: readonly unknown[] | undefined,
  isRead: boolean,
): Promise<QueryResult> {
  try {
    if (isRead && (values?.length || !SEVERAL_STATEMENTS.test(text)))
      return await connection.read(text, values, settings.statementMs);
    await connection.begin(settings);
    const result = await connection.query(text, values);
    await connection.commit();
    return result;
  } catch (error) {
    if (!(error instanceof QueryError && NEEDS_NO_TRANSACTION.has(error.code))) throw error;
    await connection.query('rollback');
    connection.mayHaveCommitted = true;
    return connection.query(text, values);
  }
}
