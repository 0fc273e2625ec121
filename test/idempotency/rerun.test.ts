import express from 'express';
import { expect, test } from 'vitest';
import { fakeUpstream, instance, serve } from '../support/harness.ts';
import { freePort } from '../support/processes.ts';
import { till } from './till.ts';

const retryAdvice = ({ headers }) => [headers.get('retry-after'), headers.get('x-should-retry')];
const FINAL = [null, 'false'];

/** Its handler makes `firstCall` to a healthy upstream, and then meets an open breaker. */
async function tillAtOpenBreaker(rerun, firstCall) {
  const service = await till(
    async () => {
      await cards[firstCall]('/card');
      await down.post('/charges');
    },
    { rerun },
  );
  const cards = service.resilience.client({ name: 'cards', baseUrl: (await fakeUpstream()).url });
  const down = service.resilience.client({
    name: 'down',
    baseUrl: `http://127.0.0.1:${await freePort()}`,
    retry: { attempts: 1 },
    breaker: { minCalls: 2, windowCalls: 2 },
  });
  for (let calls = 0; calls < 10; calls++) await down.post('/').catch(() => {});
  return service;
}

test.each([
  [undefined, 'get'],
  ['never', 'post'],
  ['unsent', 'post'],
])('rerun %s, a %s and then an open breaker: the failure is final, and says what to do', async (rerun, firstCall) => {
  const service = await tillAtOpenBreaker(rerun, firstCall);
  const replies = [await service.pay(), await service.pay()];
  const [first, replay] = await Promise.all(replies.map((reply) => reply.json()));
  expect(first).toMatchObject({ code: 'CIRCUIT_OPEN', detail: expect.stringMatching(/may have been done.*new key/) });
  expect([replay, replies.map(retryAdvice), service.runs]).toEqual([first, [FINAL, FINAL], 1]);
  const { hint = '' } = service.logs.find(({ msg }) => msg === 'request errored');
  expect(hint.includes("rerun: 'unsent'")).toBe(firstCall === 'get');
});

test.each([
  ['unsent', 'get'],
  ['failed', 'post'],
])('rerun %s, a %s and then an open breaker: the key is freed, and the reply invites a retry', async (rerun, call) => {
  const service = await tillAtOpenBreaker(rerun, call);
  const reply = await service.pay();
  expect(Number(reply.headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await reply.json()).detail).not.toMatch(/final/);
  await service.pay();
  expect(service.runs).toBe(2);
});

test.each([
  ['set', (res) => res.status(429).set('Retry-After', '5').end()],
  ['an object', (res) => res.writeHead(503, { 'Retry-After': '5', 'X-Should-Retry': 'true' }).end()],
  ['a list', (res) => res.writeHead(503, 'Busy', ['Retry-After', '5', 'X-Note', 'retry-after']).end()],
])("a handler's own Retry-After, given by %s, is taken off a stored failure", async (_, fail) => {
  const service = await till((_req, res) => fail(res));
  expect([retryAdvice(await service.pay()), retryAdvice(await service.pay())]).toEqual([FINAL, FINAL]);
});

test.each([202, 402])("rerun: 'failed' stores a %i", async (status) => {
  const service = await till((_req, res) => res.status(status).set('Retry-After', '5').end(), { rerun: 'failed' });
  await service.pay();
  expect([retryAdvice(await service.pay()), service.runs]).toEqual([status === 202 ? ['5', null] : FINAL, 1]);
});

test("rerun: 'unsent' keeps the key while a write is still open", async () => {
  const handler = (_req, res) => {
    ledger.run(() => new Promise(() => {})).catch(() => {});
    res.status(500).end();
  };
  const service = await till(handler, { rerun: 'unsent' });
  const ledger = service.resilience.policy({ name: 'ledger' });
  await service.pay();
  expect([retryAdvice(await service.pay()), service.runs]).toEqual([FINAL, 1]);
  await service.clock.advance(60_000);
});

test("rerun: 'unsent' works without middleware()", async () => {
  const { resilience } = instance();
  const once = resilience.idempotency({ name: 'pay', scope: () => 'ada', rerun: 'unsent' });
  const bank = resilience.policy({ name: 'bank' });
  const runs = [];
  const lateWrites = [];
  const handler = async (req, res) => {
    runs.push(req.body.key);
    if (req.body.key === 'charged') await bank.run(() => {});
    else res.on('finish', () => lateWrites.push(bank.run(() => 'sent').catch(({ code }) => code)));
    res.status(500).end();
  };
  const url = await serve(express().post('/', once, express.json(), handler));
  for (const key of ['unsent', 'unsent', 'charged', 'charged']) {
    const headers = { 'idempotency-key': key, 'content-type': 'application/json' };
    await fetch(url, { method: 'POST', headers, body: JSON.stringify({ key }) });
  }
  expect(runs).toEqual(['unsent', 'unsent', 'charged']);
  expect(await Promise.all(lateWrites)).toEqual(['CANCELLED', 'CANCELLED']);
});

test('an unknown rerun is refused with the choices', () => {
  const options = { name: 'pay', scope: () => 'shop', rerun: true };
  expect(() => instance().resilience.idempotency(options)).toThrow(/rerun must be one of "never", "unsent", "failed"/);
});

test("rerun 'unsent': a handler that goes on after a timeout has answered cannot write beside its retry", async () => {
  const upstream = await fakeUpstream();
  const { resilience } = instance();
  const cards = resilience.client({ name: 'cards', baseUrl: upstream.url });
  const charges = [];
  const once = resilience.idempotency({ name: 'pay', scope: () => 'ann', rerun: 'unsent' });
  const app = express().use(resilience.middleware(), once, async (_req, res) => {
    if (charges.length === 0) res.sendStatus(503);
    charges.push(
      cards.post('/charge').then(
        () => res.headersSent || res.sendStatus(201),
        ({ code }) => code,
      ),
    );
  });
  const url = await serve(app);
  const pay = async () => (await fetch(url, { method: 'POST', headers: { 'idempotency-key': 'k' } })).status;
  expect([await pay(), await charges[0], await pay(), upstream.count]).toEqual([503, 'CANCELLED', 201, 1]);
});
