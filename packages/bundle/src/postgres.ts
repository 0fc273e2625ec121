import { optionsCheck } from '@muruna/control/settings';
import {
  type CodeOptions,
  ConfigError,
  NAMED,
  POLICY_SETTINGS,
  type RunOptions,
  setting,
  type TransactionalStore,
} from '@muruna/core';
import { transactionClientOf } from '@muruna/inbound';
import {
  type AnyRow,
  controlsTransaction,
  Database,
  ISOLATION_LEVELS,
  isNative,
  type Pool,
  type PoolClient,
  PostgresIdempotencyStore,
  type QueryConfig,
  type QueryResult,
  type TransactionOptions,
  type TransactionWork,
  withCallerStack,
} from '@muruna/postgres';
import type { Response } from 'express';
import type { Parts } from './parts.ts';
import { declarePolicy, mistakeInOptions, type PolicyOptions } from './policy.ts';

// The type is written out. An inferred one would make the declarations import `pg`, which is optional.
const POOL: setting.Setting<Pool> & { isRequired: true } = setting.required(
  setting.custom<Pool>(
    'a pg pool, such as new pg.Pool({ connectionString })',
    (pool) => typeof Object(pool).totalCount === 'number',
  ),
);

const OPTIONS = {
  /** A `pg` pool. Muruna never ends it: end it in `onDrained`, or after `resilience.close()`. */
  pool: POOL as typeof POOL,
};

export interface PostgresOptions extends Omit<PolicyOptions, 'isFailure'>, CodeOptions<typeof OPTIONS> {}

type QueryCallback<Row extends AnyRow> = (error: Error | undefined, result: QueryResult<Row>) => void;

export interface Postgres {
  /** Runs one statement. Unless it is marked `access: 'read'`, it gets a transaction, so that a timeout undoes it. */
  query<Row extends AnyRow = AnyRow, F = never>(
    statement: string | QueryConfig,
    values?: readonly unknown[],
    options?: RunOptions<F>,
  ): Promise<QueryResult<Row> | F>;
  query<Row extends AnyRow = AnyRow>(statement: string | QueryConfig, callback: QueryCallback<Row>): void;
  query<Row extends AnyRow = AnyRow>(
    statement: string | QueryConfig,
    values: readonly unknown[] | undefined,
    callback: QueryCallback<Row>,
  ): void;
  /** Commits when `work` returns, and rolls back when it throws. A conflict or a deadlock runs it again. */
  transaction<T, F = never>(work: TransactionWork<T>, options?: TransactionOptions<F>): Promise<T | F>;
}

/** Conflicts between transactions are common, and a quick retry usually succeeds. */
const DEFAULT_RETRY = { attempts: 5, baseMs: 25 };

const checkOptions = optionsCheck('postgres', NAMED, POLICY_SETTINGS, OPTIONS);

const stores = new WeakMap<object, TransactionalStore>();

/** Undefined for anything that `postgres()` did not make. */
export function idempotencyStoreOf(postgres: unknown): TransactionalStore | undefined {
  return stores.get(postgres as object);
}

/** A `pg` client in the transaction that also stores this request's reply, behind `idempotency({ store })`. */
export function transactionOf(res: Response): PoolClient {
  const client = transactionClientOf(res);
  if (client !== undefined) return client as PoolClient;
  throw new ConfigError(
    'transactionOf(res) needs idempotency({ store }) before the handler. GET, HEAD, OPTIONS and TRACE requests have no transaction.',
  );
}

export function makePostgres(parts: Parts, service: string, options: PostgresOptions): Postgres {
  checkOptions(options);
  const { pool, retry = DEFAULT_RETRY, ...settings } = options;
  if (isNative(pool)) {
    throw new ConfigError(
      `postgres "${options.name}": pg-native cannot stop a statement at its timeout. Use new pg.Pool().`,
    );
  }
  const database = new Database(declarePolicy(parts, { ...settings, retry }), pool, parts.runtime);
  const refuse = (mistake: string): Promise<never> =>
    Promise.reject(new ConfigError(`postgres "${options.name}": ${mistake}`));
  const query = (...args: unknown[]): unknown => {
    const callback = typeof args.at(-1) === 'function' ? (args.pop() as (...outcome: unknown[]) => void) : undefined;
    const [first, values, given = {}] = args as [unknown, unknown, RunOptions<unknown>?];
    const statement = statementOf(first, values);
    const mistake = mistakeInQuery(statement, first) ?? mistakeInOptions('query', given);
    const result =
      mistake === undefined ? withCallerStack(options.name, query, database.query(statement, given)) : refuse(mistake);
    return callback === undefined ? result : void result.then((value) => callback(undefined, value), callback);
  };
  const postgres: Postgres = {
    query: query as Postgres['query'],
    transaction<T, F>(work: TransactionWork<T>, given: TransactionOptions<F> = {}): Promise<T | F> {
      const mistake = mistakeInOptions('transaction', given, 'isolation') ?? mistakeInTransaction(work, given);
      return mistake === undefined
        ? withCallerStack(options.name, postgres.transaction, database.transaction(work, given, postgres.transaction))
        : refuse(mistake);
    },
  };
  stores.set(postgres, new PostgresIdempotencyStore(database, service));
  return postgres;
}

/** Tagged templates give `text` through a getter, which a spread would miss. */
function statementOf(first: unknown, values: unknown): QueryConfig {
  const config = typeof first === 'string' ? { text: first } : Object(first);
  const { text, name } = config;
  return { ...config, text, name, values: values ?? config.values ?? undefined, callback: undefined };
}

function mistakeInQuery({ text, values }: QueryConfig, first: unknown): string | undefined {
  if (typeof Object(first).submit === 'function')
    return 'query() cannot run a cursor or a stream. Give it to the client of transaction().';
  if (typeof text !== 'string') return 'query() takes a statement as text, or as { text, values }.';
  if (values !== undefined && !Array.isArray(values)) return "query()'s values must be an array. Options come third.";
  return controlsTransaction(text)
    ? 'query() cannot begin or end a transaction, since each call may use another connection. Use transaction().'
    : undefined;
}

function mistakeInTransaction(work: unknown, { isolation }: TransactionOptions<unknown>): string | undefined {
  if (typeof work !== 'function') return 'transaction() takes a function, such as (client) => client.query(text).';
  if (isolation === undefined || ISOLATION_LEVELS.includes(isolation)) return undefined;
  return `isolation must be one of: ${ISOLATION_LEVELS.join(', ')}.`;
}
