import { hash } from 'node:crypto';
import { ConfigError } from '@muruna/core';
import type { Database } from './database.ts';
import { QueryError } from './errors.ts';
import type { PoolClient } from './pg-types.ts';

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

/** A row if a plain `set` has changed the path on this connection. */
const READ_PATH_CHANGE = "select from pg_settings where name = 'search_path' and source = 'session'";

const READ_VERSION = `
  select obj_description(oid, 'pg_class') as version, relnamespace::regnamespace::text as schema
  from pg_class where oid = to_regclass('muruna_idempotency')`;

/**
 * Grants, on the table or its partitions, to Supabase's two roles for API callers, and default grants to everyone or to
 * a role that only \`set role\` reaches. A role that logs in may be another service's or the backup's, so it keeps its own.
 */
const READ_OPEN_GRANTS = `
  select distinct pg_has_role(relowner, 'usage')::text as is_owner,
    format('revoke all on %s from %s', class.oid::regclass, coalesce(quote_ident(rolname), 'public')) as revoke
  from pg_class class cross join aclexplode(relacl) given left join pg_roles role on role.oid = given.grantee
  where class.oid in (select relid from pg_partition_tree('muruna_idempotency') union select 'muruna_idempotency')
    and given.grantee <> relowner and rolname is distinct from current_user
    and (rolname in ('anon', 'authenticated')
      or given.grantee in (select (aclexplode(defaclacl)).grantee from pg_default_acl where defaclobjtype = 'r')
      and not exists (select from pg_roles login where login.rolcanlogin and not login.rolsuper
        and login.oid <> relowner and pg_has_role(login.oid, role.oid, 'usage')))`;

const BATCH_SIZE = 500;

/** By the primary key, because each partition numbers its rows afresh. */
const removeExpiredFrom = (table: string): string => `
  delete from ${table} where (scope, key) in (
    select scope, key from ${table} where expires_at <= now()
    order by expires_at limit ${BATCH_SIZE} for update skip locked
  )`;

const NO_PRIVILEGE = '42501';

/** Whatever the server's default. A serialisable read of the table would make handlers' transactions conflict. */
export const READ_COMMITTED = { isolation: 'read committed' } as const;

export function lockId(...names: string[]): string {
  return String(hash('sha256', JSON.stringify(['muruna', ...names]), 'buffer').readBigInt64BE());
}

/**
 * Creates the table unless it exists, and closes it to anonymous roles. Instances that race take turns. Gives its name
 * with its schema, because handlers change `search_path`, as for a tenant.
 */
export async function prepareTable(database: Database, searchPath?: string): Promise<string> {
  const { name } = database.policy;
  const prepared = await database.transaction<string | undefined, never>(async (client) => {
    if (searchPath !== undefined) await client.query("select set_config('search_path', $1, true)", [searchPath]);
    else if ((await client.query(READ_PATH_CHANGE)).rowCount === 1) return undefined;
    await client.query('select pg_advisory_xact_lock($1::bigint)', [lockId()]);
    const [table] = (await client.query(READ_VERSION)).rows;
    // Some tools drop comments when they copy a table.
    if (/^muruna \d+$/.test(table?.version) && table.version !== VERSION) {
      throw new ConfigError(
        `postgres "${name}": a newer release made muruna_idempotency (${table.version}). Upgrade Muruna.`,
      );
    }
    if (table === undefined) {
      await client.query(CREATE).catch((error: unknown) => {
        if (!(error instanceof QueryError && error.code === NO_PRIVILEGE)) throw error;
        throw new ConfigError(
          `postgres "${name}" has no permission to create the table muruna_idempotency. Run the SQL in docs/reference/formats.md.`,
        );
      });
    }
    await revokeOpenGrants(database, client);
    const { schema } = table ?? (await client.query(READ_VERSION)).rows[0];
    return `${schema}.muruna_idempotency`;
  }, READ_COMMITTED);
  // The pooled connection may still have a tenant's path. A new one has the path that the application starts with.
  return (
    prepared ?? prepareTable(database, String((await database.aside('show search_path', [])).rows[0]?.search_path))
  );
}

async function revokeOpenGrants({ policy, runtime }: Database, client: PoolClient): Promise<void> {
  for (const { is_owner: isOwner, revoke } of (await client.query(READ_OPEN_GRANTS)).rows) {
    if (isOwner === 'true') await client.query(revoke);
    const action = isOwner === 'true' ? 'Muruna ran' : "As the table's owner, run";
    const message = `postgres "${policy.name}": stored replies were open to an anonymous role. ${action}: ${revoke}`;
    runtime.events.emit('warning', { message });
  }
}

/** Removes one batch. True when more may be left. */
export function removeExpired(database: Database, table: string): Promise<boolean> {
  return database.transaction(
    async (client) => (await client.query(removeExpiredFrom(table))).rowCount === BATCH_SIZE,
    READ_COMMITTED,
  );
}
