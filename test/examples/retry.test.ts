import { expect, test } from 'vitest';
import { dbPolicy, errorOf, fail, shippingClient } from '../support/dependencies.ts';
import { nextEvent } from '../support/harness.ts';

test('five attempts without jitter wait 100, 200, 400 and 800 ms', async () => {
  const { db, clock } = dbPolicy({ retry: { attempts: 5, baseMs: 100, jitter: 'none' } });
  const startedAt = [];
  const failure = errorOf(db.run(() => startedAt.push(clock.now()) && fail()));
  await clock.advance(1500);
  await failure;
  expect(startedAt).toEqual([0, 100, 300, 700, 1500]);
});

test('three retries of 2 s each, with waits from 100 ms capped at 1 s, end in one log line', async () => {
  const retry = { attempts: 4, baseMs: 100, maxMs: 1000 };
  const { resilience, shipping, upstream, clock, logs } = await shippingClient({ timeoutMs: 2000, retry });
  upstream.always('stall');
  const failure = errorOf(shipping.get('/'));
  for (const [index, ceiling] of [100, 200, 400].entries()) {
    await upstream.received(index + 1);
    const planned = nextEvent(resilience, 'retry');
    await clock.advance(2000);
    expect((await planned).delayMs).toBeLessThanOrEqual(ceiling);
    await clock.advance(ceiling);
  }
  await upstream.received(4);
  await clock.advance(2000);
  expect(await failure).toMatchObject({ code: 'TIMEOUT', attempts: 4 });
  expect(logs.map(({ msg }) => msg)).toEqual(['call to shipping failed after 4 attempts']);
});

test.each([400, 401, 403])('a %i is never retried', async (status) => {
  const { shipping, upstream } = await shippingClient();
  // A 403 that says when to come back is a quota, as at GitHub.
  upstream.always(status === 403 ? status : { status, retryAfter: 0 });
  expect(await errorOf(shipping.get('/'))).toMatchObject({ upstreamStatus: status, attempts: 1 });
});

test('a payment is retried only with a key', async () => {
  const { shipping: payment, upstream } = await shippingClient();
  upstream.script(503, 503);
  expect(await errorOf(payment.post('/charges', { json: {} }))).toMatchObject({ attempts: 1, mayHaveApplied: true });
  expect(await payment.post('/charges', { json: {}, idempotencyKey: 'order-1' })).toMatchObject({ attempts: 2 });
});
