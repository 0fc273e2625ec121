import express from 'express';
import express4 from 'express4';
import { nameOperation } from 'muruna';
import { describe, expect, test } from 'vitest';
import { metric, serve } from '../support/harness.ts';
import { controlled } from './support.ts';

async function shop(makeApp = express) {
  const parts = await controlled();
  const { resilience } = parts;
  const runs = [];
  const handler = (req, res) => res.json(runs.push(req.originalUrl));
  const pass = (_req, _res, next) => next();
  const app = makeApp()
    .use(resilience.middleware(), resilience.idempotency({ name: 'orders', scope: () => 'all' }))
    .use('/ops', resilience.ops())
    .use('/api', (req, res, next) => (req.query.stranger ? res.sendStatus(401) : next()))
    .use(
      '/api',
      makeApp.Router().get('/search/:word', pass, pass, handler).get('/cart', handler).post('/cart', handler),
    )
    .use('/graphql', pass, (req, res) => {
      nameOperation('GetCart');
      handler(req, res);
    });
  const url = await serve(app);
  const call = (path, init) => fetch(url + path, init);
  const statusOf = async (path, init) => (await call(path, init)).status;
  for (const path of ['/api/search/a', '/api/cart', '/api/cart?stranger=1', '/graphql', '/ops/readyz'])
    await call(path);
  await call('/api/cart', { method: 'POST' });
  runs.length = 0;
  return { ...parts, url, runs, call, statusOf };
}

const SEARCH = 'GET /api/search/:word';

describe.each([
  ['Express 5', express],
  ['Express 4', express4],
])('on %s', (_name, makeApp) => {
  test('a route that is off answers 503 before its handler, and no other route does', async () => {
    const { run, call, statusOf, runs, resilience } = await shop(makeApp);
    expect(await run('route off --for 10m', SEARCH)).toContain('100% of its requests get 503');

    const refused = await call('/api/search/shoes');

    expect([refused.status, (await refused.json()).code]).toEqual([503, 'ROUTE_OFF']);
    expect(Object.fromEntries(refused.headers)).toMatchObject({
      'retry-after': '600',
      'x-outage': 'false',
      'x-should-retry': 'false',
    });
    expect([await statusOf('/api/search/a', { method: 'HEAD' }), await statusOf('/api/cart')]).toEqual([503, 200]);
    expect(runs).toEqual(['/api/cart']);
    expect(await metric(resilience, 'muruna_requests_total', { outcome: 'shed' })).toBe(2);
    await run('route on', SEARCH);
    expect(await statusOf('/api/search/a')).toBe(200);
  });

  test('a handler mounted with use() can be switched off, but middleware takes no route with it', async () => {
    const { run, statusOf, runs } = await shop(makeApp);
    await run('route off', 'get  /graphql');
    await run('route off', 'GET /api');
    expect([await statusOf('/graphql'), await statusOf('/api/cart'), runs]).toEqual([503, 200, ['/api/cart']]);
  });

  test('middleware that has yet to pass a request on, as on a new instance, takes no route with it', async () => {
    const { resilience, run } = await controlled();
    const answer = (_req, res) => res.end();
    const app = makeApp()
      .use(resilience.middleware())
      .use('/api', (req, res, next) => (req.query.stranger ? res.sendStatus(401) : next()))
      .get('/api/cart', answer)
      .use('/legacy', answer);
    const url = await serve(app);
    const statusOf = async (path) => (await fetch(url + path)).status;
    await statusOf('/api/cart?stranger=1');
    for (let turn = 0; turn < 20; turn++) await statusOf(`/legacy/${turn}`);
    await run('route off', 'GET /api');
    await run('route off', 'GET /legacy');
    expect([await statusOf('/api/cart'), await statusOf('/legacy/page')]).toEqual([200, 503]);
  });
});

test('it expires, is audited, and can be undone', async () => {
  const { run, statusOf, clock } = await shop();
  await run('route off /api/search/:word --for 1m --reason slow');
  await clock.advance(60_000);
  expect(await statusOf('/api/search/a')).toBe(200);
  await run('route off', SEARCH);
  await run('undo');
  expect(await statusOf('/api/search/a')).toBe(200);
  expect(await run('audit')).toMatch(/undo.*\n.*set.*\n.*expire.*\n.*set.*routes\.GET \/api\/search\/:word\.off.*slow/);
});

test('a share is drawn once for each request, however many handlers the route has', async () => {
  const { run, statusOf, runs } = await shop();
  await run('route off --share 50%', SEARCH);
  for (let turn = 0; turn < 200; turn++) await statusOf('/api/search/a');
  // Five standard deviations. A draw for each of the three handlers would leave 25.
  expect(Math.abs(runs.length - 100)).toBeLessThan(36);
});

test('the refusal is not stored under an idempotency key', async () => {
  const { run, statusOf, runs } = await shop();
  const keyed = { method: 'POST', headers: { 'idempotency-key': 'order-1' } };
  await run('route off', 'POST /api/cart');
  expect(await statusOf('/api/cart', keyed)).toBe(503);
  await run('undo');
  expect([await statusOf('/api/cart', keyed), runs.length]).toEqual([200, 1]);
});

test("a caller's client neither retries it, nor stops calling other routes", async () => {
  const { run, url, resilience } = await shop();
  const options = { breaker: { failures: 2 }, pace: { limit: 1000, windowMs: 1000 } };
  const client = resilience.client({ name: 'shop', baseUrl: url, ...options });
  await run('route off', SEARCH);
  for (const word of 'abcd')
    await expect(client.get(`/api/search/${word}`)).rejects.toMatchObject({ upstreamStatus: 503 });
  expect((await client.get('/api/cart')).status).toBe(200);
  expect(await metric(resilience, 'muruna_requests_total', { outcome: 'shed' })).toBe(4);
});

test.each([
  ['GET /api/serch/:word', `Did you mean ${SEARCH}?`],
  ['/api/cart', 'is ambiguous'],
  ['GetCart', 'Only all of "GET /graphql" can be switched off'],
  ['GET /graphql GetCart', 'is an operation'],
  ['GET /ops/readyz', 'health or control route'],
  ['POST /ops/control/changes', 'health or control route'],
])('%s is refused', async (name, why) => {
  const { cli, status } = await shop();
  expect(await cli('route', 'off', name)).toMatchObject({ code: 1, stderr: expect.stringContaining(why) });
  expect((await status()).overrides).toEqual([]);
});
