import { expect, test } from 'vitest';
import { collect, errorOf, shippingClient } from '../support/dependencies.ts';
import { nextEvent } from '../support/harness.ts';

test.each([
  ['reset', 'failure', 3, true],
  [500, 'failure', 1, true],
  [501, 'failure', 1, true],
  [502, 'failure', 3, true],
  [503, 'failure', 3, true],
  [504, 'failure', 3, true],
  [429, 'neutral', 1, true],
  [{ status: 429, retryAfter: 0 }, 'neutral', 3, true],
  [304, 'success', 1, false],
  [404, 'success', 1, false],
  [408, 'success', 1, false],
])('%o is a %s, gets %i attempts, and falls back: %s', async (step, outcome, attempts, fallsBack) => {
  const { shipping, upstream, resilience } = await shippingClient();
  const outcomes = collect(resilience, 'attempt', (attempt) => attempt.outcome);
  upstream.always(step);
  const result = await shipping.get('/', { fallback: 1 }).catch((error) => error);
  expect(outcomes).toEqual(Array(attempts).fill(outcome));
  expect([result.attempts, result.degraded === true]).toEqual([attempts, fallsBack]);
});

test.each([
  ['get', 3],
  ['head', 3],
  ['put', 3],
  ['delete', 3],
  ['post', 1],
  ['patch', 1],
])('after a reset, a %s reaches the upstream %i times in all', async (method, count) => {
  const { shipping, upstream } = await shippingClient();
  upstream.always('reset');
  const error = await errorOf(shipping[method]('/'));
  expect(upstream.count).toBe(count);
  expect(error.mayHaveApplied).toBe(method !== 'get' && method !== 'head');
});

test('a POST that timed out is not sent again, and may have been applied', async () => {
  const { shipping, upstream, clock } = await shippingClient();
  upstream.always('stall');
  const failure = errorOf(shipping.post('/'));
  await upstream.received(1);
  await clock.advance(2000);
  expect(await failure).toMatchObject({ code: 'TIMEOUT', attempts: 1, mayHaveApplied: true });
});

test('a POST that provably was never sent is retried, and was not applied', async () => {
  const { shipping, upstream } = await shippingClient();
  await upstream.close();
  expect(await errorOf(shipping.post('/'))).toMatchObject({
    message: 'The connection to shipping failed (ECONNREFUSED)',
    attempts: 3,
    mayHaveApplied: false,
  });
});

test('a POST that timed out while connecting is not sent late as well as retried', async () => {
  const { shipping, upstream, clock } = await shippingClient();
  const setTimer = clock.setTimer.bind(clock);
  const timers = [];
  clock.setTimer = (callback, delayMs) => timers.push(callback) && setTimer(callback, delayMs);
  const reply = shipping.post('/');
  // No socket connects within one turn of the event loop.
  clock.now = () => 2000;
  timers[0]();
  expect(await reply).toMatchObject({ attempts: 2 });
  await shipping.get('/');
  expect(upstream.requests.map(({ method }) => method)).toEqual(['POST', 'GET']);
});

test('a refused write was not applied, unless an earlier attempt may have been', async () => {
  const { shipping, upstream } = await shippingClient();
  upstream.script(422, 'reset', 422);
  expect(await errorOf(shipping.put('/'))).toMatchObject({ attempts: 1, mayHaveApplied: false });
  expect(await errorOf(shipping.put('/'))).toMatchObject({ attempts: 2, mayHaveApplied: true });
});

test('one idempotency key is kept across attempts, and each call makes its own', async () => {
  const { shipping, upstream } = await shippingClient();
  upstream.script('reset', 503);
  for (const _ of [1, 2]) await shipping.post('/', { idempotencyKey: true });
  const [first, second, third, other] = upstream.requests.map(({ headers }) => headers['idempotency-key']);
  expect(first).toMatch(/^[\da-f-]{36}$/);
  expect([second, third]).toEqual([first, first]);
  expect(other).not.toBe(first);
});

test('a keyed write is retried while the first is still running, but not when the failure is a replay', async () => {
  const { shipping, upstream } = await shippingClient();
  const options = { headers: { 'Idempotency-Key': 'order-1' } };
  upstream.script({ status: 409, retryAfter: 0 }, 201, { status: 503, headers: { 'idempotent-replayed': 'true' } });
  expect(await shipping.post('/', options)).toMatchObject({ status: 201, attempts: 2 });
  expect(await errorOf(shipping.post('/', options))).toMatchObject({ upstreamStatus: 503, attempts: 1 });
});

test('Retry-After as a date is waited for by the clock of the upstream, past maxMs', async () => {
  const { shipping, upstream, resilience, clock } = await shippingClient();
  const hourAgo = (plusMs) => new Date(clock.epochMs() - 3_600_000 + plusMs).toUTCString();
  upstream.script({ status: 503, retryAfter: hourAgo(5000), headers: { date: hourAgo(0) } });
  const planned = nextEvent(resilience, 'retry');
  const reply = shipping.get('/');
  expect((await planned).delayMs).toBe(5000);
  await clock.advance(6000);
  expect(await reply).toMatchObject({ attempts: 2 });
});

test('a Retry-After past the deadline fails at once, and the error says how long', async () => {
  const { shipping, upstream } = await shippingClient();
  upstream.always({ status: 429, retryAfter: 3600 });
  expect(await errorOf(shipping.get('/'))).toMatchObject({ upstreamStatus: 429, attempts: 1, retryAfterMs: 3_600_000 });
});
