import { expect, test } from 'vitest';
import { collect, errorOf, service, shippingClient } from '../support/dependencies.ts';
import { fakeUpstream, instance } from '../support/harness.ts';

test.each(['get', 'post', 'put', 'patch', 'delete', 'head'])('%s sends its own method', async (method) => {
  const { shipping, upstream } = await shippingClient();
  expect(await shipping[method]('/a')).toMatchObject({ status: 200, attempts: 1, degraded: false });
  expect(upstream.requests[0]).toMatchObject({ method: method.toUpperCase(), url: '/a' });
});

test("baseUrl's path goes before each call's, and its user and password become a header", async () => {
  const upstream = await fakeUpstream();
  const baseUrl = `${upstream.url.replace('//', '//ada:p%40ss@')}/v1/`;
  const shipping = instance().resilience.client({ name: 'shipping', baseUrl });
  await shipping.get('rates?a=1', { query: { b: ['x y', '&'], at: new Date(0), none: undefined } });
  expect(upstream.requests[0].url).toBe('/v1/rates?a=1&b=x+y&b=%26&at=1970-01-01T00%3A00%3A00.000Z');
  expect(upstream.requests[0].headers.authorization).toBe(`Basic ${btoa('ada:p@ss')}`);
});

test("a call's headers replace or remove the client's, whatever their case, for that call only", async () => {
  let token = 0;
  const { shipping, upstream } = await shippingClient({ headers: () => ({ 'X-Token': ++token, 'X-Plan': 'gold' }) });
  await shipping.get('/', { headers: { 'x-token': 'mine', 'X-PLAN': undefined } });
  await shipping.get('/');
  expect(upstream.requests.map(({ headers }) => [headers['x-token'], headers['x-plan']])).toEqual([
    ['mine', undefined],
    ['2', 'gold'],
  ]);
});

test.each([[new Headers({ a: '1' })], [new Map([['a', '1']])], [[['a', '1']]]])(
  'headers may be %o',
  async (headers) => {
    const { shipping, upstream } = await shippingClient();
    await shipping.get('/', { headers });
    expect(upstream.requests[0].headers.a).toBe('1');
  },
);

test('each request passes on its own correlation ID over a shared connection', async () => {
  const { resilience, shipping, upstream } = await shippingClient({}, { correlationHeader: 'X-Trace' });
  const url = await service(resilience, async (_req, res) => res.json(await shipping.get('/')));
  for (const id of ['one', 'two']) await fetch(url, { headers: { 'x-trace': id } });
  await shipping.get('/');
  expect(upstream.requests.map(({ headers }) => headers['x-trace'])).toEqual(['one', 'two', undefined]);
});

test.each([
  [{ json: { a: 'é' } }, 'application/json', '{"a":"é"}'],
  [{ json: null }, 'application/json', 'null'],
  [{ json: 1, headers: { 'Content-Type': 'application/merge-patch+json' } }, 'application/merge-patch+json', '1'],
  [{ body: 'é' }, 'text/plain; charset=utf-8', 'é'],
  [{ body: Buffer.from('bytes') }, undefined, 'bytes'],
  [{ body: new URLSearchParams({ a: 'b c' }) }, 'application/x-www-form-urlencoded;charset=UTF-8', 'a=b+c'],
  [{ body: new Blob(['a,b'], { type: 'text/csv' }) }, 'text/csv', 'a,b'],
])('%o is sent whole on every attempt', async (options, type, body) => {
  const { shipping, upstream } = await shippingClient();
  upstream.script(503);
  await shipping.put('/', options);
  expect(upstream.requests.map((request) => [request.headers['content-type'], request.body])).toEqual([
    [type, body],
    [type, body],
  ]);
});

test('a form is sent with its own boundary', async () => {
  const { shipping, upstream } = await shippingClient({ headers: { 'content-type': 'application/json' } });
  const body = new FormData();
  body.set('label', 'fragile');
  await shipping.post('/', { body });
  const [sent] = upstream.requests;
  expect((await new Response(sent.body, { headers: sent.headers }).formData()).get('label')).toBe('fragile');
});

test("a call never leaves baseUrl's origin", async () => {
  const { shipping, upstream } = await shippingClient({ headers: { authorization: 'secret' } });
  const other = await fakeUpstream();
  const { host } = new URL(other.url);
  expect(await errorOf(shipping.get(other.url))).toMatchObject({ code: 'INVALID_REQUEST' });
  expect(await errorOf(shipping.fetch(new Request(other.url)))).toMatchObject({ code: 'INVALID_REQUEST' });
  for (const path of [`//${host}/`, `@${host}/`, `\\\\${host}/`, `${upstream.url}/next`]) await shipping.get(path);
  expect([upstream.count, other.count]).toEqual([4, 0]);
});

test.each([
  [[undefined], /path must be a string/],
  [['/users/../secret'], /".." segment/],
  [['/', null], /object of options/],
  [['/', { amount: 'secret' }], /no option "amount"/],
  [['/', { json: 1, body: 'secret' }], /not both/],
  [['/', { json: { secret: 1n } }], /JSON.stringify\(\) failed/],
  [['/', { body: { a: 'secret' } }], /For an object, use json/],
  [['/', { query: { a: { b: 'secret' } } }], /query value/],
  [['/', { query: { a: new Date('secret') } }], /query value/],
  [['/', { query: new Map([['a', 'secret']]) }], /query must be/],
  [['/', { signal: new AbortController() }], /must be an AbortSignal/],
  [['/', { idempotencyKey: 'secret\n' }], /idempotencyKey/],
  [['/', { idempotencyKey: ' ' }], /idempotencyKey/],
  [['/', { headers: { a: 'secret\r\nb: c' } }], /invalid a header/],
  [['/', { headers: { a: Promise.resolve('secret') } }], /header value/],
  [['/', { headers: { a: () => 'secret' } }], /header value/],
  [['/', { headers: Promise.resolve({}) }], /not a promise/],
  [['/', { headers: 'secret' }], /headers must be an object/],
])('a wrong call names its cause, quotes no value, sends nothing and trips nothing (%#)', async (args, message) => {
  const { shipping, upstream, resilience } = await shippingClient({ breaker: { consecutiveFailures: 1 } });
  const changes = collect(resilience, 'breaker');
  const error = await errorOf(shipping.post(...args));
  expect(error).toMatchObject({ code: 'INVALID_REQUEST', message: expect.stringMatching(message) });
  expect(error.message).not.toContain('secret');
  expect([upstream.count, changes, error.mayHaveApplied]).toEqual([0, [], false]);
});

test('close() cancels calls in flight and later ones, without retries or blame', async () => {
  const { shipping, upstream, resilience } = await shippingClient();
  const outcomes = collect(resilience, 'attempt', ({ outcome }) => outcome);
  upstream.always('stall');
  const inFlight = errorOf(shipping.post('/'));
  await upstream.received(1);
  await resilience.close();
  expect(await inFlight).toMatchObject({ code: 'CANCELLED', mayHaveApplied: true });
  expect(await errorOf(shipping.get('/'))).toMatchObject({ code: 'CANCELLED' });
  expect(outcomes).toEqual(['neutral', 'neutral']);
});
