import { expect, test } from 'vitest';
import { collect, errorOf, shippingClient } from '../support/dependencies.ts';
import { nextEvent } from '../support/harness.ts';

const date = new Date(1_800_000_000_000).toUTCString();
const usedUp = (reset) => ({ date, 'x-ratelimit-remaining': 0, 'x-ratelimit-reset': reset });
const PACED = { pace: { limit: 100, windowMs: 1000 }, retry: false };

const REFUSALS = [
  [403, usedUp(1_800_000_090)],
  [403, { 'retry-after': 90 }],
  [429, usedUp(90)],
  [429, usedUp(1_800_000_090_000)],
  [429, { 'retry-after-ms': 90_000, 'retry-after': 1 }],
  [429, { 'x-ratelimit-remaining-requests': 0, 'x-ratelimit-reset-requests': '1m30s' }],
  [429, { 'x-ratelimit-remaining-tokens': 0, 'x-ratelimit-reset-tokens': '1m29.5s500ms' }],
];

test.each(REFUSALS)('a %i with %j is retried after the wait, and holds back no other call', async (status, headers) => {
  const { shipping, upstream, resilience, clock } = await shippingClient({ deadlineMs: 100_000 });
  const outcomes = collect(resilience, 'attempt', ({ outcome }) => outcome);
  upstream.script({ status, headers });
  const call = shipping.get('/');
  expect((await nextEvent(resilience, 'retry')).delayMs).toBe(90_000);
  await shipping.get('/');
  await clock.advance(90_000);
  expect([(await call).attempts, outcomes]).toEqual([2, ['neutral', 'success', 'success']]);
});

test.each([...REFUSALS, [200, usedUp(90)]])('a %i with %j stops a paced client', async (status, headers) => {
  const { shipping, upstream } = await shippingClient(PACED);
  upstream.script({ status, headers });
  await shipping.get('/', { fallback: 1 });
  expect(await errorOf(shipping.get('/'))).toMatchObject({ code: 'QUOTA_EXHAUSTED', retryAfterMs: 90_000 });
});

test('a 403 with quota left is a plain refusal', async () => {
  const { shipping, upstream } = await shippingClient();
  upstream.always({ status: 403, headers: { ...usedUp(90), 'x-ratelimit-remaining': 7 } });
  expect(await errorOf(shipping.get('/', { fallback: 1 }))).toMatchObject({ attempts: 1, retryAfterMs: undefined });
});

test("a paced client is not stopped by one user's quota, or by GitHub's for searches", async () => {
  const { shipping, upstream } = await shippingClient(PACED);
  const get = async (authorization) => (await shipping.get('/', { headers: { authorization }, fallback: 1 })).degraded;
  const refusal = { status: 403, headers: usedUp(90) };
  upstream.script({ headers: { ...usedUp(90), 'x-ratelimit-resource': 'search' } }, 200, refusal, 200, refusal, 200);
  const degraded = [];
  for (const user of ['ada', 'ada', 'ada', 'bo', 'ada', 'bo']) degraded.push(await get(user));
  expect([degraded, upstream.count]).toEqual([[false, false, true, false, true, false], 6]);
});

test('a request that Envoy drops as overload is not retried, and opens no breaker', async () => {
  const { shipping, upstream } = await shippingClient({ breaker: { consecutiveFailures: 1 } });
  upstream.script({ status: 503, headers: { 'x-envoy-overloaded': 'true' } });
  expect(await errorOf(shipping.get('/'))).toMatchObject({ attempts: 1, retriesExhausted: true });
  expect((await shipping.get('/')).status).toBe(200);
});

test.each([
  ['X-API-Key', ({ shipping }, user) => shipping.fetch('/', { headers: { 'X-API-Key': user } })],
  ['a token in the query', ({ shipping }, user) => shipping.fetch(`/?page=1&access_token=${user}`)],
  [
    'X-API-Key on a guarded call',
    ({ resilience, upstream }, user) => resilience.fetch(upstream.url, { headers: { 'X-API-Key': user } }),
  ],
])("one user's quota does not stop another who differs only in %s", async (_, send) => {
  const parts = await shippingClient(PACED);
  parts.upstream.script({ status: 429, headers: usedUp(90) });
  const statuses = [];
  for (const user of ['ada', 'bo']) statuses.push((await send(parts, user)).status);
  expect(statuses).toEqual([429, 200]);
});

test('a quota still stops calls that differ in the rest of their query', async () => {
  const { shipping, upstream } = await shippingClient(PACED);
  upstream.script({ headers: usedUp(90) });
  await shipping.get('/?api_key=k&page_token=1');
  expect((await errorOf(shipping.get('/?api_key=k&page_token=2'))).code).toBe('QUOTA_EXHAUSTED');
});
