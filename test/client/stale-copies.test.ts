import { expect, test } from 'vitest';
import { errorOf, service, shippingClient } from '../support/dependencies.ts';

async function withCopies(options) {
  const parts = await shippingClient({ staleIfErrorMs: 60_000, retry: false, ...options });
  parts.upstream.always(503);
  return parts;
}

test('a copy is served only for the same path, query and headers', async () => {
  let user = 'ada';
  const { shipping, upstream } = await withCopies({ headers: () => ({ authorization: user }) });
  upstream.script({ json: "ada's" });
  await shipping.get('/me');
  await errorOf(shipping.get('/you'));
  await errorOf(shipping.get('/me', { query: { page: 2 } }));
  await errorOf(shipping.get('/me', { headers: { 'x-tenant': 'b' } }));
  await errorOf(shipping.post('/me'));
  expect(await shipping.get('/me')).toMatchObject({ data: "ada's", degraded: true });
  user = 'bob';
  expect(await errorOf(shipping.get('/me'))).toMatchObject({ upstreamStatus: 503 });
});

test('a copy serves a later request, with another correlation ID and deadline', async () => {
  const { shipping, upstream, resilience } = await withCopies();
  upstream.script({ json: 7 });
  const url = await service(resilience, async (_req, res) => res.json(await shipping.get('/')), {
    trustDeadline: true,
  });
  await fetch(url);
  const later = await fetch(url, { headers: { 'x-request-timeout-ms': '500' } });
  expect(await later.json()).toMatchObject({ data: 7, degraded: true });
});

test('a copy is served while the breaker is open, without its cookies', async () => {
  const { shipping, upstream } = await withCopies({ breaker: { consecutiveFailures: 1 } });
  upstream.script({ json: 7, headers: { 'set-cookie': 'session=1', etag: '"a"' } });
  await shipping.get('/');
  await shipping.get('/');
  const copy = await shipping.get('/');
  expect(copy).toMatchObject({ data: 7, attempts: 0, headers: { etag: '"a"' } });
  expect(copy.headers).not.toHaveProperty('set-cookie');
});

test("what a caller does to its data reaches nobody else's", async () => {
  const { shipping, upstream } = await withCopies();
  upstream.script({ body: Buffer.from('abc') });
  for (const _ of ['fresh', 'stale']) (await shipping.get('/')).data.fill(0);
  expect((await shipping.get('/')).data.toString()).toBe('abc');
});

test.each([403, 404, { json: 8, headers: { 'cache-control': 'private, no-store' } }])(
  'a reply of %o withdraws the copy',
  async (step) => {
    const { shipping, upstream } = await withCopies();
    upstream.script({ json: 7 }, step);
    for (const _ of [1, 2]) await shipping.get('/').catch(() => undefined);
    expect(await errorOf(shipping.get('/'))).toMatchObject({ upstreamStatus: 503 });
  },
);

test('a broken reply does not replace the last good one', async () => {
  const { shipping, upstream } = await withCopies();
  upstream.script({ json: 7 }, { body: '{', headers: { 'content-type': 'application/json' } });
  for (const _ of ['fresh', 'broken', 'down']) expect((await shipping.get('/')).data).toBe(7);
});
