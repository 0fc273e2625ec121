import { Agent } from 'node:http';
import axios from 'axios';
import express from 'express';
import { detached, transactionOf } from 'muruna';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { gate } from '../idempotency/till.ts';
import { instance, serve } from '../support/harness.ts';
import { startPostgres } from '../support/postgres.ts';
import { describeWith } from '../support/programs.ts';
import { eventually } from '../support/redis.ts';

const TIMEOUT_MS = 20_000;
const outcomeOf = (promise) =>
  promise.then(
    () => 'sent',
    () => 'failed',
  );

const WRITES = [
  ['a client', ({ client }) => client.post('/charge')],
  ['a client, with a key', ({ client }) => client.post('/charge', { idempotencyKey: 'order-7' })],
  ['a policy', ({ policy, url }) => policy.run(() => fetch(`${url}/charge`))],
  ['resilience.fetch', ({ resilience, url }) => resilience.fetch(`${url}/charge`, { method: 'POST' })],
  ['guardAxios', ({ resilience, url }) => resilience.guardAxios(axios.create()).post(`${url}/charge`)],
  [
    'guardAgent',
    ({ resilience, url }) => axios.post(`${url}/charge`, {}, { httpAgent: resilience.guardAgent(new Agent()) }),
  ],
  ['db.query', ({ db }) => db.query('select 1')],
];

