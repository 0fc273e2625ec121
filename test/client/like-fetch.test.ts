import { createHash } from 'node:crypto';
import { createServer, request } from 'node:http';
import { createServer as createTcpServer } from 'node:net';
import { Readable } from 'node:stream';
import zlib, { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import PackageForm from 'form-data';
import { FormData as UndiciForm } from 'undici';
import { expect, test } from 'vitest';
import { collect, errorOf, listen, service, shippingClient } from '../support/dependencies.ts';

const TEXT = '{"city":"Tromsø 日本"}';
const JSON_TYPE = 'content-type: application/json';

const raw = (status, headers, body = '') =>
  Buffer.concat([Buffer.from(`HTTP/1.1 ${[status, ...headers].join('\r\n')}\r\n\r\n`), Buffer.from(body)]);
const sized = (status, headers, body = TEXT) =>
  raw(status, [...headers, `content-length: ${Buffer.byteLength(body)}`], body);
const encoded = (coding, body) => sized('200 OK', [JSON_TYPE, `content-encoding: ${coding}`], body);
const typed = (type, body) => sized('200 OK', [`content-type: ${type}`], body);

/** Answers `/` with these bytes, and any other path with that path. */
async function rawUpstream(bytes, { closes = false } = {}) {
  const paths = [];
  const server = createTcpServer((socket) =>
    socket.on('data', (data) => {
      const path = /^[A-Z]+ (\S+) HTTP/.exec(data.toString())?.[1];
      if (path === undefined) return;
      paths.push(path);
      socket[closes ? 'end' : 'write'](path === '/' ? bytes : typed('text/plain', path));
    }),
  );
  const url = `http://127.0.0.1:${(await listen(server)).port}`;
  const parts = await shippingClient({ baseUrl: url, maxRedirects: 20, breaker: { consecutiveFailures: 1 } });
  return { ...parts, url, paths, outcomes: collect(parts.resilience, 'attempt', ({ outcome }) => outcome) };
}

async function summary(response) {
  const { status, ok, type, redirected, url } = response.clone();
  return { status, ok, type, redirected, url, headers: [...response.headers], text: await response.text() };
}

const READABLE = [
  ['a 204 with a length', raw('204 No Content', ['content-length: 57'])],
  ['a 205 with a length', raw('205 Reset Content', ['content-length: 57'])],
  ['a 304 with a length', raw('304 Not Modified', ['content-length: 57'])],
  ['a 204 with an encoding', raw('204 No Content', ['content-encoding: gzip'])],
  ['no status text', sized('200', [JSON_TYPE])],
  ['status 299', sized('299 Très bien', [JSON_TYPE])],
  ['early hints', Buffer.concat([raw('103 Early Hints', ['link: </a>']), typed('application/json')])],
  ['no length', raw('200 OK', [JSON_TYPE, 'connection: close'], TEXT), { closes: true }],
  ['chunks and a trailer', raw('200 OK', [JSON_TYPE, 'transfer-encoding: chunked'], '1\r\n1\r\n0\r\na: b\r\n\r\n')],
  ['non-ASCII and repeated headers', sized('200 OK', [JSON_TYPE, 'x-a: 日本', 'x-a: é', 'x-empty:'])],
  ['gzip', encoded('GZIP', gzipSync(TEXT))],
  ['x-gzip', encoded('x-gzip', gzipSync(TEXT))],
  ['deflate', encoded('deflate', deflateSync(TEXT))],
  ['raw deflate', encoded('deflate', deflateRawSync(TEXT))],
  ['brotli', encoded('br', brotliCompressSync(TEXT))],
  ['stacked encodings', encoded('deflate, gzip,br', brotliCompressSync(gzipSync(deflateRawSync(TEXT))))],
  ['gzip without its ending', encoded('gzip', gzipSync(TEXT).subarray(0, -8))],
  ['gzip with padding', encoded('gzip', Buffer.concat([gzipSync(TEXT), Buffer.alloc(4)]))],
  ['empty gzip', encoded('gzip', '')],
  ['zstd, where Node.js has it', encoded('zstd', zlib.zstdCompressSync?.(TEXT))],
  ...['none', 'identity', 'UTF-8', '', 'gzip, none'].map((coding) => [`encoding "${coding}"`, encoded(coding)]),
  ...['utf8mb4', '"UTF-8"', 'iso-8859-1'].map((set) => [`JSON in ${set}`, typed(`application/json; charset=${set}`)]),
  ['text in utf8mb4', typed('text/plain; charset=utf8mb4')],
  ['a byte order mark', typed('application/json', `\uFEFF${TEXT}`)],
  ['a compressed 404', sized('404 Not Found', [JSON_TYPE, 'content-encoding: deflate'], deflateRawSync(TEXT))],
  ['a redirect to raw UTF-8', sized('303 See Other', ['location: /blåbær/日本?q=é#top'])],
  ['a redirect to nowhere', sized('302 Found', [JSON_TYPE])],
];

test.each(READABLE)('%s is read as fetch reads it', async (_name, bytes, options = {}) => {
  const { shipping, url, paths, outcomes } = await rawUpstream(bytes, options);
  const expected = await summary(await fetch(url));
  expect(await summary(await shipping.fetch('/'))).toEqual(expected);
  const isJson = expected.text !== '' && /json/.test(new Map(expected.headers).get('content-type'));
  for (const method of ['get', 'post', 'delete']) {
    const result = await shipping[method]('/').catch((error) => error);
    expect(result.status ?? result.upstreamStatus).toBe(expected.status);
    expect(result.data).toEqual(isJson ? JSON.parse(expected.text) : expected.text || undefined);
  }
  expect(paths.filter((path) => path === '/')).toHaveLength(5);
  expect(outcomes).not.toContain('failure');
});

test('a status past 599 is a response', async () => {
  const { shipping, url } = await rawUpstream(sized('999 Denied', []));
  expect(await summary(await shipping.fetch('/'))).toEqual(await summary(await fetch(url)));
});

test.each([
  ['20 KB of headers', sized('200 OK', [`x-big: ${'x'.repeat(20_000)}`])],
  ['two lengths', sized('200 OK', ['content-length: 3'])],
  ['a length and chunks', sized('200 OK', ['transfer-encoding: chunked'])],
  ['a bad header name', sized('200 OK', ['a b: c'])],
  ['a bad chunk', raw('200 OK', ['transfer-encoding: chunked'], 'zz\r\n')],
  ['text labelled gzip', encoded('gzip')],
  ['something other than HTTP', Buffer.from('hello')],
])('%s, which fetch cannot read either, is not retried and leaves other routes alone', async (_name, bytes) => {
  const { shipping, url, paths } = await rawUpstream(bytes);
  await errorOf(fetch(url).then(summary));
  for (const call of [() => shipping.delete('/'), () => shipping.fetch('/').then((response) => response.text())]) {
    expect(await errorOf(call())).toMatchObject({ code: 'UPSTREAM_INVALID_REPLY' });
  }
  expect(paths).toHaveLength(3);
  expect((await shipping.get('/other')).data).toBe('/other');
});

test('fetch follows 20 redirects, and then fails', async () => {
  const { shipping, url, paths } = await rawUpstream(sized('302 Found', ['location: /']));
  await errorOf(fetch(url));
  const count = paths.splice(0).length;
  expect(await errorOf(shipping.fetch('/'))).toMatchObject({ message: expect.stringContaining('maxRedirects') });
  expect(paths).toHaveLength(count);
});

test.each([301, 302, 303, 307])("fetch follows a POST's %i as the standard says", async (status) => {
  const { shipping, url } = await rawUpstream(sized(status, ['location: /next']));
  const init = { method: 'POST' };
  expect(await summary(await shipping.fetch('/', init))).toEqual(await summary(await fetch(url, init)));
});

test('fetch checks integrity', async () => {
  const { shipping } = await rawUpstream(encoded('gzip', gzipSync(TEXT)));
  const hashOf = (text) => ({ integrity: `sha256-${createHash('sha256').update(text).digest('base64')}` });
  expect(await (await shipping.fetch('/', hashOf(TEXT))).text()).toBe(TEXT);
  expect(await errorOf(shipping.fetch('/', hashOf('other')))).toMatchObject({ code: 'UPSTREAM_INVALID_REPLY' });
});

/** Answers with what it was sent. */
async function echoUpstream() {
  const server = createServer(async (req, res) => {
    const body = Buffer.concat(await req.toArray()).toString('base64');
    res.setHeader('content-type', 'application/json').end(JSON.stringify({ url: req.url, headers: req.headers, body }));
  });
  const url = `http://127.0.0.1:${(await listen(server)).port}`;
  return { ...(await shippingClient({ baseUrl: url })), url };
}

const bytes = () => Uint8Array.from([0, 1, 254, 255, 7, 8]);

test.each([
  ['a non-ASCII URL', { path: '/blå bær/日本/%zz?q=é ü&a=[1]|#top' }],
  ['a Latin-1 header', { headers: { 'x-a': 'café\u00a0' }, body: () => TEXT }],
  ['a header that ends in a line break', { headers: { 'x-a': ' token\r\n' } }],
  ['a host', { headers: { host: 'other.test' } }],
  ['text', { body: () => `${TEXT}\ud800` }],
  ['empty text', { body: () => '' }],
  ['an ArrayBuffer', { body: () => bytes().buffer }],
  ['a DataView', { body: () => new DataView(bytes().buffer, 1, 3) }],
  ['a Uint16Array', { body: () => new Uint16Array(bytes().buffer, 2) }],
  ['a Blob', { body: () => new Blob([TEXT]) }],
  ['URLSearchParams', { body: () => new URLSearchParams({ å: TEXT }) }],
  ['a web stream', { body: () => new Blob([TEXT]).stream() }],
  ['a Node.js stream', { body: () => Readable.from([Buffer.from(TEXT), bytes()]) }],
])('%s is sent as fetch sends it', async (_name, { path = '/', headers, body = () => undefined }) => {
  const { shipping, url } = await echoUpstream();
  const seen = ({ url, body, headers }) => [
    url,
    body,
    headers['x-a'],
    headers.host,
    headers.accept,
    headers['content-length'],
    Boolean(headers['user-agent']),
  ];
  const init = () => ({ method: 'POST', headers, body: body(), duplex: 'half' });
  const expected = seen(await (await fetch(url + path, init())).json());
  expect(seen(await (await shipping.fetch(path, init())).json())).toEqual(expected);
  expect(seen((await shipping.post(path, { headers, body: body() })).data)).toEqual(expected);
});

test.each([
  ['Node.js', FormData, () => new Blob([TEXT])],
  ['undici', UndiciForm, () => new Blob([TEXT])],
  ['form-data', PackageForm, () => Buffer.from(TEXT)],
  ['form-data, with a stream', PackageForm, () => Readable.from([Buffer.from(TEXT)])],
])('a form from %s arrives as a form', async (_name, Form, file) => {
  const { shipping } = await echoUpstream();
  const form = () => {
    const body = new Form();
    body.append('city', 'Tromsø');
    body.append('file', file(), 'a.json');
    return { body };
  };
  const fetched = await shipping.fetch('/', { method: 'POST', ...form() });
  for (const { body, headers } of [await fetched.json(), (await shipping.post('/', form())).data]) {
    const sent = await new Response(Buffer.from(body, 'base64'), { headers }).formData();
    expect([sent.get('city'), await sent.get('file').text()]).toEqual(['Tromsø', TEXT]);
  }
});

test.each([
  ['post', (shipping, req) => shipping.post('/', { body: req, headers: req.headers }).then(({ data }) => data)],
  [
    'fetch',
    async (shipping, req) => (await shipping.fetch('/', { method: 'POST', body: req, headers: req.headers })).json(),
  ],
])('an incoming request is passed on with its headers by %s', async (_name, pass) => {
  const { shipping, resilience, url } = await echoUpstream();
  const front = await service(resilience, async (req, res) => res.json(await pass(shipping, req)));
  const headers = {
    'transfer-encoding': 'chunked',
    'keep-alive': 'timeout=5',
    expect: '100-continue',
    'accept-encoding': 'gzip;q=1, sdch, *',
    'x-a': '1',
  };
  const reply = await new Promise((resolve) => request(front, { method: 'POST', headers }, resolve).end('parcel'));
  expect(JSON.parse(Buffer.concat(await reply.toArray()))).toMatchObject({
    body: btoa('parcel'),
    headers: { host: new URL(url).host, 'accept-encoding': 'gzip;q=1', 'x-a': '1' },
  });
});

test("a length that is another body's is corrected, and a range is asked for uncompressed", async () => {
  const { shipping } = await echoUpstream();
  const { data } = await shipping.post('/', { json: 1, headers: { 'content-length': 57, range: 'bytes=1-' } });
  expect(data.headers).toMatchObject({ 'content-length': '1', 'accept-encoding': 'identity' });
});
