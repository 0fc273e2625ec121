import { setTimeout as sleep } from 'node:timers/promises';
import { drizzle } from 'drizzle-orm/node-postgres';
import { integer, pgTable } from 'drizzle-orm/pg-core';
import express from 'express';
import express4 from 'express4';
import { Kysely, PostgresDialect } from 'kysely';
import { detached, transactionOf } from 'muruna';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { gate, till } from '../idempotency/till.ts';
import { instance, nextEvent, serve } from '../support/harness.ts';
import { linkThatLosesACommit, startPgBouncer, startPostgres } from '../support/postgres.ts';
import { describeWith } from '../support/programs.ts';
import { eventually } from '../support/redis.ts';

const insert = (res, id) => transactionOf(res).query('insert into charges values ($1)', [id]);
const charge = async (_req, res, run) => {
  await insert(res, run);
  res.status(201).json({ run });
};
const statusOf = async (reply) => (await reply).status;

describeWith('postgres', 'pgbouncer')('idempotency({ store })', () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres();
    await server.call(
      'create table charges (id int primary key); create table late (id int unique initially deferred)',
    );
  });
  beforeEach(() => server.call('delete from charges'));
  afterAll(() => server.stop());

  const open = (handler, options) => till(handler, { pool: server.pool(), ...options });
  const ids = async () => (await server.call('select id from charges order by id')).map(({ id }) => id);

  /** Its first run writes a row and then does `fail`. Later runs succeed. */
  const failingOnce = (fail, options) =>
    open((req, res, run) => (run > 1 ? charge(req, res, run) : insert(res, 1).then(() => fail(res))), options);

  test('no byte of the reply leaves before the commit', async () => {
    const [written, held] = [gate(), gate()];
    const service = await open(async (_req, res) => {
      await insert(res, 1);
      res.writeHead(201).flushHeaders();
      res.write('paid');
      written.open(res.socket);
      await held;
      void transactionOf(res).query('select pg_advisory_xact_lock(7)');
      res.end();
    });
    const blocker = await server.pool().connect();
    await blocker.query('select pg_advisory_lock(7)');
    const reply = service.pay();
    const socket = await written;
    held.open();
    await eventually(async () => expect(await server.call('select from pg_locks where not granted')).toHaveLength(1));
    expect([socket.bytesWritten, await ids()]).toEqual([0, []]);

    blocker.release(true);
    expect([await (await reply).text(), await ids()]).toEqual(['paid', [1]]);
  });

  test.each([
    ['a 5xx', (res) => res.status(503).end(), 503],
    ['a throw', () => JSON.parse('{'), 500],
    ['a throw that becomes a 4xx', () => Promise.reject(Object.assign(new Error('no funds'), { status: 402 })), 402],
    ['a swallowed error', (res) => insert(res, 1).catch(() => res.status(201).cookie('paid', 1).json({})), 500],
    [
      'a refused commit',
      (res) =>
        transactionOf(res)
          .query('insert into late values (1), (1)')
          .then(() => res.json({})),
      500,
    ],
    [
      'a rollback in its own SQL',
      (res) =>
        transactionOf(res)
          .query('select; rollback')
          .then(() => res.json({})),
      500,
    ],
    ['a swallowed error after the head', (res) => insert(res, 1).catch(() => res.writeHead(201).end()), 'cut'],
    ['a throw halfway through the reply', (res) => res.write('half') && JSON.parse('{'), 'cut'],
    ['a reply too large to hold', (res) => res.write(Buffer.alloc(33 * 1024 * 1024)) && res.end(), 'cut'],
  ])('%s rolls back and frees the key', async (_what, fail, status) => {
    const service = await failingOnce(fail);
    const reply = await service.pay().catch(() => ({ status: 'cut', headers: new Headers() }));
    expect([reply.status, reply.headers.get('set-cookie'), reply.headers.get('x-should-retry')]).toEqual([
      status,
      null,
      null,
    ]);
    await eventually(async () => expect(await statusOf(service.pay())).toBe(201));
    expect(await ids()).toEqual([2]);
  });

  test.each([
    ['Express 5', express],
    ['Express 4', express4],
  ])("on %s, a throw rolls back although the application's error handler answers 400", async (_name, framework) => {
    const { resilience } = instance();
    const store = resilience.postgres({ name: 'db', pool: server.pool() });
    const app = framework().use(resilience.idempotency({ name: 'pay', scope: () => 'ada', store }));
    app.post('/', (_req, res, next) => void insert(res, 1).then(() => next(new Error('no funds'))));
    const url = await serve(app.use((_error, _req, res, _next) => res.status(400).end()));
    const send = () => fetch(url, { method: 'POST', headers: { 'idempotency-key': 'own-handler' } });
    expect([await statusOf(send()), await statusOf(send()), await ids()]).toEqual([400, 400, []]);
  });

  test.each([
    ['with its writes', (res) => res.status(402).end(), 402, [1]],
    ['without them after a failed statement', (res) => insert(res, 1).catch(() => res.status(409).end()), 409, []],
  ])('a 4xx that the handler chooses is stored, %s', async (_how, refuse, status, rows) => {
    const service = await failingOnce(refuse);
    expect([await statusOf(service.pay()), await statusOf(service.pay()), await ids()]).toEqual([status, status, rows]);
  });

  test('a reply that has ended is sent as it was, and no later statement joins it', async () => {
    const late = gate();
    const service = await open(async (req, res, run) => {
      await charge(req, res, run);
      res.status(404);
      late.open([res.headersSent, await insert(res, 2).catch(({ message }) => message)]);
    });
    expect([await statusOf(service.pay()), await ids()]).toEqual([201, [1]]);
    expect(await late).toEqual([true, expect.stringContaining('has ended')]);
  });

  test('a commit that is not answered gets 503, and the retry gets the stored reply', async () => {
    const link = await linkThatLosesACommit(server);
    const service = await open(
      async (req, res, run) => {
        link.isArmed = true;
        await charge(req, res, run);
      },
      { pool: link.pool({ max: 1 }) },
    );
    const lost = await service.pay();
    expect([lost.status, lost.headers.get('retry-after'), (await lost.json()).code]).toEqual([
      503,
      '1',
      'COMMIT_UNCONFIRMED',
    ]);
    expect([await (await service.pay()).json(), await ids()]).toEqual([{ run: 1 }, [1]]);
  });

  test("a handler's statement is stopped at the database's timeoutMs", async () => {
    const service = await failingOnce((res) => transactionOf(res).query('select pg_sleep(50)'));
    const sleeping = () => server.call("select from pg_stat_activity where wait_event = 'PgSleep'");
    const reply = service.pay();
    await eventually(async () => expect(await sleeping()).toHaveLength(1));
    await service.clock.advance(60_000);
    expect(await statusOf(reply)).toBe(504);
    await eventually(async () => expect(await statusOf(service.pay())).toBe(201));
    expect([await sleeping(), await ids()]).toEqual([[], [2]]);
  });

  test('a handler that is slower than leaseMs keeps its transaction', async () => {
    const service = await open((req, res, run) => sleep(2500).then(() => charge(req, res, run)), { leaseMs: 1500 });
    expect([await statusOf(service.pay()), await ids()]).toEqual([201, [1]]);
  });

  test('a handler whose response is too large to hold cannot write beside its retry', async () => {
    const written = gate();
    const service = await failingOnce((res) => {
      const write = () => bank.run(() => 'sent', { access: 'write' }).catch(({ code }) => code);
      res.once('close', () => written.open(Promise.all([write(), detached(write)])));
      res.write(Buffer.alloc(33 * 1024 * 1024));
    });
    const bank = service.resilience.policy({ name: 'bank' });
    await service.pay().catch(() => {});
    expect(await written).toEqual(['CANCELLED', 'STORE_UNAVAILABLE']);
  });

  test('a handler that destroys its response is rolled back at once', async () => {
    const service = await failingOnce((res) => res.destroy());
    await Promise.all([service.pay().catch(() => {}), nextEvent(service.resilience, 'request')]);
    await eventually(async () => expect(await statusOf(service.pay())).toBe(201));
    expect(await ids()).toEqual([2]);
  });

  test('a handler that never ends its reply is rolled back once its caller has long gone', async () => {
    const service = await failingOnce((res) => res.socket.destroy());
    await Promise.all([service.pay().catch(() => {}), nextEvent(service.resilience, 'request')]);
    await service.clock.advance(300_000);
    await eventually(async () => expect(await statusOf(service.pay())).toBe(201));
    expect(await ids()).toEqual([2]);
  });

  test('close() rolls back a running handler, so that the pool can end', async () => {
    const [pool, begun] = [server.pool(), gate()];
    const service = await failingOnce(begun.open, { pool });
    const reply = service.pay().catch(() => 'cut');
    await begun;
    await service.resilience.close();
    await eventually(() => expect(pool.idleCount).toBe(pool.totalCount));
    expect([await reply, await ids()]).toEqual(['cut', []]);
  });

  test('close() starts no handler that was waiting for a connection', async () => {
    const pool = server.pool({ max: 2 });
    const service = await open(() => gate(), { pool });
    service.pay().catch(() => {});
    await eventually(() => expect(service.runs).toBe(1));
    const released = new Promise((resolve) => pool.once('release', resolve));
    const waiting = statusOf(service.pay({ key: crypto.randomUUID() }));
    await released;
    await service.resilience.close();
    await eventually(() => expect(pool.idleCount).toBe(pool.totalCount));
    expect([await waiting, service.runs]).toEqual([503, 1]);
  });

  test('a request without a key gets a transaction too', async () => {
    const service = await failingOnce((res) => res.status(500).end());
    const statuses = [await statusOf(service.pay({ key: null })), await statusOf(service.pay({ key: null }))];
    expect([statuses, await ids()]).toEqual([[500, 201], [2]]);
  });

  test.each([
    ['directly', async () => server],
    ['through PgBouncer', () => startPgBouncer(server)],
  ])('%s, duplicates get 409 and replays their reply while handlers fill the pool', async (_how, reach) => {
    const [target, held] = [await reach(), gate()];
    const slow = (req, res) =>
      req.body.isQuick ? res.status(201).end() : held.then(() => charge(req, res, req.body.id));
    const pool = target.pool({ max: 2 });
    const [here, there] = [await open(slow, { pool }), await open(slow, { pool: target.pool({ max: 2 }) })];
    const [key, quick] = [here.key, { key: there.key, json: { isQuick: true } }];
    await here.pay(quick);
    const first = here.pay({ json: { id: 1 } });
    await eventually(() => expect(here.runs).toBe(2));
    const waiting = here.pay({ key: crypto.randomUUID(), json: { id: 2 } });

    const many = (send) => Promise.all(Array.from({ length: 30 }, () => statusOf(send())));
    expect(await many(() => there.pay({ key, json: { id: 1 } }))).toEqual(Array(30).fill(409));
    expect(await many(() => here.pay(quick))).toEqual(Array(30).fill(201));
    let taken = 0;
    pool.on('acquire', () => taken++);
    expect(await many(() => here.pay({ json: { id: 1 } }))).toEqual(Array(30).fill(409));
    expect([taken, here.runs, there.runs]).toEqual([0, 2, 0]);

    held.open();
    expect([await statusOf(first), await statusOf(waiting), await ids()]).toEqual([201, 201, [1, 2]]);
  });

  test('a request that waits past deadlineMs for a connection gets 503, and its key stays free', async () => {
    const [pool, held] = [server.pool({ max: 2 }), gate()];
    const service = await open((req, res, run) => held.then(() => charge(req, res, run)), { pool });
    const first = service.pay({ key: crypto.randomUUID() });
    await eventually(() => expect([service.runs, pool.totalCount - pool.idleCount]).toEqual([1, 1]));
    const waiting = service.pay();
    await new Promise((resolve) => pool.once('release', () => setImmediate(resolve)));
    await service.clock.advance(300_000);
    expect(await statusOf(waiting)).toBe(503);
    held.open();
    expect([await statusOf(first), await statusOf(service.pay())]).toEqual([201, 201]);
  });

  test('handlers that also query outside their transaction do not starve one another', async () => {
    const service = await open((req, res, run) => service.db.query('select 1').then(() => charge(req, res, run)), {
      pool: server.pool({ max: 3 }),
    });
    await Promise.all(Array.from({ length: 20 }, () => service.pay({ key: crypto.randomUUID() })));
    expect(await ids()).toHaveLength(20);
  });

  test('a database that is down gets 503 with Retry-After, and the handler does not run', async () => {
    const service = await open(charge, { pool: server.pool({ database: 'missing' }) });
    service.resilience.on('retry', ({ delayMs }) => setImmediate(() => service.clock.advance(delayMs)));
    const { status, headers } = await service.pay();
    expect([status, headers.get('retry-after'), headers.get('x-should-retry'), service.runs]).toEqual([
      503,
      '1',
      null,
      0,
    ]);
  });

  describe('the table', () => {
    const DROP = 'drop table if exists muruna_idempotency';

    test('is created once by instances that race, and again if it is dropped', async () => {
      await server.call(DROP);
      const services = await Promise.all(Array.from({ length: 8 }, () => open((_req, res) => res.status(201).end())));
      expect(await Promise.all(services.map(({ pay }) => statusOf(pay())))).toEqual(Array(8).fill(201));
      await server.call(DROP);
      expect([await statusOf(services[0].pay()), await statusOf(services[0].pay())]).toEqual([500, 201]);
    });

    test.each([
      ["comment on table muruna_idempotency is 'muruna 2'", 'shop', 'a newer release'],
      [`${DROP}; create role clerk login`, 'clerk', 'Run the SQL in docs/reference/formats.md'],
    ])('after %s, the log says what is wrong', async (change, user, message) => {
      await (await open(charge)).pay();
      await server.call(change);
      const service = await open(charge, { pool: server.pool({ user }) });
      expect([await statusOf(service.pay()), service.runs]).toEqual([500, 0]);
      await eventually(() => expect(JSON.stringify(service.logs)).toContain(message));
      await server.call(DROP);
    });

    test('forgets a key after ttlMs, and removes expired keys in batches', async () => {
      const service = await open(charge);
      await service.pay();
      await server.call(`
        update muruna_idempotency set expires_at = now();
        insert into muruna_idempotency select 'old', n, '', '', now() from generate_series(1, 1200) n;
        create table batches (size int);
        create function note() returns trigger language plpgsql as
          'begin insert into batches select count(*) from gone; return null; end';
        create trigger note after delete on muruna_idempotency referencing old table as gone execute function note()`);
      expect(await (await service.pay({ json: { amount: 6 } })).json()).toEqual({ run: 2 });

      await service.clock.advance(60_000);
      await service.pay({ json: { amount: 6 } });
      const batches = () => server.call('select size from batches where size > 0 order by size desc');
      await eventually(async () => expect((await batches()).map(({ size }) => size)).toEqual([500, 500, 200]));
      expect(await server.call('select from muruna_idempotency')).toHaveLength(1);
    });
  });

  describe.each([
    [
      'Drizzle',
      (client) => {
        const charges = pgTable('charges', { id: integer() });
        return (id, then) => drizzle(client).transaction((inner) => inner.insert(charges).values({ id }).then(then));
      },
    ],
    [
      'Kysely',
      (client) => {
        const dialect = new PostgresDialect({ pool: { connect: async () => client, end: async () => {} } });
        const inserting = (id, then) => (inner) => inner.insertInto('charges').values({ id }).execute().then(then);
        return (id, then) => new Kysely({ dialect }).transaction().execute(inserting(id, then));
      },
    ],
  ])('under %s', (_name, inserter) => {
    test("the library's own transactions commit only with the reply", async () => {
      const service = await open(async (_req, res, run) => {
        const insertThen = inserter(transactionOf(res));
        await insertThen(run);
        await insertThen(9, () => JSON.parse('{')).catch(() => {});
        res.status(run === 1 ? 500 : 201).end();
      });
      const statuses = [await statusOf(service.pay()), await statusOf(service.pay()), await statusOf(service.pay())];
      expect([statuses, await ids()]).toEqual([[500, 201, 201], [2]]);
    });

    test('a value that the server refuses reaches no log line', async () => {
      const service = await open((_req, res) => inserter(transactionOf(res))('card-4242'));
      await service.pay();
      await eventually(() => expect(JSON.stringify(service.logs)).toContain('22P02'));
      expect(JSON.stringify(service.logs)).not.toContain('card-4242');
    });
  });

  test('mistakes are named', async () => {
    const { resilience } = instance();
    const [pool, options] = [server.pool(), { name: 'pay', scope: () => 'ada' }];
    const store = resilience.postgres({ name: 'db', pool });
    expect(() => resilience.idempotency({ ...options, store: pool })).toThrow('what resilience.postgres() gave');
    expect(() => resilience.idempotency({ ...options, store, rerun: 'never' })).toThrow('Remove rerun');
    expect(() => transactionOf({})).toThrow('needs idempotency({ store })');
  });
});
