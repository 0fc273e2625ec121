import { hash } from 'node:crypto';
import { type Claim, ConfigError, type Lease } from '@muruna/core';
import type { Connection } from './connection.ts';
import type { Database } from './database.ts';
import { QueryError } from './errors.ts';

const VERSION = 'muruna 1';

/** docs/reference/formats.md gives the same SQL, and a test compares the tables that they make. */
const CREATE = `
  create table muruna_idempotency (
    scope text not null,
    key text not null,
    fingerprint text not null,
    reply bytea,
    expires_at timestamptz not null,
    primary key (scope, key)
  );
  create index on muruna_idempotency (expires_at);
  comment on table muruna_idempotency is '${VERSION}'`;

const READ_VERSION = `
  select obj_description(oid, 'pg_class') as version from pg_class where oid = to_regclass('muruna_idempotency')`;

const EXPIRY = "clock_timestamp() + $4::float8 * interval '1 millisecond'";

/** An insert would wait for another's uncommitted row, so it is made only by whoever gets the lock at once. */
const CLAIM = `
  insert into muruna_idempotency as old (scope, key, fingerprint, expires_at)
  select $1, $2, $3, ${EXPIRY} where pg_try_advisory_xact_lock($5::bigint)
  on conflict (scope, key) do update set fingerprint = excluded.fingerprint, reply = null, expires_at = excluded.expires_at
  where old.expires_at <= now()`;

/** As text, because the application may have changed how pg parses other types. */
const READ = `
  select fingerprint, encode(reply, 'base64') as reply from muruna_idempotency
  where scope = $1 and key = $2 and expires_at > now()`;

const SAVE = `
  update muruna_idempotency set reply = $3, expires_at = ${EXPIRY} where scope = $1 and key = $2 and reply is null`;

const BATCH_SIZE = 500;

const REMOVE_EXPIRED = `
  delete from muruna_idempotency where ctid = any(array(
    select ctid from muruna_idempotency where expires_at <= now() order by expires_at limit ${BATCH_SIZE} for update skip locked
  ))`;

const NO_PRIVILEGE = '42501';

function lockId(...names: string[]): string {
  return String(hash('sha256', JSON.stringify(['muruna', ...names]), 'buffer').readBigInt64BE());
}

/** Creates the table unless it exists. Instances that race take turns. */
export async function prepareTable(database: Database): Promise<void> {
  const { name } = database.policy;
  await database.transaction(
    async (client) => {
      await client.query('select pg_advisory_xact_lock($1::bigint)', [lockId()]);
      const [table] = (await client.query(READ_VERSION)).rows;
      // Some tools drop comments when they copy a table.
      if (/^muruna \d+$/.test(table?.version) && table.version !== VERSION) {
        throw new ConfigError(`postgres "${name}": a newer release made muruna_idempotency (${table.version}).`);
      }
      if (table !== undefined) return;
      await client.query(CREATE).catch((error: unknown) => {
        if (!(error instanceof QueryError && error.code === NO_PRIVILEGE)) throw error;
        throw new ConfigError(
          `postgres "${name}" may not create muruna_idempotency. Run the SQL in docs/reference/formats.md.`,
        );
      });
    },
    { isolation: 'read committed' },
  );
}

/** A claim lasts as long as the connection's transaction. */
export async function claimRow(connection: Connection, scope: string, lease: Lease): Promise<Claim> {
  const { key, fingerprint, rule } = lease;
  const { rowCount } = await connection.query(CLAIM, [scope, key, fingerprint, rule.ttlMs, lockId(scope, key)]);
  if (rowCount === 1) return { state: 'claimed' };
  const [row] = (await connection.query(READ, [scope, key])).rows;
  if (row === undefined) return { state: 'running' };
  if (row.fingerprint !== fingerprint) return { state: 'mismatch' };
  // The handler's own SQL committed the claim.
  return row.reply === null ? { state: 'abandoned' } : { state: 'done', reply: Buffer.from(row.reply, 'base64') };
}

export async function saveReply(connection: Connection, scope: string, lease: Lease, reply: Buffer): Promise<void> {
  const { rowCount } = await connection.queryUnlessFailed(SAVE, [scope, lease.key, reply, lease.rule.ttlMs]);
  if (rowCount !== 1) throw new Error("The handler's own SQL rolled its transaction back.");
}

/** Removes one batch. True when more may be left. */
export async function removeExpired(database: Database): Promise<boolean> {
  const { rowCount } = await database.query<never>(REMOVE_EXPIRED, undefined, {});
  return rowCount === BATCH_SIZE;
}
