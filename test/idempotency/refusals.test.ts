import { expect, test } from 'vitest';
import { fakeUpstream, instance, metric, nextEvent } from '../support/harness.ts';
import { gate, till } from './till.ts';

const charge = (_req, res, run) => res.status(201).json({ charge: run });

test('a write without a key runs each time, unless a key is required; a GET is never replayed', async () => {
  const [lenient, strict] = [await till(charge), await till(charge, { required: true })];
  for (let twice = 0; twice < 2; twice++) {
    await lenient.pay({ key: null });
    await strict.pay({ method: 'GET', body: undefined });
  }
  expect(await (await strict.pay({ key: null })).json()).toMatchObject({
    status: 400,
    code: 'IDEMPOTENCY_KEY_MISSING',
  });
  expect([lenient.runs, strict.runs]).toEqual([2, 2]);
});

test.each([
  ['', 400],
  ['""', 400],
  ['"open', 400],
  ['é', 400],
  ['k'.repeat(256), 400],
  ['k'.repeat(255), 201],
  [`"${'k'.repeat(255)}"`, 201],
])('the key %j is answered with %i', async (key, status) => {
  expect((await (await till(charge)).pay({ key })).status).toBe(status);
});

test("the application's own fingerprint replaces the body", async () => {
  const upload = { headers: { 'content-type': 'application/pdf', digest: 'one' } };
  const custom = await till(charge, { fingerprint: (req) => req.get('digest') });
  expect((await custom.pay(upload)).status).toBe(201);
  expect((await custom.pay({ headers: { ...upload.headers, digest: 'two' } })).status).toBe(422);
});

test('a request whose caller has no name is not run under a shared one', async () => {
  const service = await till(charge);
  expect((await service.pay({ headers: { 'x-user': '' } })).status).toBe(500);
  expect(service.logs[0].err.message).toMatch(/scope named no caller/);
  expect(service.runs).toBe(0);
});

test('a full store refuses new keys and forgets none, until they expire', async () => {
  const service = await till(charge, { maxKeys: 2, ttlMs: 60_000 });
  for (const key of ['a', 'b']) await service.pay({ key });

  await service.clock.advance(20_000);
  const refused = await service.pay({ key: 'c' });
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([503, '40']);
  expect(await (await service.pay({ key: 'a' })).json()).toEqual({ charge: 1 });

  await service.clock.advance(40_000);
  expect(await (await service.pay({ key: 'c' })).json()).toEqual({ charge: 3 });
});

test('one caller cannot fill the store for the others, and a gauge shows how full it is', async () => {
  const service = await till(charge, { maxKeys: 10, ttlMs: 1000 });
  const fullness = () => metric(service.resilience, 'muruna_idempotency_memory_used_ratio');
  const statuses = [];
  for (const key of 'abcdefghija') statuses.push((await service.pay({ key })).status);
  expect([statuses, await fullness()]).toEqual([[...Array(9).fill(201), 429, 201], 0.9]);
  expect((await service.pay({ headers: { 'x-user': 'bob' } })).status).toBe(201);

  await service.clock.advance(1000);
  expect([await fullness(), (await service.pay({ key: 'j' })).status]).toEqual([0, 201]);
});

test("a caller's hang-up and deadline cancel nothing, since it will come back for the reply", async () => {
  const [upstream, held] = [await fakeUpstream(), gate()];
  upstream.script((_request, res) => held.then(() => res.end()));
  const service = await till(async (_req, res) => res.json((await cards.get('/card')).status));
  const cards = service.resilience.client({ name: 'cards', baseUrl: upstream.url });
  const caller = new AbortController();
  service.pay({ signal: caller.signal, headers: { 'x-request-timeout-ms': '100' } }).catch(() => {});
  await upstream.received(1);
  caller.abort();
  await nextEvent(service.resilience, 'request');
  await service.clock.advance(200);

  held.open();
  expect(await nextEvent(service.resilience, 'call')).toMatchObject({ result: 'success' });
  expect(await (await service.pay()).json()).toBe(200);
});

test('maxBodyBytes cannot be more than Redis can be sent in one wait', () => {
  const options = { name: 'pay', scope: () => 'shop', maxBodyBytes: 8 * 1024 * 1024 + 1 };
  expect(() => instance().resilience.idempotency(options)).toThrow(/maxBodyBytes/);
});

test('scope is required, and the error says what it is', () => {
  expect(() => instance().resilience.idempotency({ name: 'pay' })).toThrow(
    /scope must be a function that names the caller/,
  );
});
