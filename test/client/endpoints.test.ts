import { describe, expect, test } from 'vitest';
import { controlled } from '../control/support.ts';
import { send } from '../support/callers.ts';
import { collect, dbPolicy, errorOf, fail, service, shippingClient } from '../support/dependencies.ts';
import { fakeUpstream, instance, metric } from '../support/harness.ts';

const failingAt = (pattern) => (request, res) => res.writeHead(pattern.test(request.url) ? 500 : 200).end();
const codeOf = (call) =>
  call.then(
    () => 'ok',
    ({ code }) => code,
  );
const countOf = (list, value) => list.filter((each) => each === value).length;
const wordFor = (number) => number.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);

describe('with default settings', () => {
  test.each([
    ['numbers', String],
    ['words', wordFor],
  ])('an endpoint that fails and takes most of the traffic is cut off alone, with %s as IDs', async (_, idOf) => {
    const { shipping, upstream, resilience } = await shippingClient({ retry: true });
    upstream.always(failingAt(/^\/track/));
    const [bad, good] = [[], []];
    for (let id = 0; id < 400; id++) {
      if (id % 4 > 0) bad.push(await codeOf(shipping.get(`/track/${idOf(id)}`)));
      else good.push(await codeOf(shipping.get(id % 8 ? '/rates' : `/labels/${idOf(id)}`)));
    }
    expect(countOf(good, 'ok')).toBe(100);
    expect(countOf(bad, 'CIRCUIT_OPEN')).toBeGreaterThan(260);
    expect(await metric(resilience, 'muruna_breaker_state', { state: 'closed' })).toBe(1);
  });

  test.each([
    ['a path', (client, id) => client.get(`/items/${id}`)],
    ['a query', (client, id) => client.get('/items', { query: { id } })],
    ['a body', (client, id) => client.post('/items', { json: { id } })],
    ['a token', (client, id) => client.get('/me', { headers: { Authorization: `Bearer ${id}` } })],
    ['a cookie', (client, id) => client.get('/me', { headers: { cookie: `session=${id}` } })],
  ])('one bad item in %s costs other callers nothing', async (_, ask) => {
    const { shipping, upstream } = await shippingClient({ retry: true });
    upstream.always(({ url, body, headers }, res) =>
      res.writeHead(/bad1/.test(url + body + headers.authorization + headers.cookie) ? 500 : 200).end(),
    );
    const [bad, good] = [[], []];
    for (let count = 0; count < 99; count++) bad.push(await codeOf(ask(shipping, 'bad1')));
    for (let id = 0; id < 100; id++) good.push(await codeOf(ask(shipping, id)));
    expect([countOf(bad, 'UPSTREAM_STATUS'), countOf(good, 'ok')]).toEqual([20, 100]);
  });

  test.each([500, 'reset', 'closed'])(
    'a dependency that is wholly down (%s) gets at most 40 attempts',
    async (step) => {
      const { shipping, upstream, resilience } = await shippingClient();
      const pathOf = (id) => `/${wordFor(id % 50)}/${id}`;
      for (let id = 0; id < 120; id++) await shipping.get(pathOf(id));
      if (step === 'closed') await upstream.close();
      else upstream.always(step);
      const attempts = collect(resilience, 'attempt');
      for (let id = 0; id < 120; id++) await codeOf(shipping.get(pathOf(id)));
      expect(attempts.length).toBeLessThanOrEqual(40);
      expect(await metric(resilience, 'muruna_breaker_state', { state: 'open' })).toBe(1);
    },
  );

  test('in a chain of three, routes that do not need the broken endpoint work at every hop', async () => {
    const shipping = (await fakeUpstream()).always(failingAt(/^\/track/));
    const hop = (baseUrl, isLocal) => {
      const { resilience } = instance();
      const next = resilience.client({ name: 'next', baseUrl, retry: { baseMs: 0 } });
      return service(resilience, async (req, res) => res.json(isLocal(req) ? 'own' : (await next.get(req.url)).status));
    };
    const gateway = await hop(await hop(shipping.url, (req) => req.url === '/cart'), () => false);
    const statuses = [];
    for (let id = 0; id < 60; id++) {
      for (let part = 0; part < 3; part++) await send(`${gateway}/track/${id}-${part}`);
      statuses.push((await send(`${gateway}/${id % 2 ? 'cart' : 'rates'}`)).status);
    }
    expect(countOf(statuses, 200)).toBe(60);
    expect(shipping.requests.filter(({ url }) => url.startsWith('/track')).length).toBeLessThanOrEqual(20);
  });
});

