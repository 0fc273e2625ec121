import express from 'express';
import { expect, test } from 'vitest';
import { fakeUpstream, instance, nextEvent, serve } from '../support/harness.ts';
import { controlled } from './support.ts';

const times = async (count, work) => {
  for (let turn = 0; turn < count; turn++) await work(turn);
};

test("routes shows each route's traffic and commonest error, with an ID to search for and no message or parameter", async () => {
  const { resilience, run, status, logs } = await controlled();
  const app = express().use(resilience.middleware({ ignore: (req) => req.path === '/ping' }));
  app.get(['/ping'], (_req, res) => res.end());
  app.get('/products', (_req, res) => res.end());
  app.get('/cards/:number', (req) => {
    throw req.query.rare ? new RangeError('secret') : new TypeError('secret');
  });
  const url = await serve(app.use(resilience.errorHandler(), (_error, _req, res, _next) => res.sendStatus(500)));
  await fetch(`${url}/ping`);
  await times(5, () => fetch(`${url}/products`));
  await times(4, (turn) => fetch(`${url}/cards/secret${turn === 0 ? '?rare=1' : ''}`));

  const { routes } = JSON.parse(await run('routes --json'));

  expect(routes).toMatchObject([
    { route: 'GET /cards/:number', requests: 4, failed: 4, errorType: 'TypeError' },
    { route: 'GET /products', requests: 5, failed: 0, errorType: null },
  ]);
  expect(logs.find(({ correlationId }) => correlationId === routes[0].correlationId).err.type).toBe('TypeError');
  expect(await run('routes')).toMatch(/GET \/cards\/:number +4 +4 \(100%\) .* TypeError +[\da-f-]{36}\n/);
  expect(await run('status')).toContain('CRITICAL: GET /cards/:number is failing 100% of requests with TypeError');
  expect(JSON.stringify(await status())).not.toContain('secret');
});

test('a report lists a hundred routes, and never leaves out one that fails', async () => {
  const { resilience, status } = await controlled();
  const app = express().use(resilience.middleware());
  for (let index = 0; index < 150; index++)
    app.get(`/r${index}`, (_req, res) => res.sendStatus(index === 149 ? 500 : 200));
  const url = await serve(app);
  await times(150, (index) => fetch(`${url}/r${index}`));

  const [{ routes }] = (await status()).instances;

  expect([routes.length, routes[0].route]).toEqual([100, 'GET /r149']);
});

test('a route that stays slow is a problem for as long as it lasts, and its dependency is named', async () => {
  const { resilience, clock, run } = await controlled();
  const db = resilience.policy({ name: 'db', timeoutMs: 30_000 });
  let takesMs = 5;
  const app = express().use(resilience.middleware());
  const url = await serve(app.get('/cart', (_req, res) => db.run(() => clock.advance(takesMs)).then(() => res.end())));
  const visit = () => Promise.all([nextEvent(resilience, 'request'), fetch(`${url}/cart`)]);
  await times(20, visit);

  takesMs = 8000;
  await times(200, visit);
  expect(await run('status')).toMatch(/^test: 1 problem.*\n\nWARNING: Calls to db are slow\n.*at GET \/cart/);

  takesMs = 400;
  await times(25, visit);
  expect(await run('status')).toMatch(/^test: All clear/);
});

test('top puts the client that floods now above one that flooded and stopped', async () => {
  const { resilience, clock, run } = await controlled();
  const keyGenerator = (req) => req.query.from;
  const limit = resilience.rateLimit({ name: 'api', limit: 1000, keyGenerator });
  const url = await serve(express().use(limit, (_req, res) => res.end()));
  await times(65, () => fetch(`${url}/?from=192.0.2.1`));
  await times(35, (turn) => fetch(`${url}/?from=198.51.100.${turn}`));
  expect(await run('top api')).toMatch(/One client, \S+ sent 65% of the requests/);
  const [{ client: first }] = JSON.parse(await run('top api --json')).busiest;

  await clock.advance(50_000);
  await times(30, () => fetch(`${url}/?from=192.0.2.2`));

  const { busiest, summary } = JSON.parse(await run('top api --json'));
  expect(busiest.slice(0, 2)).toMatchObject([{ requests: 30 }, { client: first }]);
  expect(summary).toContain(`Now ${busiest[0].client} is sending 100% of the requests.`);
});

async function failingService(name, baseUrl, options) {
  const { resilience } = instance();
  const client = resilience.client({ name, baseUrl, retry: false });
  const app = express().use(resilience.middleware(), resilience.idempotency({ name: 'keys', scope: () => 'ann' }));
  return serve(app.use(() => client.get('/')).use(resilience.errorHandler(options)));
}

test('a service names its failing dependencies only if its code asks, and not in a stored or proxied reply', async () => {
  const upstream = await fakeUpstream();
  upstream.always(503);
  const named = async (url, init) => (await fetch(url, init)).headers.get('x-failing-dependencies');
  const pricing = await failingService('tax office', upstream.url, { nameDependencies: true });
  const shop = await failingService('pricing', pricing, { nameDependencies: true });

  expect(await named(shop)).toBe('pricing, tax_office');
  expect(await named(await failingService('pricing', pricing))).toBeNull();
  const keyed = { method: 'POST', headers: { 'idempotency-key': 'a' } };
  const replies = [await fetch(shop, keyed), await fetch(shop, keyed)];
  expect(
    replies.map(({ headers }) => [headers.has('idempotent-replayed'), headers.has('x-failing-dependencies')]),
  ).toEqual([
    [false, true],
    [true, false],
  ]);
  const proxy = instance().resilience.client({ name: 'shop', baseUrl: shop, retry: false });
  expect((await proxy.fetch(shop)).headers.has('x-failing-dependencies')).toBe(false);
});

test.each([
  ['tax, ledger', ', because it cannot use tax, ledger\n'],
  ['tax; run muruna undo', '\n'],
  ['a, b, c, d', '\n'],
  ['x'.repeat(101), '\n'],
])('status takes a dependency at its word only for a list of names: %s', async (header, ending) => {
  const { resilience, run } = await controlled();
  const baseUrl = await serve(express().use((_req, res) => res.set('x-failing-dependencies', header).sendStatus(502)));
  const pricing = resilience.client({ name: 'pricing', baseUrl, retry: false });
  await times(3, () => pricing.get('/').catch(() => {}));

  expect(await run('status')).toContain(`pricing is failing 100% of calls${ending}`);
});
