// A handler's own SQL cannot end its request's transaction, or move the table of keys.
import express from 'express';
import { transactionOf } from 'muruna';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { send } from '../support/callers.ts';
import { instance, serve } from '../support/harness.ts';
import { startPostgres } from '../support/postgres.ts';
import { describeWith } from '../support/programs.ts';

const insert = (id) => `insert into charges values (${id})`;

describeWith('postgres')("a handler's own SQL", () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres();
    await server.call('create table charges (id int); create schema tenant; create table tenant.charges (id int)');
  });
  beforeEach(() => server.call('truncate charges, tenant.charges'));
  afterAll(() => server.stop());

  const ids = async (table = 'charges') =>
    (await server.call(`select id from ${table} order by 1`)).map(({ id }) => id);
  const database = () => instance().resilience.postgres({ name: 'db', pool: server.pool(), timeoutMs: 60_000 });

  async function service(statements, finish = (res) => res.sendStatus(201)) {
    const { resilience } = instance();
    const store = resilience.postgres({ name: 'db', pool: server.pool({ max: 1 }), timeoutMs: 60_000 });
    const caller = crypto.randomUUID();
    const app = express().use(
      resilience.idempotency({ name: 'pay', scope: () => caller, store }),
      async (_req, res) => {
        const client = transactionOf(res);
        for (const statement of statements) await client.query(statement);
        finish(res);
      },
    );
    const url = await serve(app);
    return async () => (await send(url, { method: 'POST', headers: { 'idempotency-key': 'k' } })).status;
  }

  test.each([
    ['comments in front', ['/* app */ BEGIN', insert(1), '-- save\nCOMMIT']],
    ["a tracer's comments", ["BEGIN /*traceparent='00'*/", insert(1), "COMMIT /*traceparent='00'*/;"]],
    ['one text', [`begin; ${insert(1)}; commit;`]],
    ['settings after its begin', ["BEGIN; SET LOCAL lock_timeout = '1s'", insert(1), 'COMMIT AND NO CHAIN']],
    ['a rollback', [insert(1), `begin; ${insert(2)}`, 'ROLLBACK /* app */']],
  ])('a transaction with %s is kept only if the handler succeeds', async (_case, statements) => {
    const fail = await service(statements, () => JSON.parse('{'));
    expect([await fail(), await ids()]).toEqual([500, []]);
    const pay = await service(statements);
    expect([await pay(), await pay(), await ids()]).toEqual([201, 201, [1]]);
  });

  test.each(['commit and chain', "prepare transaction 'a'", 'select; commit'])('%s saves nothing', async (ending) => {
    const pay = await service([insert(1), ending]);
    expect([await pay(), await ids()]).toEqual([500, []]);
  });

  test('several statements give several results, as from pg', async () => {
    const text = "begin; select '; commit', case when true then 1\nend; commit";
    const results = await database().transaction((client) => client.query({ text, rowMode: 'array' }));
    expect(results.map(({ rows }) => rows)).toEqual([[], [['; commit', 1]], []]);
  });

  test("a listener hears its own transaction's notices, and no later one's", async () => {
    const [db, heard] = [database(), []];
    const raise = (client, text) => client.query(`do $$begin raise notice '${text}'; end$$`);
    const listen = (client) => client.on('notice', ({ message }) => heard.push(message));
    await db.transaction((client) => raise(listen(client), 'first'));
    await db.transaction((client) => client.query('select').then(() => raise(listen(client), 'second')));
    await db.transaction((client) => raise(client, 'third'));
    expect(heard).toEqual(['first', 'second']);
  });

  test('query() refuses a begin that has a comment', async () => {
    await expect(async () => database().query('/* app */ begin')).rejects.toThrow('Use transaction()');
  });

  test.each(['set local', 'set'])("after %s search_path, a tenant's request commits and runs once", async (set) => {
    const pay = await service([`${set} search_path = tenant`, insert(1)]);
    expect([await pay(), await pay(), await pay(), await ids('tenant.charges')]).toEqual([201, 201, 201, [1]]);
    expect(await server.call("select from pg_tables where tablename = 'muruna_idempotency'")).toHaveLength(1);
  });
});
