import express from 'express';
import pg from 'pg';
import QueryStream from 'pg-query-stream';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { gate } from '../idempotency/till.ts';
import { instance, metric, serve } from '../support/harness.ts';
import { startPgBouncer, startPostgres, unkindProxy } from '../support/postgres.ts';
import { describeWith } from '../support/programs.ts';
import { eventually } from '../support/redis.ts';

const READ = { access: 'read' };
const TIMEOUT_MS = 60_000;

/** It runs until the test lets go of lock 1. */
const BLOCKED = 'select pg_advisory_xact_lock_shared(1)';

describeWith('postgres', 'pgbouncer')("postgres()'s pool", () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server.stop());

  /** On the manual clock. One failure would open the breaker. */
  function open(pool, options) {
    const { resilience, clock } = instance();
    const settings = { timeoutMs: TIMEOUT_MS, retry: { baseMs: 0 }, breaker: { consecutiveFailures: 1 }, ...options };
    const db = resilience.postgres({ name: 'db', pool, ...settings });
    const seen = { outcomes: [], results: [], connections: 0 };
    resilience.on('retry', () => setImmediate(() => clock.advance(0)));
    resilience.on('attempt', ({ outcome }) => seen.outcomes.push(outcome));
    resilience.on('call', ({ result }) => seen.results.push(result));
    pool.on('connect', () => seen.connections++);
    return { db, resilience, clock, seen };
  }
  async function block() {
    const client = new pg.Client(server.url);
    await client.connect();
    await client.query('select pg_advisory_lock(1)');
    onTestFinished(() => client.end());
    return () => client.end();
  }
  const untilBlocked = (count) =>
    eventually(async () =>
      expect(await server.call("select from pg_stat_activity where wait_event = 'advisory'")).toHaveLength(count),
    );
  const times = (count, call) => Promise.all(Array.from({ length: count }, (_, index) => call(index)));
  const fill = (db, count) => times(count, () => db.query('select pg_sleep(0.01)', [], READ));

  describe('when it is busy', () => {
    test('a wait does not use up timeoutMs, whichever postgres() holds the connection', async () => {
      const pool = server.pool({ max: 1 });
      const { db, resilience, clock, seen } = open(pool);
      const reports = resilience.postgres({ name: 'reports', pool, timeoutMs: 10 * TIMEOUT_MS });
      const unblock = await block();
      const calls = [reports.query(BLOCKED), db.query('select 1'), db.transaction(() => {})];
      await untilBlocked(1);
      await clock.advance(3 * TIMEOUT_MS);
      await unblock();
      await Promise.all(calls);
      expect(seen).toMatchObject({ outcomes: Array(3).fill('success'), connections: 1 });
    });

    test('a call that would be cut off is refused unsent, and the next gets the connection', async () => {
      const pool = server.pool({ max: 1 });
      const { db, clock, seen } = open(pool);
      const taken = await pool.connect();
      const expired = db.query('select 1').catch((error) => error);
      await clock.advance(0.5 * TIMEOUT_MS);
      const late = db.query('select 2').catch((error) => error);
      await clock.advance(4.5 * TIMEOUT_MS);
      const fresh = db.query('select 3');
      taken.release();
      await fresh;
      const unsent = {
        mayHaveApplied: false,
        retriesExhausted: false,
        message: expect.stringContaining('a connection'),
      };
      expect(await expired).toMatchObject({ code: 'TIMEOUT', ...unsent });
      expect(await late).toMatchObject({ code: 'BULKHEAD_FULL', ...unsent });
      expect(seen).toEqual({
        outcomes: ['neutral', 'neutral', 'success'],
        results: ['rejected', 'rejected', 'success'],
        connections: 1,
      });
    });

    test("the pool's connectionTimeoutMillis does not fail a call that waits for the application", async () => {
      const pool = server.pool({ max: 1 });
      const { db, seen } = open(pool);
      const taken = await pool.connect();
      pool.options.connectionTimeoutMillis = 1;
      const waiting = db.query('select 1');
      await server.call('select pg_sleep(0.05)');
      taken.release();
      await waiting;
      expect(seen.outcomes).toEqual(['success']);
    });

    test('a job leaves one connection for others, and all of its queries run', async () => {
      const { db, resilience } = open(server.pool({ max: 4 }));
      const unblock = await block();
      const job = resilience.run({}, () => times(30, () => db.query(BLOCKED)));
      await untilBlocked(3);
      const gauges = ['size', 'in_use', 'waiting'].map((name) =>
        metric(resilience, `muruna_pool_${name}`, { pool: 'db' }),
      );
      expect(await Promise.all(gauges)).toEqual([4, 3, 27]);
      await db.query('select 1');
      await unblock();
      await job;
    });

    test('a transaction may wait for a query of its own job', async () => {
      const { db, resilience } = open(server.pool({ max: 3 }));
      await resilience.run({}, () => times(9, () => db.transaction(() => db.query('select 1', [], READ))));
    });

    async function shop(pool, pick) {
      const { db, resilience } = open(pool);
      const used = pick?.(resilience) ?? db;
      const [arrived, served] = [[], []];
      const app = express().set('trust proxy', 'loopback').use(resilience.middleware());
      app.get('/orders/:who', async (req, res) => {
        arrived.push(req.params.who);
        await used.query(req.params.who === 'greedy' ? BLOCKED : 'select 1');
        served.push(req.params.who);
        res.end();
      });
      const url = await serve(app);
      const get = (who) => fetch(`${url}/orders/${who}`, { headers: { 'x-forwarded-for': `203.0.113.${who.length}` } });
      return { get, arrived, served, resilience };
    }

    test('one caller may use every connection, and another has the next turn', async () => {
      const { get, arrived, served } = await shop(server.pool({ max: 3 }));
      const unblock = await block();
      const greedy = times(30, () => get('greedy'));
      await untilBlocked(3);
      await eventually(() => expect(arrived).toHaveLength(30));
      const other = get('ada');
      await eventually(() => expect(arrived).toContain('ada'));
      await unblock();
      await Promise.all([greedy, other]);
      expect(served.indexOf('ada')).toBeLessThan(20);
    });

    test("one caller's slower work leaves one connection for others", async () => {
      const pool = server.pool({ max: 3 });
      const { get } = await shop(pool, (resilience) => resilience.postgres({ name: 'reports', pool, timeoutMs: 1e6 }));
      const unblock = await block();
      const greedy = times(5, () => get('greedy'));
      await untilBlocked(2);
      expect((await get('ada')).status).toBe(200);
      await unblock();
      await greedy;
    });

    test('a server that grants fewer connections than were asked for serves every call', async () => {
      await server.call('create role few login connection limit 3');
      const { db, seen } = open(server.pool({ user: 'few' }), { breaker: true });
      await fill(db, 60);
      expect(seen.outcomes).toEqual(Array(60).fill('success'));
    });

    test('a wait inside PgBouncer is no evidence, and does not use up timeoutMs', async () => {
      const pool = (await startPgBouncer(server)).pool();
      const { db, resilience, clock, seen } = open(pool);
      const reports = resilience.postgres({ name: 'reports', pool, timeoutMs: 10 * TIMEOUT_MS });
      await fill(db, 3);
      const [begun, held] = [[gate(), gate()], gate()];
      const holding = times(2, (index) =>
        reports.transaction(() => {
          begun[index].open();
          return held;
        }),
      );
      await Promise.all(begun);
      const unblock = await block();
      const waiting = db.query(BLOCKED, [], READ);
      await new Promise(setImmediate);
      await clock.advance(2 * TIMEOUT_MS);
      held.open();
      await holding;
      await untilBlocked(1);
      await clock.advance(0.9 * TIMEOUT_MS);
      await unblock();
      await waiting;
      expect(seen.outcomes).toEqual(Array(6).fill('success'));
    });
  });

  describe('behind a proxy', () => {
    test('a database that is waking has until the deadline', async () => {
      const link = await unkindProxy(server);
      const { db, clock, seen } = open(link.pool());
      link.asleep = gate();
      const calls = times(20, () => db.query('select 1'));
      await clock.advance(3 * TIMEOUT_MS);
      link.asleep.open();
      await calls;
      expect(seen.outcomes).toEqual(Array(20).fill('success'));
    });

    test('a connection that is never made counts against the database, and does not hold up the next', async () => {
      const link = await unkindProxy(server);
      const { db, clock, seen } = open(link.pool(), { breaker: true });
      link.asleep = gate();
      const hung = db.query('select 1').catch((error) => error);
      await eventually(() => expect(link.connections).toBe(1));
      await clock.advance(5 * TIMEOUT_MS);
      expect(await hung).toMatchObject({ code: 'TIMEOUT', mayHaveApplied: false });
      link.asleep = undefined;
      await db.query('select 1');
      expect(seen.outcomes).toEqual(['failure', 'success']);
    });

    test.each([
      ['a read', (db) => db.query('select 1', [], READ)],
      ['a write', (db) => db.query('select 1')],
      ['a transaction', (db) => db.transaction((client) => client.query('select 1'))],
    ])('%s is tried again when the idle connections were dropped silently', async (_what, call) => {
      const link = await unkindProxy(server);
      const pool = link.pool();
      const { db, clock, seen } = open(pool);
      await times(10, () => pool.query('select 1'));
      link.forget();
      const running = call(db);
      await new Promise(setImmediate);
      await clock.advance(TIMEOUT_MS);
      expect((await running).rowCount).toBe(1);
      expect(seen.outcomes).toEqual(['neutral', 'success']);
    });

    test.each([
      ['with values', `${BLOCKED}, $1::int`, [1]],
      ['without values', BLOCKED, undefined],
      ['of several statements', `select 1; ${BLOCKED}`, undefined],
    ])('the server stops a read %s whose cancel request is dropped', async (_what, text, values) => {
      const { db, clock } = open((await unkindProxy(server)).pool(), { timeoutMs: 500 });
      await block();
      const running = db.query(text, values, READ).catch((error) => error);
      await untilBlocked(1);
      await clock.advance(500);
      expect(await running).toMatchObject({ code: 'TIMEOUT', attempts: 1 });
      await untilBlocked(0);
    });
  });

  test.each([
    ['select 1 as one', []],
    ['select $1::int[] as list, $2::text as text;', [[1, 2], 'a; b']],
    ['select 1 as one; select 2 as two', []],
    ['select from pg_class where false', []],
    ['-- nothing', []],
    ['vacuum pg_am', []],
  ])('a read of "%s" gives what the bare pool gives', async (text, values) => {
    const pool = server.pool();
    const plain = (results) =>
      [results].flat().map(({ command, rowCount, rows, fields }) => ({ command, rowCount, rows, fields }));
    expect(plain(await open(pool).db.query(text, values, READ))).toEqual(plain(await pool.query(text, values)));
  });

  test('a named statement is prepared again after a migration, on every connection', async () => {
    await server.call('create table items as select 1 as id');
    const { db } = open(server.pool());
    const list = () => db.transaction((client) => client.query({ name: 'items', text: 'select * from items' }));
    await times(10, list);
    await server.call('alter table items add column price int');
    expect((await list()).rows).toEqual([{ id: 1, price: null }]);
    await times(10, list);
  });

  describe('a row stream', () => {
    const reading = (db, text, onRow) => {
      const ended = gate();
      const read = async (client) => {
        for await (const row of client.query(new QueryStream(text, [], { batchSize: 2 }))) await onRow(row);
      };
      return { ended, call: db.transaction((client) => read(client).then(ended.open, ended.open)).catch(() => {}) };
    };

    test.each([
      ['goes on', () => {}],
      ['stops', () => Promise.reject(Object.assign(new Error('enough'), { code: 'ENOUGH' }))],
    ])('throws when its slow reader meets the timeout, and then %s', async (what, next) => {
      const { db, clock } = open(server.pool());
      const [begun, held] = [gate(), gate()];
      const { ended, call } = reading(db, 'select generate_series(1, 100)', () => {
        begun.open();
        return held.then(next);
      });
      await begun;
      await clock.advance(TIMEOUT_MS);
      await call;
      await eventually(async () =>
        expect(await server.call("select from pg_stat_activity where query like 'select gen%'")).toEqual([]),
      );
      held.open();
      expect(await ended).toMatchObject({ code: what === 'stops' ? 'ENOUGH' : 'TIMEOUT' });
    });

    test('throws when the server ends its session', async () => {
      const { db } = open(server.pool({ application_name: 'streaming' }));
      const { ended } = reading(db, 'select generate_series(1, 100)', () =>
        server.call(
          "select pg_terminate_backend(pid, 5000) from pg_stat_activity where application_name = 'streaming'",
        ),
      );
      expect(await ended).toMatchObject({ code: 'UPSTREAM_UNREACHABLE' });
    });

    test('quotes no value when it fails', async () => {
      const { ended } = reading(open(server.pool()).db, "select 'card-4242'::int", () => {});
      expect(await ended).toMatchObject({ code: '22P02', message: expect.not.stringContaining('4242') });
    });
  });

  test("errors and timeouts have the caller's stack", async () => {
    const { db, clock } = open(server.pool());
    const findOrder = (text, on = db) => on.query(text);
    const failures = [
      findOrder('select nonsense('),
      db.transaction((client) => findOrder("select 'x'::int", client)),
    ].map((call) => call.catch((error) => error));
    await Promise.all(failures);
    await block();
    failures.push(findOrder(BLOCKED).catch((error) => error));
    await untilBlocked(1);
    await clock.advance(TIMEOUT_MS);
    for (const { name, message, stack } of await Promise.all(failures)) {
      expect(stack.split('\n')[0]).toBe(`${name}: ${message}`);
      expect(stack).toContain('at findOrder');
    }
  });

  test('a pool of pg-native is refused at start-up', () => {
    const NativeClient = Object.assign(class {}, { Query: class {} });
    expect(() => open(server.pool({ Client: NativeClient }))).toThrow('pg-native');
  });
});
