import { transactionOf } from 'muruna';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { blocksOf, read } from '../docs/pages.ts';
import { gate, till } from '../idempotency/till.ts';
import { startPostgres } from '../support/postgres.ts';
import { describeWith } from '../support/programs.ts';
import { eventually } from '../support/redis.ts';

const [CREATE] = blocksOf(read('docs/reference/formats.md'), 'sql');
const PARTITIONED = `${CREATE.replace('\n);', '\n) partition by hash (key);')}
  create table keys_0 partition of muruna_idempotency for values with (modulus 2, remainder 0);
  create table keys_1 partition of muruna_idempotency for values with (modulus 2, remainder 1)`;
const created = (_req, res) => res.status(201).end();

describeWith('postgres')('the table of keys', () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres();
    await server.call(`
      create role anon; create role web_visitor; create role readers; create role backup login in role readers;
      create role authenticator login noinherit in role anon, web_visitor; create role clerk login;
      alter default privileges in schema public grant all on tables to anon, web_visitor, readers, clerk;
      create table charges (id int)`);
  });
  beforeEach(() => server.call('drop table if exists muruna_idempotency'));
  afterAll(() => server.stop());

  const readersOf = async (table) =>
    (
      await server.call(`select rolname from pg_roles where rolname !~ '^pg_' and not rolsuper
        and has_table_privilege(oid, '${table}', 'select') order by 1`)
    ).map(({ rolname }) => rolname);

  test.each([
    ['that Muruna makes', 'select', 'muruna_idempotency'],
    ['that was there', CREATE, 'muruna_idempotency'],
    ['that is partitioned', PARTITIONED, 'keys_1'],
  ])('a table %s is closed to anonymous roles, and stays open to those that log in', async (_which, setUp, table) => {
    await server.call(setUp);
    const service = await till(created, { pool: server.pool() });
    expect((await service.pay()).status).toBe(201);
    expect(await readersOf(table)).toEqual(['backup', 'clerk', 'readers']);
  });

  test('a user that does not own the table is told what to revoke', async () => {
    await server.call(CREATE);
    const service = await till(created, { pool: server.pool({ user: 'clerk' }) });
    expect((await service.pay()).status).toBe(201);
    expect(JSON.stringify(service.logs)).toContain('run: revoke all on muruna_idempotency from anon');
  });

  test('a handler may take an anonymous role, as for row-level security', async () => {
    const handler = async (req, res) => {
      await transactionOf(res).query('set local role anon; insert into charges values (1)');
      created(req, res);
    };
    const service = await till(handler, { pool: server.pool() });
    expect([(await service.pay()).status, (await service.pay()).status, service.runs]).toEqual([201, 201, 1]);
  });

  test.each([
    ['public', () => {}],
    ['own', (client) => client.query('set search_path = own')],
  ])("a tenant's search_path on a pooled connection leaves the table in %s", async (schema, onConnect) => {
    await server.call('drop schema if exists tenant, own cascade; create schema tenant; create schema own');
    onTestFinished(() => server.call('drop schema tenant, own cascade'));
    const pool = server.pool({ max: 1 }).on('connect', onConnect);
    await pool.query('set search_path = tenant');
    const service = await till(created, { pool });
    expect([(await service.pay()).status, (await service.pay()).status, service.runs]).toEqual([201, 201, 1]);
    expect(await server.call("select schemaname from pg_tables where tablename = 'muruna_idempotency'")).toEqual([
      { schemaname: schema },
    ]);
    expect((await pool.query('show search_path')).rows).toEqual([{ search_path: 'tenant' }]);
  });

  test('the sweep of a partitioned table removes only expired keys', async () => {
    await server.call(`${PARTITIONED};
      insert into muruna_idempotency select 'old', n, '', '', now() + (n % 2) * interval '1 day' from generate_series(1, 200) n`);
    const service = await till(created, { pool: server.pool() });
    expect([(await service.pay()).status, (await service.pay()).status, service.runs]).toEqual([201, 201, 1]);
    const left = () =>
      server.call(
        "select expires_at > now() as live, count(*)::int from muruna_idempotency where scope = 'old' group by 1",
      );
    await eventually(async () => expect(await left()).toEqual([{ live: true, count: 100 }]));
  });

  test('where transactions are serialisable by default, different keys never conflict', async () => {
    let [arrived, together] = [0, gate()];
    const handler = async (req, res) => {
      await transactionOf(res).query('insert into charges values (1)');
      await bank.run(() => {}, { access: 'write' });
      const ours = together;
      if (++arrived % 5 === 0) {
        together = gate();
        ours.open();
      }
      await ours;
      created(req, res);
    };
    const pool = server.pool({ options: '-c default_transaction_isolation=serializable' });
    const service = await till(handler, { pool });
    const bank = service.resilience.policy({ name: 'bank' });
    for (let round = 0; round < 10; round++) {
      const replies = await Promise.all(Array.from({ length: 5 }, () => service.pay({ key: crypto.randomUUID() })));
      expect(replies.map(({ status }) => status)).toEqual(Array(5).fill(201));
    }
  });
});