test('params are encoded, and their template names the endpoint', async () => {
  const { shipping, upstream, resilience, logs } = await shippingClient({ breaker: { failures: 3 } });
  const changes = collect(resilience, 'endpointBreaker');
  upstream.always(failingAt(/^\/track/));
  await shipping.get('/rates');
  for (const id of ['a/b?c', 'é', 7]) await codeOf(shipping.get('/track/:id', { params: { id } }));
  expect(upstream.requests.slice(1).map(({ url }) => url)).toEqual(['/track/a%2Fb%3Fc', '/track/%C3%A9', '/track/7']);
  expect(changes).toMatchObject([{ scope: 'endpoint', endpoint: 'GET /track/:id', to: 'open' }]);
  expect(logs).toContainEqual(expect.objectContaining({ endpoint: 'GET /track/:id', to: 'open' }));
});

test.each([
  ['/track/:id', {}, 'params.id must be'],
  ['/track/:id', { id: '' }, 'params.id must be'],
  ['/track/:id', { id: '..' }, '".." segment'],
  ['/search', { q: 'shoes' }, 'For a query string, use query'],
])('%s with params %j is refused unsent', async (path, params, message) => {
  const { shipping, upstream } = await shippingClient();
  expect((await errorOf(shipping.get(path, { params }))).message).toContain(message);
  expect(upstream.count).toBe(0);
});

test('endpoint tells operations on one URL apart', async () => {
  const { shipping, upstream } = await shippingClient();
  upstream.always((request, res) => res.writeHead(/search/.test(request.body) ? 500 : 200).end());
  const ask = (endpoint, id) => codeOf(shipping.post('/graphql', { endpoint, json: { endpoint, id } }));
  for (let id = 0; id < 20; id++) await ask('search', id);
  expect([await ask('search', 99), await ask('cart', 99)]).toEqual(['CIRCUIT_OPEN', 'ok']);
});

test("key gives each of a policy's shards its own breaker", async () => {
  const { db } = dbPolicy();
  for (let count = 0; count < 20; count++) await codeOf(db.run(fail, { key: 'eu' }));
  expect([await codeOf(db.run(fail, { key: 'eu' })), await db.run(() => 1, { key: 'us' })]).toEqual([
    'CIRCUIT_OPEN',
    1,
  ]);
});

test('an endpoint that was worked out from paths is shown only behind the control token', async () => {
  const { resilience, logs, status } = await controlled();
  const upstream = (await fakeUpstream()).always(failingAt(/^\/private/));
  const client = resilience.client({ name: 'shipping', baseUrl: upstream.url });
  const events = collect(resilience, 'endpointBreaker');
  await client.get('/rates');
  for (let id = 0; id < 20; id++) await codeOf(client.get(`/private/token${id}`));
  const error = await errorOf(client.get('/private/token1'));
  expect(events).toHaveLength(1);
  expect(JSON.stringify([logs, events, error.message, await resilience.registry.metrics()])).not.toContain('private');
  const shown = await status();
  expect(shown.instances[0].dependencies[0].endpoints).toMatchObject([{ endpoint: 'GET /private/:id', state: 'open' }]);
  expect(JSON.stringify(shown)).not.toContain('token1');
});
