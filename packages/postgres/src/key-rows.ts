import { type ClaimRefusal, type Lease, runInRequest } from '@muruna/core';
import { beginning, type Connection, type TransactionSettings } from './connection.ts';
import type { Database } from './database.ts';
import { lockId, READ_COMMITTED } from './key-table.ts';
import type { QueryResult } from './pg-types.ts';

export const BEFORE_HANDLER = 'savepoint muruna_handler';

const MARK_SUFFIX = ':mark';

// A handler's transaction only ever inserts into the table. Where it is serialisable, a select or an update would make
// it conflict with the transactions of other keys.
const insertInto = (table: string): string =>
  `insert into ${table} as old (scope, key, fingerprint, reply, expires_at)`;
const OR_REPLACE = `on conflict (scope, key) do update
  set fingerprint = excluded.fingerprint, reply = excluded.reply, expires_at = excluded.expires_at`;
const IS_EXPIRED = 'old.expires_at <= now()';

const after = (ms: string | number): string => `clock_timestamp() + ${ms}::float8 * interval '1 millisecond'`;

/** An insert would wait for another's uncommitted row, so it is made only by whoever gets the lock at once. */
const claimIn = (table: string): string => `
  ${insertInto(table)} select $1, $2, $3, null, ${after('$4')} where pg_try_advisory_xact_lock($5::bigint)
  ${OR_REPLACE} where ${IS_EXPIRED} returning txid_current()::text as id, current_setting('role') as role`;

/** As text, because the application may have changed how pg parses other types. */
const readFrom = (table: string): string => `
  select fingerprint, encode(reply, 'base64') as reply from ${table}
  where scope = $1 and key = $2 and expires_at > now()`;

/** If the claim is gone, it inserts a row that has already expired. */
const saveIn = (table: string): string => `
  ${insertInto(table)} values ($1, $2, '', null, '-infinity') on conflict (scope, key) do update
  set reply = $3, expires_at = ${after('$4')} where old.reply is null returning length(reply)::text as size`;

const saveApartIn = (table: string): string => `
  ${insertInto(table)} values ($1, $2, $3, $4, ${after('$5')}) ${OR_REPLACE} where ${IS_EXPIRED} or old.reply is null`;

/** Several statements in one round trip cannot have parameters. */
const literal = (text: string): string => `convert_from(decode('${Buffer.from(text).toString('hex')}', 'hex'), 'utf8')`;

const committed = (statement: string): string => `begin isolation level read committed; ${statement}; commit`;

/**
 * One request's two rows. Its claim is part of the handler's transaction, and later holds the reply. Its mark is
 * committed separately, and says that an unrepeatable write may have been sent.
 */
export class KeyRows {
  /** A mark may have been written. */
  mayBeMarked = false;
  readonly #database: Database;
  readonly #table: string;
  readonly #scope: string;
  readonly #lease: Lease;
  #isMarked = false;
  #transaction = { id: '0', role: 'none' };

  constructor(database: Database, table: string, scope: string, lease: Lease) {
    this.#database = database;
    this.#table = table;
    this.#scope = scope;
    this.#lease = lease;
  }

