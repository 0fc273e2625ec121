import { expect, test } from 'vitest';
import { errorOf, shippingClient } from '../support/dependencies.ts';
import { fakeUpstream } from '../support/harness.ts';

const to = (location, status = 302) => ({ status, headers: { location } });

test.each([
  [303, 'GET', ''],
  [307, 'POST', '1'],
  [308, 'POST', '1'],
])("a POST's %i on the same origin is followed as a %s, with the client's headers", async (status, method, body) => {
  const { shipping, upstream } = await shippingClient({ headers: { 'x-key': 'secret' } });
  upstream.script(to('next?a=1', status));
  expect(await shipping.post('/orders/new', { json: 1 })).toMatchObject({ status: 200, attempts: 1 });
  expect(upstream.requests[1]).toMatchObject({ method, body, url: '/orders/next?a=1', headers: { 'x-key': 'secret' } });
});

test.each([
  ['post', 301],
  ['post', 302],
  ['patch', 301],
  ['patch', 302],
])('a %s that gets a %i is an error, neither turned into a GET nor sent again', async (method, status) => {
  const { shipping, upstream } = await shippingClient();
  upstream.script(to('/orders/', status));
  const error = await errorOf(shipping[method]('/orders', { json: 1, idempotencyKey: true }));
  expect(error).toMatchObject({ upstreamStatus: status, mayHaveApplied: true });
  expect([error.upstreamHeaders.location, upstream.count]).toEqual(['/orders/', 1]);
});

test('another origin gets none of the headers, and they do not return on the way back', async () => {
  const { shipping, upstream } = await shippingClient({ headers: { 'x-key': 'secret' } });
  const other = (await fakeUpstream()).script(to(`${upstream.url}/admin`));
  upstream.script(to(other.url));
  await shipping.get('/', { headers: { cookie: 'secret' } });
  for (const { headers } of [other.requests[0], upstream.requests[1]]) {
    expect(Object.keys(headers).sort()).toEqual(['accept', 'accept-encoding', 'connection', 'host', 'user-agent']);
  }
});

test.each(['post', 'delete'])('a %s is not repeated at another origin', async (method) => {
  const { shipping, upstream } = await shippingClient();
  const other = await fakeUpstream();
  upstream.script(to(other.url, 307));
  expect(await errorOf(shipping[method]('/'))).toMatchObject({ upstreamStatus: 307 });
  expect(other.count).toBe(0);
});

test.each([
  [undefined, 6],
  [0, 1],
])('with maxRedirects %s, a loop ends after %i requests', async (maxRedirects, count) => {
  const { shipping, upstream } = await shippingClient({ maxRedirects });
  upstream.always(to('/'));
  expect(await errorOf(shipping.get('/'))).toMatchObject({ upstreamStatus: 302 });
  expect(upstream.count).toBe(count);
});

test.each([404, 'reset'])('a POST whose result page gives %s is not repeated, and may have applied', async (step) => {
  const { shipping, upstream } = await shippingClient();
  upstream.script(to('/orders/1', 303), step);
  expect(await errorOf(shipping.post('/orders'))).toMatchObject({ attempts: 1, mayHaveApplied: true });
});
