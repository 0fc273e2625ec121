import { getEventListeners } from 'node:events';
import { createServer } from 'node:net';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { errorOf, listen, shippingClient } from '../support/dependencies.ts';

test("fetch takes a path, a URL or a Request, and adds the client's headers", async () => {
  const { shipping, upstream } = await shippingClient({ headers: { 'x-key': 'k' } });
  const url = `${upstream.url}/a?b=1`;
  for (const input of ['/a?b=1', url, new URL(url), new Request(url)]) {
    const response = await shipping.fetch(input);
    expect([response.url, response.redirected, await response.json()]).toEqual([url, false, { ok: true }]);
  }
  expect(upstream.requests.map(({ headers }) => headers['x-key'])).toEqual(['k', 'k', 'k', 'k']);
  expect(await errorOf(shipping.fetch({ url }))).toMatchObject({ code: 'INVALID_REQUEST' });
});

test('a bad status is retried and counted, then returned as a response', async () => {
  const { shipping, upstream } = await shippingClient({ breaker: { consecutiveFailures: 3 } });
  upstream.always({ status: 503, body: gzipSync('busy'), headers: { 'content-encoding': 'gzip' } });
  const response = await shipping.fetch('/');
  expect([response.status, await response.text(), upstream.count]).toEqual([503, 'busy', 3]);
  expect(await errorOf(shipping.fetch('/'))).toMatchObject({ code: 'CIRCUIT_OPEN' });
});

test("a Request's text body is sent again on a retry, and a stream is not", async () => {
  const { shipping, upstream } = await shippingClient();
  upstream.script(503, 200, 503);
  await shipping.fetch(new Request(upstream.url, { method: 'PUT', body: 'text' }));
  const streamed = await shipping.fetch('/', { method: 'PUT', body: new Blob(['stream']).stream() });
  expect(streamed.status).toBe(503);
  expect(upstream.requests.map(({ body }) => body)).toEqual(['text', 'text', 'stream']);
});

test('redirects are followed, returned or refused, as asked', async () => {
  const { shipping, upstream } = await shippingClient();
  const moved = { status: 302, headers: { location: '/next' } };
  upstream.script(moved, 200, moved, moved);
  expect(await shipping.fetch('/')).toMatchObject({ status: 200, redirected: true, url: `${upstream.url}/next` });
  expect((await shipping.fetch('/', { redirect: 'manual' })).headers.get('location')).toBe('/next');
  expect(await errorOf(shipping.fetch('/', { redirect: 'error' }))).toMatchObject({ code: 'UPSTREAM_INVALID_REPLY' });
});

test.each([
  ['HEAD', 200],
  ['GET', 204],
  ['GET', 304],
])('a %s answered %i has no body', async (method, status) => {
  const { shipping, upstream } = await shippingClient();
  upstream.always(status);
  expect(await shipping.fetch('/', { method })).toMatchObject({ status, body: null });
});

test('an empty body that claims to be compressed reads as empty', async () => {
  const { shipping, upstream } = await shippingClient();
  upstream.always({ headers: { 'content-encoding': 'gzip' } });
  expect(await (await shipping.fetch('/')).text()).toBe('');
});

test('odd but legal headers and status text reach the response', async () => {
  const head = 'HTTP/1.1 200 Très bien\r\nx-name: 日本\r\nset-cookie: a=1\r\nset-cookie: b=2\r\nconstructor: c\r\n\r\n';
  const { port } = await listen(createServer((socket) => socket.once('data', () => socket.end(`${head}body`))));
  const { shipping } = await shippingClient({ baseUrl: `http://127.0.0.1:${port}` });
  const response = await shipping.fetch('/');
  expect(Buffer.from(response.headers.get('x-name'), 'latin1').toString()).toBe('日本');
  expect([response.headers.getSetCookie(), response.headers.get('constructor')]).toEqual([['a=1', 'b=2'], 'c']);
  expect(await response.text()).toBe('body');
});

test("an abort throws the signal's reason", async () => {
  const { shipping, upstream } = await shippingClient();
  upstream.always('stall');
  const controller = new AbortController();
  const failure = errorOf(shipping.fetch(new Request(upstream.url, { signal: controller.signal })));
  await upstream.received(1);
  controller.abort();
  expect(await failure).toBe(controller.signal.reason);
  expect(await upstream.requests[0].aborted).toBe(true);
});

test('a long-lived signal keeps no listener for replies that are read, dropped or failed', async () => {
  const { shipping, upstream } = await shippingClient({ retry: false });
  const { signal } = new AbortController();
  upstream.script(500, 'reset', { body: 'x'.repeat(500_000) });
  await shipping.fetch('/', { signal });
  await errorOf(shipping.fetch('/', { signal }));
  await (await shipping.fetch('/', { signal })).text();
  for (let call = 0; call < 12; call++) await shipping.fetch('/', { signal });
  await shipping.get('/', { signal });
  await expect.poll(() => getEventListeners(signal, 'abort'), { timeout: 20_000 }).toEqual([]);
});
