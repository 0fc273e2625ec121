import { expect, test } from 'vitest';
import { dbPolicy, heldWork, service, shippingClient } from '../support/dependencies.ts';
import { nextEvent } from '../support/harness.ts';

async function checkout(options) {
  const parts = await shippingClient(options);
  const url = await service(parts.resilience, async (_req, res) => res.json((await parts.shipping.get('/')).data));
  return { ...parts, url };
}

test('an upstream that returns 500 becomes a 502 that tells nothing of it', async () => {
  const { url, upstream } = await checkout();
  upstream.always({ status: 500, body: 'table orders is locked', headers: { 'set-cookie': 'a=b' } });
  const reply = await fetch(url, { headers: { 'x-correlation-id': 'order-1' } });
  expect(reply.headers.has('set-cookie')).toBe(false);
  expect(await reply.json()).toEqual({
    type: 'about:blank',
    title: 'Bad Gateway',
    status: 502,
    detail: 'A service that this request needs has failed.',
    code: 'UPSTREAM_STATUS',
    correlationId: 'order-1',
  });
  expect(upstream.count).toBe(1);
});

test('an upstream that slows down becomes a 504, and its connection is dropped', async () => {
  const { url, upstream, clock } = await checkout({ retry: false });
  upstream.always('stall');
  const reply = fetch(url);
  await upstream.received(1);
  await clock.advance(2000);
  expect((await reply).status).toBe(504);
  expect(await upstream.requests[0].aborted).toBe(true);
});

test('an upstream that returns 429 is tried again when it said, and not before', async () => {
  const { url, upstream, clock, resilience } = await checkout();
  upstream.script({ status: 429, retryAfter: 3 });
  const planned = nextEvent(resilience, 'retry');
  const reply = fetch(url);
  expect(await planned).toMatchObject({ delayMs: 3000 });
  await clock.advance(3000);
  expect((await reply).status).toBe(200);
});

test('an upstream that resets connections is retried, then becomes a 502', async () => {
  const { url, upstream } = await checkout();
  upstream.script('reset', 200).always('reset');
  expect((await fetch(url)).status).toBe(200);
  expect(await (await fetch(url)).json()).toMatchObject({ status: 502, code: 'UPSTREAM_UNREACHABLE' });
  expect(upstream.count).toBe(5);
});

test('a database that stops answering has its queries cancelled, and then gets no more', async () => {
  const { db, resilience, clock } = dbPolicy();
  const { runs, work } = heldWork();
  const url = await service(resilience, async (_req, res) => res.json(await db.run(work)));
  const replies = Array.from({ length: 20 }, () => fetch(url));
  await expect.poll(() => runs.length, { timeout: 20_000 }).toBe(20);
  await clock.advance(2000);
  expect(new Set((await Promise.all(replies)).map(({ status }) => status))).toEqual(new Set([504]));
  expect(runs.every(({ signal }) => signal.aborted)).toBe(true);

  const refused = await fetch(url);
  expect(await refused.json()).toMatchObject({ status: 503, code: 'CIRCUIT_OPEN' });
  expect(refused.headers.get('retry-after')).toBe('5');
  expect(runs).toHaveLength(20);
});

test('a full queue answers 503 at once, and those already in it are served', async () => {
  const { db, resilience } = dbPolicy({ bulkhead: { concurrency: 1, queue: 1 } });
  const { runs, work } = heldWork();
  const url = await service(resilience, async (_req, res) => res.json(await db.run(work)));
  const [running, queued] = [db.run(work), db.run(() => 'queued')];
  const refused = await fetch(url);
  expect(await refused.json()).toMatchObject({ status: 503, code: 'BULKHEAD_FULL' });
  expect(refused.headers.get('retry-after')).toBe('1');
  runs[0].resolve('running');
  expect([await running, await queued]).toEqual(['running', 'queued']);
});
