import { hash } from 'node:crypto';
import { inspect, promisify } from 'node:util';
import { QueryError } from 'muruna';
import pg from 'pg';
import { stdSerializers } from 'pino';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { controlled } from '../control/support.ts';
import { instance } from '../support/harness.ts';
import { startPostgres } from '../support/postgres.ts';
import { describeWith } from '../support/programs.ts';

const digest = (source) => hash('sha256', String(source), 'base64url').slice(0, 12);

describeWith('postgres')('db.query in place of pool.query', () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres();
    await server.call("create table users (email text unique); insert into users values ('secret@example.com')");
  });
  afterAll(() => server.stop());

  function open(options) {
    const { resilience, logs } = instance();
    const pool = server.pool({ max: 1 });
    return { resilience, logs, pool, db: resilience.postgres({ name: 'db', pool, timeoutMs: 20_000, ...options }) };
  }

  class Template {
    values = [1];
    get text() {
      return 'select $1::int as a';
    }
  }

  const text = 'select $1::int as a';

  test.each([
    ['text and values', { text, values: [1] }],
    ['values beside it', { text, values: [1] }, [2]],
    ['null for values', 'select 1 as a', null],
    ['a name', { text, values: [1], name: 'one' }],
    ['rowMode', { text, values: [1], rowMode: 'array' }],
    ['types', { text, values: [1], types: { getTypeParser: () => (value) => `<${value}>` } }],
    ['rows', { text: 'select generate_series(1, 5)', rows: 2 }],
    ['a getter for its text', new Template()],
  ])('takes a statement with %s', async (_what, statement, values = undefined) => {
    const { db } = open();
    const expected = await server.pool().query(statement, values);
    for (const access of ['read', 'read', 'write']) {
      expect((await db.query(statement, values, { access })).rows).toEqual(expected.rows);
    }
  });

  test('a named read that failed to prepare works once its table exists', async () => {
    const { db } = open({ retry: false });
    const read = () => db.query({ name: 'later', text: 'select from later' }, [], { access: 'read' });
    await expect(read()).rejects.toMatchObject({ code: '42P01' });
    await server.call('create table later ()');
    expect((await read()).rows).toEqual([]);
  });

  test('takes a callback', async () => {
    const query = promisify(open().db.query);
    expect([(await query('select 1 as a')).rows, (await query(text, [2])).rows]).toEqual([[{ a: 1 }], [{ a: 2 }]]);
    await expect(query('select 1 / 0')).rejects.toMatchObject({ code: '22012' });
  });

  test.each([
    [{ text: 'begin' }, 'Use transaction()'],
    [{ name: 'one' }, '{ text, values }'],
    [{ text, values: 1 }, 'must be an array'],
    [new pg.Query('select 1'), 'cursor'],
  ])('refuses what cannot work (%#)', async (statement, advice) => {
    await expect(open().db.query(statement)).rejects.toThrow(advice);
  });

  test("an error has pg's class and fields, and shows their values only to code that asks", async () => {
    const { db, pool, resilience, logs } = open();
    const duplicate = (target) => target.query('insert into users values ($1)', ['secret@example.com']);
    const plain = await duplicate(pool).catch((error) => error);
    const { name: _name, length: _length, ...fields } = plain;
    expect(fields.detail).toContain('secret');
    for (const failure of [() => duplicate(db), () => db.transaction(duplicate)]) {
      const error = await failure().catch((thrown) => thrown);
      expect([pg.DatabaseError, QueryError, Error].map((type) => error instanceof type)).toEqual([true, true, true]);
      for (const [field, value] of Object.entries(fields)) expect(error[field]).toBe(value);
      error.hint = error.detail;
      resilience.logger.error({ err: error }, 'failed');
      const shown = [error, { ...error }, stdSerializers.err(error), logs, inspect(error), error.stack];
      expect(JSON.stringify(shown)).not.toContain('secret');
    }
    expect([plain, null, 'text'].map((other) => other instanceof QueryError)).toEqual([false, false, false]);
  });

  test('a breaker can be forced by a name that says what it covers, or by the name that 0.2.0 gave it', async () => {
    const addUser = (client) => client.query('delete from users where false');
    const [anonymous] = [(client) => client.query('UPDATE users set email = null where false')];
    const [read, quoting] = ['select email from "users" where email = $1', "select 'a note from secret'"];
    const cases = [
      [`transaction addUser (delete from users) ${digest(addUser)}`, (db) => db.transaction(addUser)],
      [`transaction in like-pg.test.ts (update users) ${digest(anonymous)}`, (db) => db.transaction(anonymous)],
      [`query (select from users) ${digest(read)}`, (db) => db.query(read, ['secret'])],
      [`query ${digest(quoting)}`, (db) => db.query(quoting)],
      [`transaction ${digest(addUser)}`, (db) => db.transaction(addUser)],
      [`query ${digest(read)}`, (db) => db.query(read, ['secret'])],
    ];
    for (const [name, call] of cases) {
      const { db } = open({ endpointModes: { [name]: 'open' } });
      await expect(call(db), name).rejects.toMatchObject({ code: 'CIRCUIT_OPEN' });
      await db.query('select 1');
    }
  });

  test('the command takes such a name', async () => {
    const { resilience, run } = await controlled();
    const db = resilience.postgres({ name: 'db', pool: server.pool(), timeoutMs: 20_000 });
    const [work] = [(client) => client.query('select from public.users')];
    await db.transaction(work);
    const name = `transaction in like-pg.test.ts (select from public.users) ${digest(work)}`;
    await run('breaker open db --endpoint', name);
    await expect(db.transaction(work)).rejects.toMatchObject({ code: 'CIRCUIT_OPEN' });
    expect(await run('status')).toContain(name);
  });
});