describeWith('postgres')('code that runs on after its transaction was rolled back', () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server.stop());

  const cut = () =>
    server.call("select pg_terminate_backend(pid, 5000) from pg_stat_activity where state = 'idle in transaction'");

  async function open(options = {}) {
    const { resilience, clock } = instance();
    const received = [];
    const url = await serve(express().use((req, res) => res.end(void received.push(req.path))));
    const client = resilience.client({ name: 'bank', baseUrl: url });
    const policy = resilience.policy({ name: 'sdk' });
    const settings = { timeoutMs: TIMEOUT_MS, deadlineMs: 2 * TIMEOUT_MS, ...options };
    const db = resilience.postgres({ name: 'db', pool: server.pool(), ...settings });
    return { resilience, clock, received, url, client, policy, db };
  }

  /** Runs `before` in a transaction, has `stop` end it, and runs `after` in the same function once the caller has the error. */
  async function overrun(shop, { before, after, stop = () => shop.clock.advance(TIMEOUT_MS), signal }) {
    const [started, told] = [gate(), gate()];
    let late;
    const work = async (transaction) => {
      await before?.(shop, transaction);
      started.open();
      late = outcomeOf(told.then(() => after?.(shop, transaction)));
      await late;
    };
    const failure = shop.db.transaction(work, { signal }).catch((error) => error);
    await started;
    await stop();
    const error = await failure;
    told.open();
    return { error, late: await late };
  }

  test.each(WRITES)('cannot write through %s after a timeout', async (_way, after) => {
    const shop = await open();
    const { error, late } = await overrun(shop, { after });
    expect([error.code, error.mayHaveApplied, late, shop.received]).toEqual(['TIMEOUT', false, 'failed', []]);
    await after(shop);
  });

  test('cannot write after a cancellation, with retries off too', async () => {
    const shop = await open({ retry: false });
    const controller = new AbortController();
    const { error, late } = await overrun(shop, {
      after: ({ client }) => client.post('/charge'),
      stop: () => controller.abort(),
      signal: controller.signal,
    });
    expect([error.code, late, shop.received]).toEqual(['CANCELLED', 'failed', []]);
  });

  test('cannot write after its connection is lost', async () => {
    const { db, client, received } = await open();
    const work = async (transaction) => {
      await cut();
      await transaction.query('select 1').catch(() => {});
      await client.post('/charge');
    };
    await expect(db.transaction(work)).rejects.toMatchObject({
      code: 'CANCELLED',
      cause: { message: expect.stringContaining('rolled back'), cause: { code: 'UPSTREAM_UNREACHABLE' } },
      mayHaveApplied: false,
    });
    expect(received).toEqual([]);
  });

  test('a write that was still queued is not sent', async () => {
    const shop = await open();
    const limits = { timeoutMs: 5 * TIMEOUT_MS, deadlineMs: 5 * TIMEOUT_MS };
    const narrow = shop.resilience.policy({ name: 'narrow', bulkhead: { concurrency: 1, queue: 1 }, ...limits });
    const busy = gate();
    const first = narrow.run(() => busy);
    let queued;
    const before = () => {
      queued = outcomeOf(narrow.run(() => shop.received.push('/charge')));
    };
    await overrun(shop, { before });
    busy.open();
    await first;
    expect([await queued, shop.received]).toEqual(['failed', []]);
  });

  test('parallel work that it left behind cannot write, until deadlineMs has passed', async () => {
    const { db, client, clock } = await open();
    const [soon, later] = [gate(), gate()];
    let writes;
    const work = async (transaction) => {
      writes = [soon, later].map((each) => outcomeOf(each.then(() => client.post('/'))));
      await cut();
      await transaction.query('select 1');
    };
    await expect(db.transaction(work)).rejects.toMatchObject({ code: 'UPSTREAM_UNREACHABLE' });
    soon.open();
    expect(await writes[0]).toBe('failed');
    await clock.advance(2 * TIMEOUT_MS);
    later.open();
    expect(await writes[1]).toBe('sent');
  });

  test.each([
    ['a read', ({ client }) => client.get('/')],
    ['a write in detached()', ({ client }) => detached(() => client.post('/'))],
    ['a write in a job', ({ client, resilience }) => resilience.run({}, () => client.post('/'))],
  ])('%s is still sent', async (_what, after) => {
    expect((await overrun(await open(), { after })).late).toBe('sent');
  });

  test.each([
    ['commits', () => {}],
    ['throws', () => JSON.parse('{')],
  ])('work that it leaves behind when it %s is still sent', async (_how, end) => {
    const { db, client } = await open();
    const ended = gate();
    let late;
    const work = () => {
      late = outcomeOf(ended.then(() => client.post('/')));
      end();
    };
    await db.transaction(work).catch(() => {});
    ended.open();
    expect(await late).toBe('sent');
  });

  test('after a charge it can send the refund, but only once it has seen a statement fail', async () => {
    const shop = await open();
    const before = ({ client }) => client.post('/charge');
    const after = async ({ client }, transaction) => {
      await client.post('/ship').catch(() => {});
      await transaction.query('select 1').catch(() => client.post('/refund'));
    };
    await overrun(shop, { before, after });
    expect(shop.received).toEqual(['/charge', '/refund']);
  });

  test("a policy's work goes on after its timeout, since nothing was undone", async () => {
    const { policy, client, clock } = await open();
    const told = gate();
    let late;
    const failure = policy.run(() => (late = outcomeOf(told.then(() => client.post('/'))))).catch((error) => error);
    await clock.advance(TIMEOUT_MS);
    expect(await failure).toMatchObject({ code: 'TIMEOUT', mayHaveApplied: true });
    told.open();
    expect(await late).toBe('sent');
  });

  describe.each([[{}], [{ retry: false }]])('with %j, the error says mayHaveApplied', (options) => {
    test.each([...WRITES, ['plain fetch', ({ url }) => fetch(url, { method: 'POST' })]])(
      'for a timeout after a write through %s',
      async (_way, before) => {
        const { error } = await overrun(await open(options), { before });
        expect(error).toMatchObject({ code: 'TIMEOUT', mayHaveApplied: true });
      },
    );

    test.each([
      ['a lost connection', (transaction) => cut().then(() => transaction.query('select 1'))],
      ['a rejected statement', (transaction) => transaction.query('select 1 / 0')],
    ])('for %s after a write', async (_what, fail) => {
      const { db, client } = await open(options);
      const failure = db.transaction((transaction) => client.post('/').then(() => fail(transaction)));
      await expect(failure).rejects.toMatchObject({ mayHaveApplied: true });
    });
  });

  describe.each([
    ['with a key', (key) => ({ 'idempotency-key': key })],
    ['without a key', () => ({})],
  ])('under store, %s, once a timeout has responded', (_how, headersFor) => {
    async function lateOutcome(before, after) {
      const shop = await open();
      const once = shop.resilience.idempotency({ name: 'pay', scope: () => 'ada', store: shop.db });
      const told = gate();
      let waiting;
      let late;
      const app = express().post('/', shop.resilience.middleware(), once, async (_req, res) => {
        await transactionOf(res).query('select 1');
        await before(shop);
        waiting = res;
        late = outcomeOf(told.then(() => after(shop)));
        await late;
      });
      const response = fetch(await serve(app), { method: 'POST', headers: headersFor(crypto.randomUUID()) });
      await eventually(() => expect(waiting).toBeDefined());
      waiting.status(503).end();
      await response;
      told.open();
      return [await late, shop.received];
    }

    test.each(WRITES)('the handler cannot start to write through %s', async (_way, write) => {
      expect(await lateOutcome(() => {}, write)).toEqual(['failed', []]);
    });

    test('a handler that has charged can still refund', async () => {
      const [charge, refund] = ['/charge', '/refund'].map((path) => (shop) => shop.client.post(path));
      expect(await lateOutcome(charge, refund)).toEqual(['sent', ['/charge', '/refund']]);
    });
  });

  test('a final failure does not claim that a separate transaction was rolled back', async () => {
    const { resilience, db } = await open();
    const once = resilience.idempotency({ name: 'pay', scope: () => 'ada', store: db });
    const handler = () => db.transaction((each) => each.query('create table kept ()')).then(() => JSON.parse('{'));
    const url = await serve(express().post('/', once, handler).use(resilience.errorHandler()));
    const pay = () => fetch(url, { method: 'POST', headers: { 'idempotency-key': 'kept' } });
    await pay();
    const { detail } = await (await pay()).json();
    expect([await server.call('select from kept'), detail]).toEqual([
      [],
      expect.stringContaining('may have been done'),
    ]);
    expect(detail).not.toContain('rolled back');
  });
});
