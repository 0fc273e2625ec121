import { inspect } from 'node:util';
import express from 'express';
import { QueryError } from 'muruna';
import pg from 'pg';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { gate } from '../idempotency/till.ts';
import { makeCertificates } from '../support/certificates.ts';
import { fakeUpstream, instance, nextEvent, serve } from '../support/harness.ts';
import { linkThatLosesACommit, startPgBouncer, startPostgres } from '../support/postgres.ts';
import { freePort } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { eventually } from '../support/redis.ts';

const READ = { access: 'read' };
const INSERT = 'insert into orders values ($1)';

describeWith(
  'postgres',
  'pgbouncer',
  'openssl',
)('postgres()', () => {
  let [server, bouncer, tls] = [];
  beforeAll(async () => {
    tls = makeCertificates();
    server = await startPostgres(tls.server);
    bouncer = await startPgBouncer(server);
    await server.call('create table orders (id int primary key, total int default 0)');
  });
  beforeEach(() => server.call('delete from orders'));
  afterAll(() => server.stop());

  /** On the manual clock, so that nothing times out until the test says so. */
  function open({ pool = server.pool(), ...options } = {}) {
    const { resilience, clock, logs } = instance();
    const db = resilience.postgres({ name: 'db', pool, timeoutMs: 60_000, retry: { baseMs: 0 }, ...options });
    resilience.on('retry', () => setImmediate(() => clock.advance(0)));
    const outcomes = [];
    resilience.on('attempt', ({ outcome }) => outcomes.push(outcome));
    const timeOut = async (call) => (await Promise.all([call.catch((error) => error), clock.advance(60_000)]))[0];
    return { db, pool, resilience, logs, outcomes, timeOut };
  }
  const ids = async () => (await server.call('select id from orders order by id')).map(({ id }) => id);
  const untilSessions = (where, count) =>
    eventually(async () =>
      expect(await server.call(`select from pg_stat_activity where ${where}`)).toHaveLength(count),
    );
  const untilSleeping = (count) => untilSessions("wait_event = 'PgSleep'", count);

  test('runs statements and transactions, and gives each connection back', async () => {
    const { db, pool } = open({ pool: server.pool({ max: 1 }) });
    await db.query(INSERT, [1]);
    expect(await db.transaction(async (client) => (await client.query(INSERT, [2])).rowCount)).toBe(1);
    const failing = db.transaction(async (client) => {
      await client.query(INSERT, [3]);
      throw new RangeError('no stock');
    });
    await expect(failing).rejects.toThrow(RangeError);
    await db.query('vacuum orders');
    expect((await db.query('select id from orders order by id', [], READ)).rows).toEqual([{ id: 1 }, { id: 2 }]);
    expect(pool.idleCount).toBe(1);
  });

  describe.each([
    ['directly', () => server.pool({ max: 1 })],
    // Without `host`, older versions of pg check the certificate against "localhost".
    ['over TLS', () => server.pool({ max: 1, ssl: { ca: tls.ca, host: '127.0.0.1' } })],
    ['over a Unix socket', () => server.pool({ max: 1, host: server.socketFolder })],
    ['through PgBouncer', () => bouncer.pool({ max: 1 })],
  ])('%s', (_name, makePool) => {
    test.each([
      ['a read', (db) => db.query('select pg_sleep(50)', [], READ)],
      ['a write', (db) => db.query('insert into orders select 1 from pg_sleep(50)')],
      [
        'a transaction',
        (db) => db.transaction((client) => client.query('insert into orders values (1); select pg_sleep(50)')),
      ],
    ])('a timeout stops %s on the server', async (_what, call) => {
      const { db, pool, outcomes, timeOut } = open({ pool: makePool() });
      const running = call(db);
      await untilSleeping(1);
      expect(await timeOut(running)).toMatchObject({ code: 'TIMEOUT', mayHaveApplied: false, attempts: 1 });
      await untilSleeping(0);
      expect([await ids(), outcomes]).toEqual([[], ['failure']]);
      await db.query('select 1');
      await db.query('select 1', [], READ);
      expect((await pool.query('show statement_timeout')).rows).toEqual([{ statement_timeout: '0' }]);
    });
  });

  test('a transaction that times out in its own code never commits, and is not held against the server', async () => {
    const { db, outcomes, timeOut } = open();
    const [begun, held, late] = [gate(), gate(), gate()];
    const running = db.transaction(async (client) => {
      await client.query(INSERT, [1]);
      begun.open();
      await held;
      late.open(await client.query(INSERT, [2]).catch((error) => error.code));
    });
    await begun;
    expect(await timeOut(running)).toMatchObject({ code: 'TIMEOUT' });
    await untilSessions("state = 'idle in transaction'", 0);
    held.open();
    expect([await late, await ids(), outcomes]).toEqual(['TIMEOUT', [], ['neutral']]);
  });

  test("writes that time out waiting for the pool are never sent, and do not pile up in the pool's queue", async () => {
    const { db, pool, timeOut } = open({ pool: server.pool({ max: 1 }), deadlineMs: 60_000 });
    const taken = await pool.connect();
    for (let id = 0; id < 20; id++) expect(await timeOut(db.query(INSERT, [id]))).toMatchObject({ code: 'TIMEOUT' });
    expect(pool.waitingCount).toBe(1);
    taken.release();
    await db.query(INSERT, [99]);
    expect(await ids()).toEqual([99]);
  });

  test('a write that times out at a frozen server does not apply when it wakes', async () => {
    const { db, pool, timeOut } = open({ deadlineMs: 60_000 });
    const [begun, held] = [gate(), gate()];
    const midway = db.transaction(async (client) => {
      begun.open();
      await held;
      await client.query(INSERT, [1]);
    });
    await begun;
    await db.query('select 1');
    const thaw = await server.freeze();
    held.open();
    const single = db.query(INSERT, [2]);
    await new Promise(setImmediate);

    const results = await timeOut(Promise.allSettled([midway, single]));
    expect(results).toMatchObject(Array(2).fill({ reason: { code: 'TIMEOUT', mayHaveApplied: false } }));
    await eventually(() => expect(pool.totalCount).toBe(0));
    thaw();
    await untilSessions("backend_type = 'client backend' and xact_start is not null", 1);
    expect(await ids()).toEqual([]);
  });

  test.each([
    ['23505', 'insert into orders values ($1), ($1)', [1]],
    ['22P02', INSERT, ['card-4242']],
    ['22021', 'select $1::text', ['card-4242\0']],
    ['42601', "select 1 'card-4242' 'x'", []],
    ['42P01', 'select $1::regclass', ['card-4242']],
    ['42704', 'select current_setting($1)', ['card-4242']],
    ['42P01', 'select nextval($1::text)', ['card-4242']],
    ['08P01', 'select $1::int, $2::text', ['card-4242']],
    ['23514', "do $$ begin raise 'card-4242' using errcode = '23514'; end $$", []],
  ])('SQLSTATE %s is an answer: no retry, fallback or breaker, and no value shown', async (code, text, values) => {
    const { db, pool, resilience, logs, outcomes } = open({ breaker: { consecutiveFailures: 1 } });
    const error = await db.query(text, values, { fallback: 'none' }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(QueryError);
    expect([error.code, error.original.code, pool.idleCount]).toEqual([code, code, 1]);

    const app = express().use(resilience.middleware());
    app.get('/', () => db.query(text, values)).use(resilience.errorHandler());
    const page = await (await fetch(await serve(app))).text();
    await eventually(() => expect(JSON.stringify(logs)).toContain(code));
    expect(inspect([error, logs, page], { depth: 9 })).not.toContain('card-4242');
    expect(outcomes).toEqual(['success', 'success']);
  });

  test('a server that is down opens the breaker and gets the fallback, and its address is not shown', async () => {
    const port = await freePort();
    const pool = server.pool({ connectionString: `postgres://ada:hunter2@127.0.0.1:${port}/shop` });
    const { db, logs } = open({ pool, breaker: { consecutiveFailures: 3 } });
    const error = await db.query(INSERT, [1]).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'UPSTREAM_UNREACHABLE', attempts: 3, mayHaveApplied: false });
    await expect(db.query('select 2')).rejects.toMatchObject({ code: 'CIRCUIT_OPEN' });
    expect(await db.query('select 3', [], { fallback: 'none' })).toBe('none');
    expect(inspect([error, logs], { depth: 9 })).not.toMatch(new RegExp(`hunter2|:${port}`));
  });

  test('a statement that the server cannot run opens only its own breaker', async () => {
    const { db } = open({ breaker: { consecutiveFailures: 3 } });
    const codes = [];
    const diskFull = "do $$ begin raise using errcode = '53100'; end $$";
    while (codes.length < 4) codes.push(await db.query(diskFull).catch(({ code }) => code));
    expect(codes).toEqual([...Array(3).fill('UPSTREAM_STATUS'), 'CIRCUIT_OPEN']);
    await db.query(INSERT, [1]);
  });

  test('a deadlock runs the whole transaction again', async () => {
    const { db } = open();
    await server.call('insert into orders values (1), (2)');
    const locked = [gate(), gate()];
    const add = (first) =>
      db.transaction(async (client, { attempt }) => {
        await client.query('update orders set total = total + 1 where id = $1', [first + 1]);
        locked[first].open();
        await locked[1 - first];
        await client.query('update orders set total = total + 1 where id = $1', [2 - first]);
        return attempt;
      });
    expect(Math.max(...(await Promise.all([add(0), add(1)])))).toBeGreaterThan(1);
    expect(await server.call('select total from orders')).toEqual([{ total: 2 }, { total: 2 }]);
  });

  describe('a serialisation failure', () => {
    const conflicting = (db, meanwhile, onError = (error) => Promise.reject(error)) =>
      db.transaction(
        async (client, { attempt }) => {
          await client.query('select from orders');
          await meanwhile();
          if (attempt === 1) await server.call('update orders set total = total + 10');
          await client.query('update orders set total = total + 1').catch(onError);
          return attempt;
        },
        { isolation: 'serializable' },
      );
    beforeEach(() => server.call(INSERT, [1]));

    test.each([
      ['thrown', undefined],
      ['wrapped', (cause) => Promise.reject(new Error('query failed', { cause }))],
      ['swallowed', () => {}],
    ])('that is %s runs the transaction again, and counts against no breaker', async (_how, onError) => {
      const { db, outcomes } = open();
      expect(await conflicting(db, () => {}, onError)).toBe(2);
      expect(await server.call('select total from orders')).toEqual([{ total: 11 }]);
      expect(outcomes).toEqual(['neutral', 'success']);
    });

    test('does not repeat work that has sent a POST, or a write outside the transaction', async () => {
      const { db, resilience } = open();
      const upstream = await fakeUpstream();
      const mail = resilience.client({ name: 'mail', baseUrl: upstream.url });
      await expect(conflicting(db, () => mail.post('/send'))).rejects.toMatchObject({ code: '40001' });
      await expect(conflicting(db, () => db.query(INSERT, [2]))).rejects.toMatchObject({ code: '40001' });
      expect(upstream.requests).toHaveLength(1);
    });
  });

  test('a swallowed error is thrown in place of the commit, unless a savepoint has undone it', async () => {
    const { db } = open();
    const swallowing = (before, after) =>
      db.transaction(async (client) => {
        await client.query(INSERT, [1]);
        await client.query(before);
        await client.query(INSERT, [1]).catch(() => {});
        await client.query(after).catch(() => {});
      });
    await expect(swallowing('select', 'select')).rejects.toMatchObject({ code: '23505', constraint: 'orders_pkey' });
    expect(await ids()).toEqual([]);
    await swallowing('savepoint one', 'rollback to one');
    expect(await ids()).toEqual([1]);
  });

  test("a transaction's client cannot commit it early, or be used after it", async () => {
    const { db } = open();
    const early = db.transaction((client) => client.query(INSERT, [1]).then(() => client.query('COMMIT;')));
    await expect(early).rejects.toThrow('Muruna commits this transaction');
    const kept = await db.transaction((client) => client);
    await expect(kept.query(INSERT, [2])).rejects.toThrow('has ended');
    expect(await ids()).toEqual([]);
  });

  test("a transaction's client takes callbacks, and queries that report for themselves, as cursors do", async () => {
    const { db } = open();
    const swallowing = db.transaction(async (client) => {
      await new Promise((resolve) => client.query(INSERT, [1], resolve));
      await new Promise((resolve) => client.query(new pg.Query(INSERT, [1])).on('error', resolve));
    });
    await expect(swallowing).rejects.toThrow('rolled the transaction back');
    expect(await ids()).toEqual([]);
  });

  test.each([
    ['query', (db) => db.query(INSERT, [1])],
    ['transaction', (db) => db.transaction((client) => client.query(INSERT, [1]))],
  ])('a %s whose commit is not answered may have applied, and is not repeated', async (_what, call) => {
    const link = await linkThatLosesACommit(server);
    const { db, outcomes } = open({ pool: link.pool() });
    link.isArmed = true;
    await expect(call(db)).rejects.toMatchObject({ code: 'UPSTREAM_UNREACHABLE', mayHaveApplied: true });
    expect([await ids(), outcomes]).toEqual([[1], ['failure']]);
  });

  test('a timeout during the commit may have applied', async () => {
    await server.call(`
      create table slow (id int);
      create function stall() returns trigger language plpgsql as 'begin perform pg_sleep(50); return null; end';
      create constraint trigger stall after insert on slow initially deferred for each row execute function stall()`);
    const { db, timeOut } = open();
    const running = db.transaction((client) => client.query('insert into slow values (1)'));
    await untilSleeping(1);
    expect(await timeOut(running)).toMatchObject({ code: 'TIMEOUT', mayHaveApplied: true });
    await untilSleeping(0);
  });

  test('a connection that is ended while idle, or in a transaction, harms nothing else', async () => {
    const { db, resilience, outcomes } = open({ pool: server.pool({ application_name: 'doomed' }) });
    const terminate = () =>
      server.call("select pg_terminate_backend(pid, 5000) from pg_stat_activity where application_name = 'doomed'");
    await db.query('select 1');
    const [warning] = await Promise.all([nextEvent(resilience, 'warning'), terminate()]);
    expect(warning.message).toContain('idle connection');

    const cut = db.transaction((client) => terminate().then(() => client.query(INSERT, [1])));
    await expect(cut).rejects.toMatchObject({ code: 'UPSTREAM_UNREACHABLE', mayHaveApplied: false });
    await db.query(INSERT, [2]);
    expect([await ids(), outcomes]).toEqual([[2], ['success', 'failure', 'success']]);
  });

  test('a signal stops a statement', async () => {
    const caller = new AbortController();
    const running = open().db.query('select pg_sleep(50)', [], { signal: caller.signal });
    await untilSleeping(1);
    caller.abort();
    await expect(running).rejects.toMatchObject({ code: 'CANCELLED' });
    await untilSleeping(0);
  });

  test('mistakes are named, without the connection string', async () => {
    const { db, resilience } = open();
    const withUrl = () => resilience.postgres({ name: 'other', pool: 'postgres://ada:hunter2@db/shop' });
    expect(withUrl).toThrow('a pg pool');
    expect(withUrl).not.toThrow('hunter2');
    await expect(db.query('select 1', { signal: undefined })).rejects.toThrow('Options come third');
    await expect(db.query('BEGIN')).rejects.toThrow('Use transaction()');
    await expect(db.query('select 1', [], { timeout: 1 })).rejects.toThrow('no option "timeout"');
    await expect(db.transaction(() => {}, { isolation: 'strict' })).rejects.toThrow('isolation must be');
  });
});
