import { expect, test } from 'vitest';
import { errorOf, shippingClient } from '../support/dependencies.ts';

/** A retrying policy around a client of the same name. */
async function nested(policyOptions = {}, clientOptions = {}) {
  const parts = await shippingClient(clientOptions);
  return { ...parts, outer: parts.resilience.policy({ name: 'shipping', retry: { baseMs: 0 }, ...policyOptions }) };
}

test.each([
  ['both time out together', {}, {}],
  ['the policy times out first', { timeoutMs: 1000 }, {}],
  ['the client times out first', { timeoutMs: 3000 }, {}],
  ['the client leaves retries to its caller', { timeoutMs: 3000 }, { retry: false }],
])('a POST without a key is sent once when %s', async (_, policyOptions, clientOptions) => {
  const { outer, shipping, upstream, clock } = await nested(policyOptions, clientOptions);
  upstream.always('stall');
  const failure = errorOf(
    outer.run(async () => {
      await null;
      return shipping.post('/charge');
    }),
  );
  await upstream.received(1);
  await clock.advance(20_000);
  expect(await failure).toMatchObject({ code: 'TIMEOUT', attempts: 1, mayHaveApplied: true });
  expect(upstream.count).toBe(1);
});

test.each([
  ['no key', {}, 1],
  ['a key that each call makes up', { idempotencyKey: true }, 1],
  ['a key of its own', { idempotencyKey: 'order-1' }, 3],
])('work that fails after a POST with %s is run again only if that is safe', async (_, options, times) => {
  const { outer, shipping, upstream } = await nested();
  const work = () => shipping.post('/charge', options).then(() => Promise.reject(new Error('down')));
  expect((await errorOf(outer.run(work))).message).toBe('down');
  expect(upstream.count).toBe(times);
});

test('work whose POST was refused is retried', async () => {
  const { outer, shipping, upstream } = await nested({}, { retry: false });
  upstream.script(429);
  expect((await outer.run(() => shipping.post('/charge'))).status).toBe(200);
  expect(upstream.count).toBe(2);
});

test('an attempt that timed out and the retry after it do not both send the POST', async () => {
  const { outer, shipping, upstream, clock } = await nested();
  const posts = [];
  const work = async ({ attempt }) => {
    await new Promise((resolve) => clock.setTimer(resolve, attempt === 1 ? 2500 : 1000));
    posts.push(shipping.post('/charge').catch(({ code }) => code));
    return posts.at(-1);
  };
  const call = outer.run(work);
  await clock.advance(3000);
  await call;
  expect(await Promise.all(posts)).toMatchObject([{ status: 200 }, 'CANCELLED']);
  expect(upstream.count).toBe(1);
});

test("a client's error keeps its own figures through a policy of the same name", async () => {
  const { outer, shipping, upstream } = await nested();
  upstream.always(503);
  expect(await errorOf(outer.run(() => shipping.get('/')))).toMatchObject({ attempts: 3, mayHaveApplied: false });
  expect(upstream.count).toBe(3);
});
