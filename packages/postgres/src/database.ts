import {
  type AttemptContext,
  currentWrites,
  type Policy,
  type RunOptions,
  type Runtime,
  type WorkContext,
  watchWorkForWrites,
} from '@muruna/core';
import type { Connection, TransactionSettings } from './connection.ts';
import { Connections } from './connections.ts';
import { targetOfStatement, targetOfTransaction } from './endpoints.ts';
import { type Entry, QueryError } from './errors.ts';
import { canLimit } from './limited-read.ts';
import { type Job, PostgresOperation } from './operation.ts';
import type { Pool, PoolClient, QueryConfig, QueryResult } from './pg-types.ts';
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

const LATE_WRITE =
  'This write was not sent, because its transaction was rolled back. To send it anyway, use detached().';

export function transactionSettings(attempt: AttemptContext, modes = ''): TransactionSettings {
  const limitMs = attempt.call.settings.timeoutMs + SERVER_MARGIN_MS;
  return { modes, statementMs: limitMs, idleMs: limitMs };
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

  query<F>(statement: QueryConfig, options: RunOptions<F>): Promise<QueryResult | F> {
    const isRead = options.access === 'read';
    const run = async (connection: Connection, attempt: AttemptContext): Promise<QueryResult> => {
      const result = await send(connection, transactionSettings(attempt), statement, isRead);
      connection.release();
      return result;
    };
    const job = { target: targetOfStatement(statement), runsUserCode: false, isHedgeable: isRead, run };
    return this.execute<QueryResult | F>(job, options);
  }

  /** `entry` is the function that the application called. */
  transaction<T, F>(work: TransactionWork<T>, options: TransactionOptions<F>, entry?: Entry): Promise<T | F> {
    const { isolation, access } = options;
    const modes = `${isolation ? `isolation level ${isolation}` : ''} ${access === 'read' ? 'read only' : ''}`;
    const job: Job<T> = {
      target: targetOfTransaction(work, entry),
      runsUserCode: true,
      isHedgeable: false,
      run: async (connection, attempt, progress) => {
        await connection.begin(transactionSettings(attempt, modes));
        const connected = Promise.resolve(connection);
        const clients = new TransactionClients(this, () => connected);
        progress.hasRunUserCode = true;
        const noteWorkEnded = this.#banLateWrites(connection, clients, attempt);
        let value: T;
        let spoiltBy: Error | undefined;
        try {
          value = await work(clients.newClient(), { attempt: attempt.record.number, signal: attempt.signal });
        } finally {
          spoiltBy = clients.close();
          noteWorkEnded();
        }
        if (spoiltBy) throw spoiltBy;
        await connection.commit();
        connection.release();
        return value;
      },
    };
    return this.execute<T | F>(job, options);
  }

  /**
   * A function can outlive its transaction, as after a timeout, and must not then charge a card. Returns what to call when
   * it ends. Parallel work that it left behind is stopped for `deadlineMs` more, and no longer: a timer may serve others.
   */
  #banLateWrites(connection: Connection, clients: TransactionClients, { call }: AttemptContext): () => void {
    const { clock } = this.runtime;
    const writes = currentWrites();
    let bannedUntil = Infinity;
    writes?.ban(() => {
      if (connection.endedBy === undefined || clock.now() >= bannedUntil) return undefined;
      // A function that has written, and has then seen a statement fail, may be sending the refund.
      if (clients.hasReportedFailure && writes.mayHaveApplied) return undefined;
      // If the function throws this on, the cause still shows the breaker a lost connection.
      return new Error(LATE_WRITE, { cause: connection.endedBy });
    });
    return () => {
      bannedUntil = connection.endedBy === undefined ? -Infinity : clock.now() + call.settings.deadlineMs;
    };
  }
}

/**
 * A lone statement commits by itself, even if it reaches a frozen server long after its timeout. In a transaction, it
 * commits only when told to. A read needs only the server's time limit.
 */
async function send(
  connection: Connection,
  settings: TransactionSettings,
  statement: QueryConfig,
  isRead: boolean,
): Promise<QueryResult> {
  try {
    if (isRead && canLimit(statement)) return await connection.read(statement, settings.statementMs);
    await connection.begin(settings);
    const result = await connection.query(statement);
    await connection.commit();
    return result;
  } catch (error) {
    if (!(error instanceof QueryError && NEEDS_NO_TRANSACTION.has(error.code))) throw error;
    await connection.query('rollback');
    connection.mayHaveCommitted = true;
    return connection.query(statement);
  }
}