  /** A claim lasts as long as the connection's transaction. Once it is granted, `BEFORE_HANDLER` has been set. */
  async claim(connection: Connection): Promise<ClaimRefusal | undefined> {
    const { key, fingerprint, rule } = this.#lease;
    const values = [this.#scope, key, fingerprint, rule.ttlMs, lockId(this.#scope, key)];
    const [transaction] = (await connection.query(claimIn(this.#table), values)).rows;
    if (transaction === undefined) return this.#refusalBy(connection, key);
    this.#transaction = transaction as { id: string; role: string };
    if (rule.allowsTakeover) return void (await connection.query(BEFORE_HANDLER));
    // Only an earlier run's mark can keep ours from being written.
    const trial: unknown = await connection.query(
      `${BEFORE_HANDLER}; ${this.#insertMark()}; rollback to ${BEFORE_HANDLER}`,
    );
    return (trial as QueryResult[])[1]?.rowCount === 1 ? undefined : this.#refusalBy(connection, key + MARK_SUFFIX);
  }

  /** Commits the mark on the connection that has just claimed the key, and claims it again in the next transaction. */
  async markFirst(connection: Connection, settings: TransactionSettings): Promise<ClaimRefusal | undefined> {
    const { key } = this.#lease;
    const lock = `select pg_advisory_xact_lock(${lockId(this.#scope, key)})`;
    this.mayBeMarked = true;
    // In one message, so that PgBouncer cannot give the server's connection to another client in between.
    await connection.query(`rollback; ${committed(`${lock}; ${this.#insertMark()}`)}; ${beginning(settings)}; ${lock}`);
    this.#isMarked = true;
    return this.claim(connection);
  }

  /** False if the claim was lost before the mark was committed, so that a retry may already be running. */
  async mark(): Promise<boolean> {
    if (this.#isMarked) return true;
    const isHeld = `txid_status(${this.#transaction.id}) = 'in progress'`;
    this.mayBeMarked = true;
    const results: unknown = await this.#database.aside(
      `${committed(this.#insertMark(isHeld))}; select where ${isHeld}`,
      [],
    );
    const [, inserted, , held] = results as QueryResult[];
    this.#isMarked = inserted?.rowCount === 1 && held?.rowCount === 1;
    return this.#isMarked;
  }

  /** Rolls back. The mark is removed on the same connection, where there still is one, since PgBouncer may have no other. */
  async unmark(connection?: Connection): Promise<void> {
    const { key, owner } = this.#lease;
    const remove = `delete from ${this.#table} where scope = ${literal(this.#scope)}
      and key = ${literal(key + MARK_SUFFIX)} and reply = ${literal(owner)}::bytea`;
    const isRemoved = await connection?.query(`rollback; ${committed(remove)}`).catch(() => undefined);
    await connection?.rollBack();
    if (!isRemoved) await this.#apart(remove);
  }

  /** The handler may have taken a role that cannot write to the table. */
  async restoreRole(connection: Connection): Promise<void> {
    await connection.queryUnlessFailed("select set_config('role', $1, true)", [this.#transaction.role]);
  }

  /** Without a reply, the key is free once the transaction commits. */
  async save(connection: Connection, reply: Buffer | undefined): Promise<void> {
    const { key, rule } = this.#lease;
    const values = [this.#scope, key, reply ?? Buffer.alloc(0), reply === undefined ? 0 : rule.ttlMs];
    const [row] = (await connection.queryUnlessFailed(saveIn(this.#table), values)).rows;
    if (typeof row?.size !== 'string')
      throw new Error("The handler's own SQL rolled back the request's transaction. To roll back, throw an error.");
  }

  /** For a request whose transaction is gone. Another run's reply stays. */
  saveApart(reply: Buffer): Promise<unknown> {
    const { key, fingerprint, rule } = this.#lease;
    return this.#apart(saveApartIn(this.#table), [this.#scope, key, fingerprint, reply, rule.ttlMs]);
  }

  /** The SQL with which an operator lets the key run again. */
  get howToFree(): string {
    const { key } = this.#lease;
    const scope = this.#scope.replaceAll("'", "''");
    return `delete from ${this.#table} where scope = '${scope}' and key in ('${key}', '${key + MARK_SUFFIX}')`;
  }

  #apart(text: string, values?: unknown[]): Promise<unknown> {
    return runInRequest(undefined, () =>
      this.#database.transaction((client) => client.query(text, values), READ_COMMITTED),
    );
  }

  /** A mark holds its owner in place of a reply. */
  #insertMark(condition = 'true'): string {
    const { key, fingerprint, owner, rule } = this.#lease;
    const values = [this.#scope, key + MARK_SUFFIX, fingerprint, owner].map(literal);
    return `${insertInto(this.#table)} select ${values}::bytea, ${after(rule.ttlMs)} where ${condition}
      ${OR_REPLACE} where ${IS_EXPIRED} or old.reply = excluded.reply`;
  }

  async #refusalBy(connection: Connection, key: string): Promise<ClaimRefusal> {
    const [row] = (await connection.query(readFrom(this.#table), [this.#scope, key])).rows;
    if (row === undefined) return { state: 'running' };
    if (row.fingerprint !== this.#lease.fingerprint) return { state: 'mismatch' };
    // A claim has no reply if the handler's own SQL committed it.
    if (row.reply === null || key !== this.#lease.key) return { state: 'abandoned', howToFree: this.howToFree };
    return { state: 'done', reply: Buffer.from(row.reply, 'base64') };
  }
}
