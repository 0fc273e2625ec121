import { request } from 'node:http';
import timeout from 'connect-timeout';
import express from 'express';
import { releaseIdempotencyKey, transactionOf } from 'muruna';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { gate } from '../idempotency/till.ts';
import { instance, serve } from '../support/harness.ts';
import { startPgBouncer, startPostgres } from '../support/postgres.ts';
import { describeWith } from '../support/programs.ts';
import { eventually } from '../support/redis.ts';
import { postByFetch, postByHttp } from '../support/senders.mjs';

const insert = (res, id) => transactionOf(res).query('insert into charges values ($1)', [id]);
const fail = () => JSON.parse('{');

describeWith('postgres', 'pgbouncer')('idempotency({ store }), around a handler that writes elsewhere too', () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres();
    await server.call('create table charges (id int); create table late (id int unique initially deferred)');
  });
  beforeEach(() => server.call('delete from charges; drop table if exists muruna_idempotency'));
  afterAll(() => server.stop());

  const ids = async () => (await server.call('select id from charges order by id')).map(({ id }) => id);
  const marks = () => server.call("select from muruna_idempotency where key like '%:mark'");
  const cutTransactions = () =>
    server.call("select pg_terminate_backend(pid, 5000) from pg_stat_activity where state = 'idle in transaction'");

  /** Each run inserts its number, calls `handler`, and answers 201 unless that has answered. */
  async function open(
    handler,
    { pool = server.pool({ max: 1 }), before, after = [], timeoutMs = 20_000, ...options } = {},
  ) {
    const { resilience, logs } = instance({ clock: undefined });
    const shop = { logs, runs: 0, marksAtCharge: [] };
    const bank = await serve(
      express().use(async (req, res) => {
        shop.marksAtCharge.push((await marks().catch(() => [])).length);
        res.status(Number(req.query.status ?? 200)).end();
      }),
    );
    const [client, policy] = [resilience.client({ name: 'bank', baseUrl: bank }), resilience.policy({ name: 'sdk' })];
    const db = resilience.postgres({ name: 'db', pool, timeoutMs, deadlineMs: 30_000 });
    const once = resilience.idempotency({
      name: 'pay',
      scope: (req) => req.get('x-user') ?? 'ada',
      store: db,
      ...options,
    });
    const app = express().use(before?.({ bank, resilience }) ?? resilience.middleware(), once, express.json(), after);
    app.use(async (req, res) => {
      const run = ++shop.runs;
      await insert(res, run);
      await handler({ req, res, run, bank, client, policy, db });
      if (!res.headersSent) res.status(201).end();
    });
    const url = await serve(app.use(resilience.errorHandler()));
    const pay = (key = 'one', body = '{}') =>
      fetch(url, {
        method: 'POST',
        body,
        headers: { 'content-type': 'application/json', ...(key && { 'idempotency-key': key }) },
      });
    return Object.assign(shop, { url, bank, pay, statusOf: async (...args) => (await pay(...args)).status });
  }

  /** Its first run does `write`, and then `end`. */
  const failingAfter = (write, options, end = fail) =>
    open(async (tools) => tools.run === 1 && [await write(tools), await end(tools)], options);

  describe.each([
    ['a client', ({ client }) => client.post('/')],
    ['a policy', ({ policy, bank }) => policy.run(() => fetch(bank), { access: 'write' })],
    ['fetch', ({ bank }) => postByFetch(bank)],
    ['node:http', ({ bank }) => postByHttp(bank)],
  ])('on a pool of one, after a charge by %s', (_way, charge) => {
    test.each([
      ['a throw', fail],
      ['a 5xx', ({ res }) => res.status(503).set('Retry-After', '1').end()],
      ['a refused commit', ({ res }) => transactionOf(res).query('insert into late values (1), (1)')],
      ['a lost connection', ({ res }) => cutTransactions().then(() => insert(res, 9))],
    ])('%s is final, and rolled back', async (_what, end) => {
      const shop = await failingAfter(charge, {}, end);
      const [first, retry] = [await shop.pay(), await shop.pay()];
      expect(first.status).toBeGreaterThanOrEqual(500);
      expect([first.headers.get('x-should-retry'), first.headers.get('retry-after')]).toEqual(['false', null]);
      expect(await retry.json()).toMatchObject({ status: 500, detail: expect.stringContaining('may have been done') });
      expect([shop.runs, shop.marksAtCharge.length, await ids()]).toEqual([1, 1, []]);
    });

    test("rerun: 'failed' frees the key, and writes no mark", async () => {
      const shop = await failingAfter(charge, { rerun: 'failed' });
      expect([await shop.statusOf(), await shop.statusOf(), await ids(), await marks()]).toEqual([500, 201, [2], []]);
    });
  });

  test.each([
    ['a POST with a key', ({ client }) => client.post('/', { idempotencyKey: 'order-7' })],
    ['a POST that was refused', ({ client }) => client.post('/?status=402').catch(() => {})],
    ['an unguarded POST that was refused', ({ bank }) => postByFetch(`${bank}/?status=402`)],
    ['releaseIdempotencyKey()', ({ client, res }) => client.post('/').then(() => releaseIdempotencyKey(res))],
  ])('after %s, a failure frees the key', async (_what, write) => {
    const shop = await failingAfter(write);
    expect([await shop.statusOf(), await marks(), await shop.statusOf(), await ids()]).toEqual([500, [], 201, [2]]);
  });

  test("the POSTs of earlier middleware and of an error handler are not the handler's", async () => {
    const before = ({ bank, resilience }) => [
      resilience.middleware(),
      (_req, res, next) => postByFetch(bank).then(() => next(void res.on('finish', () => postByFetch(bank)))),
    ];
    const shop = await failingAfter(() => {}, { before });
    expect([await shop.statusOf(), await shop.statusOf()]).toEqual([500, 201]);
    await eventually(() => expect(shop.marksAtCharge).toEqual([0, 0, 0, 0]));
  });

  test('a write is seen without middleware() too', async () => {
    const shop = await failingAfter(({ bank }) => postByFetch(bank), { before: () => (_req, _res, next) => next() });
    expect([await shop.statusOf(), await shop.statusOf(), shop.runs]).toEqual([500, 500, 1]);
  });

  test('the log names the host, the cure, and the SQL that frees the key', async () => {
    const shop = await failingAfter(({ bank }) => postByFetch(bank));
    await shop.pay();
    await eventually(() => expect(shop.logs.some(({ hint }) => hint)).toBe(true));
    const { hint } = shop.logs.find(({ hint }) => hint);
    expect(hint).toMatch(new RegExp(`${new URL(shop.bank).host}.*safeToRepeat`));
    await server.call(/delete from .*/.exec(hint)[0]);
    expect(await shop.statusOf()).toBe(201);
  });

  test("a client's write leaves after its mark, and the mark answers for a run that has lost its transaction", async () => {
    const [charged, held] = [gate(), gate()];
    onTestFinished(held.open);
    const shop = await open(({ client }) =>
      client
        .post('/')
        .then(charged.open)
        .then(() => held),
    );
    const other = await open(() => {});
    shop.pay().catch(() => {});
    await charged;
    expect([shop.marksAtCharge, await other.statusOf()]).toEqual([[1], 409]);
    await cutTransactions();
    expect([await other.statusOf(), await other.statusOf('one', '[]'), other.runs]).toEqual([500, 422, 0]);
  });

  test('a handler that has lost its transaction sends no write, since its retry may be running', async () => {
    const shop = await failingAfter(cutTransactions, {}, ({ client }) => client.post('/'));
    const { status, headers } = await shop.pay();
    expect([status, headers.get('retry-after'), headers.get('x-should-retry')]).toEqual([503, '1', null]);
    expect([shop.marksAtCharge, await shop.statusOf()]).toEqual([[], 201]);
  });

  test("a timeout's answer leaves at once, and no retry runs beside the handler or repeats its write", async () => {
    const held = gate();
    const before = ({ resilience }) => [resilience.middleware(), timeout(500)];
    const shop = await open(({ bank }) => held.then(() => postByFetch(bank)), { before });
    expect([await shop.statusOf(), await shop.statusOf()]).toEqual([503, 409]);
    held.open();
    await eventually(async () => expect(await shop.statusOf()).toBe(500));
    expect([shop.runs, shop.marksAtCharge.length, await ids()]).toEqual([1, 1, []]);
  });

  test('behind a full PgBouncer, every payment is made once', { timeout: 60_000 }, async () => {
    const isFull = gate();
    const handler = async ({ client, run, req }) => {
      if (run === 2) isFull.open();
      await isFull;
      await client.post(req.body.isDeclined ? '/?status=402' : '/');
    };
    const shop = await open(handler, { pool: (await startPgBouncer(server)).pool(), timeoutMs: 1000 });
    const payUntilDone = async (key) => {
      for (let status; status !== 201; expect([201, 503]).toContain(status)) status = await shop.statusOf(key);
    };
    await Promise.all(Array.from({ length: 12 }, (_, index) => payUntilDone(`key-${index}`)));
    expect([shop.marksAtCharge.length, (await ids()).length]).toEqual([12, 12]);
    expect(JSON.stringify(shop.logs)).toContain('a request that crashes will not run again');

    const declined = () => shop.statusOf('declined', '{"isDeclined":true}');
    expect([await declined(), await declined(), await marks()]).toEqual([502, 502, Array(12).fill({})]);
  });

  test('an error that was let pass before the handler rolls nothing back', async () => {
    const optional = [(_req, _res, next) => next(new Error('no token')), (_error, _req, _res, next) => next()];
    const shop = await open(() => {}, { after: optional });
    expect([await shop.statusOf(), await ids()]).toEqual([201, [1]]);
  });

  test('a success whose key is released keeps its rows', async () => {
    const shop = await open(({ res }) => releaseIdempotencyKey(res));
    expect([await shop.statusOf(), await shop.statusOf(), await ids()]).toEqual([201, 201, [1, 2]]);
  });

  test.each([
    ['without a key', false, {}],
    ['with keys', true, {}],
    ['with keys and a fingerprint', true, { fingerprint: () => 'same' }],
  ])("one caller's slow uploads %s leave connections for others", async (_how, hasKey, options) => {
    let arrived = 0;
    const before = ({ resilience }) => [resilience.middleware(), (_req, _res, next) => next(void arrived++)];
    const shop = await open(() => {}, { pool: server.pool(), before, ...options });
    await shop.pay('first');
    for (let upload = 0; upload < 12; upload++) {
      const headers = { 'content-type': 'application/json', 'content-length': 100, 'x-user': 'slow' };
      const slow = request(shop.url, {
        method: 'POST',
        headers: { ...headers, ...(hasKey && { 'idempotency-key': upload }) },
      });
      slow.on('error', () => {}).write('[');
    }
    await eventually(() => expect(arrived).toBe(13));
    expect([await shop.statusOf(), await shop.statusOf('two')]).toEqual([201, 201]);
  });
});
