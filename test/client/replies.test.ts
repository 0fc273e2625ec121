import { createServer } from 'node:http';
import { createServer as createTcpServer } from 'node:net';
import { inspect } from 'node:util';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { MurunaError, UpstreamStatusError } from 'muruna';
import { expect, test } from 'vitest';
import { collect, errorOf, listen, shippingClient } from '../support/dependencies.ts';

test.each([
  ['application/json', '{"a":1}', { a: 1 }],
  ['application/problem+json; charset=UTF-8', '\uFEFF[1]', [1]],
  ['text/html', '<p>é', '<p>é'],
  ['text/plain; charset=iso-8859-1', [0xe9], 'é'],
  ['image/png', 'png', Buffer.from('png')],
  [undefined, '{}', Buffer.from('{}')],
  ['application/json', '', undefined],
])('a reply of type %s is parsed by that type', async (type, content, data) => {
  const { shipping, upstream } = await shippingClient();
  upstream.always({ body: Buffer.from(content), headers: type ? { 'content-type': type } : {} });
  expect((await shipping.get('/')).data).toEqual(data);
});

const CODINGS = [
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
];

test.each(CODINGS)('%s is decompressed, up to maxResponseBytes and no further', async (coding, compress) => {
  const { shipping, upstream } = await shippingClient({ maxResponseBytes: 1000 });
  const reply = (size) => ({ body: compress(Buffer.alloc(size)), headers: { 'content-encoding': coding } });
  upstream.script(reply(1000), reply(1001));
  expect((await shipping.get('/')).data).toHaveLength(1000);
  expect(await errorOf(shipping.get('/'))).toMatchObject({ code: 'UPSTREAM_REPLY_TOO_LARGE', attempts: 1 });
});

test('a reply is dropped as soon as it passes maxResponseBytes', async () => {
  const { shipping, upstream } = await shippingClient({ maxResponseBytes: 1000 });
  upstream.always((_request, res) => res.write(Buffer.alloc(1001)));
  expect(await errorOf(shipping.get('/'))).toMatchObject({ code: 'UPSTREAM_REPLY_TOO_LARGE' });
  expect(await upstream.requests[0].aborted).toBe(true);
});

test.each([
  [{ 'content-type': 'application/json' }, 'is not valid JSON'],
  [{ 'content-encoding': 'gzip' }, 'could not be decompressed'],
  [{ 'content-encoding': 'br, br, br, br, br, br' }, 'has over 5 encodings'],
])('a body that belies %o is an error that neither quotes it nor trips the breaker', async (headers, fault) => {
  const { shipping, upstream, resilience } = await shippingClient();
  const outcomes = collect(resilience, 'attempt', ({ outcome }) => outcome);
  upstream.always({ body: 'secret', headers });
  const error = await errorOf(shipping.get('/'));
  expect(error).toMatchObject({ code: 'UPSTREAM_INVALID_REPLY', message: `The response from shipping ${fault}` });
  expect(inspect(error)).not.toContain('secret');
  expect(outcomes).toEqual(['neutral']);
});

test.each([
  { body: 'x'.repeat(2000) },
  { body: '<html>', headers: { 'content-type': 'application/json' } },
  { body: 'plain', headers: { 'content-encoding': 'gzip' } },
])("an error's status stands whatever is wrong with its body (%#)", async (reply) => {
  const { shipping, upstream } = await shippingClient({ maxResponseBytes: 1000 });
  upstream.always({ status: 503, ...reply });
  expect(await errorOf(shipping.get('/'))).toMatchObject({ upstreamStatus: 503, attempts: 3 });
});

test('timeoutMs covers reading the body', async () => {
  const { shipping, upstream, clock } = await shippingClient({ retry: false });
  upstream.always('stall-body');
  const failure = errorOf(shipping.get('/'));
  await upstream.received(1);
  await clock.advance(2000);
  expect(await failure).toMatchObject({ code: 'TIMEOUT' });
  expect(await upstream.requests[0].aborted).toBe(true);
});

test.each([
  'HTTP/1.1 200 OK\r\ncontent-length: 100\r\n\r\nsecret',
  'HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: 100\r\n\r\nsecret',
  'HTTP/1.1 200 OK\r\nconnection: close\r\ntransfer-encoding: chunked\r\n\r\n6\r\nsecret\r\n',
  '',
])('a broken reply is a network failure, never a short success (%#)', async (bytes) => {
  const { port } = await listen(createTcpServer((socket) => socket.once('data', () => socket.end(bytes))));
  const { shipping } = await shippingClient({ baseUrl: `http://127.0.0.1:${port}` });
  const error = await errorOf(shipping.get('/'));
  expect(error).toMatchObject({ code: 'UPSTREAM_UNREACHABLE', attempts: 3 });
  expect(inspect(error)).not.toContain('secret');
});

test('connections are used again, even after replies that were retried or thrown', async () => {
  const server = createServer((_req, res) => res.writeHead(503).end('x'.repeat(200_000)));
  const { port, sockets } = await listen(server);
  const { shipping } = await shippingClient({ baseUrl: `http://127.0.0.1:${port}`, breaker: false });
  for (let call = 0; call < 5; call++) await Promise.all([errorOf(shipping.get('/')), shipping.fetch('/')]);
  expect(sockets.size).toBeLessThanOrEqual(4);
});

test('an error gives the reply on request, but shows no credentials and has no status for Express', async () => {
  const { shipping, upstream, logs } = await shippingClient({ headers: { authorization: 'secret' } });
  upstream.always({ status: 500, json: { why: 'secret' }, headers: { 'set-cookie': 'secret' } });
  const error = await errorOf(shipping.post('/secret', { query: { key: 'secret' }, json: 'secret' }));
  expect(error).toBeInstanceOf(UpstreamStatusError);
  expect(error).toBeInstanceOf(MurunaError);
  expect([error.name, error.data, error.upstreamHeaders['set-cookie']]).toEqual([
    'UpstreamStatusError',
    { why: 'secret' },
    'secret',
  ]);
  expect([error.status, error.statusCode, error.headers]).toEqual([undefined, undefined, undefined]);
  expect(inspect(error, { depth: 9 }) + JSON.stringify([error, logs])).not.toContain('secret');
  expect(Object.assign(error, { name: 'Renamed' }).name).toBe('Renamed');
});
