import { expect, test } from 'vitest';
import { controlled } from '../control/support.ts';
import { dbPolicy, errorOf, fail, heldWork, shippingClient } from '../support/dependencies.ts';

test('calls go in order, never more than the limit in a window', async () => {
  const { db, clock } = dbPolicy({ pace: { limit: 2, windowMs: 1000 } });
  const calls = Array.from({ length: 5 }, () => db.run(() => clock.now()));
  await clock.advance(3000);
  expect(await Promise.all(calls)).toEqual([0, 0, 1050, 1050, 2100]);
});

test('retries count against the pace', async () => {
  const { db, clock } = dbPolicy({ pace: { limit: 1, windowMs: 1000 }, retry: { baseMs: 0 } });
  const call = db.run(({ attempt }) => (attempt < 3 ? fail() : clock.now()));
  await clock.advance(3000);
  expect(await call).toBe(2100);
});

test('a call that could not go before its deadline is refused at once, and may fall back', async () => {
  const { db } = dbPolicy({ pace: { limit: 1, windowMs: 60_000 } });
  await db.run(() => 1);
  expect(await errorOf(db.run(() => 1))).toMatchObject({ code: 'QUOTA_EXHAUSTED', retryAfterMs: 60_050 });
  expect(await db.run(() => 1, { fallback: 'later' })).toBe('later');
});

test('a cancelled call gives up its place in line', async () => {
  const { db, clock } = dbPolicy({ pace: { limit: 1, windowMs: 1000 } });
  const controller = new AbortController();
  await db.run(() => 1);
  const cancelled = errorOf(db.run(() => 1, { signal: controller.signal }));
  const next = db.run(() => clock.now());
  await clock.advance(10);
  controller.abort();
  expect(await cancelled).toMatchObject({ code: 'CANCELLED' });
  await clock.advance(2000);
  expect(await next).toBe(1050);
});

test('calls that queued at the bulkhead do not leave it in a burst', async () => {
  const { db, clock } = dbPolicy({
    timeoutMs: 60_000,
    pace: { limit: 2, windowMs: 1000 },
    bulkhead: { concurrency: 1 },
  });
  const { runs, work } = heldWork();
  const blocker = db.run(work);
  const calls = Array.from({ length: 5 }, () => db.run(() => clock.now()));
  await clock.advance(5000);
  runs[0].resolve();
  await blocker;
  await clock.advance(5000);
  expect(await Promise.all(calls)).toEqual([5000, 5000, 6050, 6050, 7100]);
});

test('a call that the bulkhead refuses uses no quota', async () => {
  const { db } = dbPolicy({ pace: { limit: 2, windowMs: 60_000 }, bulkhead: { concurrency: 1, queue: 0 } });
  const { runs, work } = heldWork();
  const blocker = db.run(work);
  expect(await errorOf(db.run(work))).toMatchObject({ code: 'BULKHEAD_FULL' });
  runs[0].resolve();
  await blocker;
  expect(await db.run(() => 'sent')).toBe('sent');
});

test.each([
  ['RateLimit', { headers: { ratelimit: '"api";r=0;t=30' } }],
  ['RateLimit-Reset', { headers: { 'ratelimit-remaining': 0, 'ratelimit-reset': 30 } }],
  [
    'a Unix time',
    { headers: { date: new Date(2e12).toUTCString(), 'ratelimit-remaining': 0, 'ratelimit-reset': 2e9 + 30 } },
  ],
  ['Retry-After', { status: 429, retryAfter: 30, headers: { ratelimit: '"api";r=0;t=1' } }],
])('a paced client stops for as long as %s says', async (_name, reply) => {
  const { shipping, upstream, clock } = await shippingClient({ pace: { limit: 100, windowMs: 1000 } });
  upstream.script(reply);
  await shipping.get('/', { fallback: null });
  const refusal = await errorOf(shipping.get('/'));
  expect(refusal.code).toBe('QUOTA_EXHAUSTED');
  expect(refusal.retryAfterMs).toBeCloseTo(30_000, -1);
  await clock.advance(30_000);
  expect((await shipping.get('/')).status).toBe(200);
});

test('a paced client sends what the upstream says remains, and no more', async () => {
  const { shipping, upstream } = await shippingClient({ pace: { limit: 100, windowMs: 1000 } });
  upstream.script({ headers: { ratelimit: '"api";r=2;t=30' } });
  for (let call = 0; call < 6; call++) await shipping.get('/', { fallback: null });
  expect(upstream.count).toBe(3);
});

test('calls that the upstream had already counted are not taken off what remains a second time', async () => {
  const { shipping, upstream } = await shippingClient({ pace: { limit: 100, windowMs: 60_000 } });
  const held = [];
  upstream.always((_request, res) => {
    res.setHeader('RateLimit', `"api";r=${10 - upstream.count};t=60`);
    if (upstream.count > 6) res.end();
    else if (held.push(res) === 6) for (const reply of held.toReversed()) reply.end();
  });

  await Promise.all(Array.from({ length: 6 }, () => shipping.get('/')));
  for (let call = 0; call < 6; call++) await shipping.get('/', { fallback: null });
  expect(upstream.count).toBe(10);
});

test('a call waits for replies that may free quota, and not for the end of the window', async () => {
  const { shipping, upstream, clock } = await shippingClient({ pace: { limit: 100, windowMs: 60_000 } });
  const remaining = { ratelimit: '"api";r=1;t=60' };
  const slowReply = new Promise((resolve) => upstream.script((_request, res) => resolve(res), { headers: remaining }));
  const slow = shipping.get('/');
  const res = await slowReply;
  await shipping.get('/');

  const waiting = shipping.get('/');
  await clock.advance(100);
  expect(upstream.count).toBe(2);
  res.writeHead(200, remaining).end();
  await slow;
  await clock.advance(50);
  expect((await waiting).status).toBe(200);
});

test("a replayed failure's Retry-After does not stop a paced client", async () => {
  const { shipping, upstream } = await shippingClient({ pace: { limit: 100, windowMs: 1000 } });
  upstream.script({ status: 503, retryAfter: 30, headers: { 'idempotent-replayed': 'true' } });
  await errorOf(shipping.post('/', { idempotencyKey: 'order-17' }));
  expect((await shipping.get('/')).status).toBe(200);
});

test('a pace that is raised lets the waiting calls go at once', async () => {
  const { resilience, clock, set } = await controlled();
  const db = resilience.policy({ name: 'db', deadlineMs: 60_000, pace: { limit: 1, windowMs: 6000 } });
  const calls = Array.from({ length: 4 }, () => db.run(() => clock.now()));
  await clock.advance(100);
  await set({ 'policies.db.pace.limit': 1000 });
  expect(await Promise.all(calls)).toEqual([0, 100, 100, 100]);
});
