// Every address here is on loopback. The refused ones are those that allowAddresses leaves out.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { context, propagation } from '@opentelemetry/api';
import { toProblem } from 'muruna';
import { expect, onTestFinished, test } from 'vitest';
import { makeCertificates } from '../support/certificates.ts';
import { errorOf, listen } from '../support/dependencies.ts';
import { fakeUpstream, instance } from '../support/harness.ts';
import { startNameServer } from '../support/name-server.ts';
import { startSdk } from '../telemetry/support.ts';

/** `upstream` is on the allowed 127.0.0.1. `hidden` counts the connections to the same port of 127.0.0.2. */
async function setUp(answer = () => [], options = {}) {
  const names = await startNameServer(answer);
  onTestFinished(names.stop);
  const upstream = await fakeUpstream();
  const { port } = new URL(upstream.url);
  const hidden = { connections: 0 };
  const server = createServer((_req, res) => res.end()).on('connection', () => hidden.connections++);
  await once(server.listen(port, '127.0.0.2'), 'listening');
  onTestFinished(() => void server.close());
  const parts = instance();
  const settings = { name: 'hooks', anyOrigin: true, allowAddresses: ['127.0.0.1'], retry: { baseMs: 0 }, ...options };
  return { ...parts, hooks: parts.resilience.client(settings), upstream, port, hidden, names };
}

const ipv4 = (addressesOf) => (name, family) => (family === 4 ? addressesOf(name) : []);
const REFUSED = { code: 'URL_NOT_ALLOWED', mayHaveApplied: false };

test('a call goes to the whole URL that it gives', async () => {
  const { hooks, upstream, port, names } = await setUp(ipv4(() => ['127.0.0.1']));
  await hooks.post(` HTTP://Ada.test:${port}/a b?x=1#part\n`, { json: 1, query: { y: 'é' } });
  await hooks.get(`http://localhost:${port}`);
  const response = await hooks.fetch(new URL(`http://bob.test:${port}/c?d`));
  expect(response).toMatchObject({ status: 200, url: `http://bob.test:${port}/c?d`, redirected: false });
  expect(upstream.requests.map(({ url, headers }) => headers.host.split(':')[0] + url)).toEqual([
    'ada.test/a%20b?x=1&y=%C3%A9',
    'localhost/',
    'bob.test/c?d',
  ]);
  expect(names.lookups).toEqual([]);
});

test('by default loopback is refused, by address and by name', async () => {
  const { hooks, upstream, port } = await setUp(
    ipv4(() => ['127.0.0.1']),
    { allowAddresses: undefined },
  );
  for (const host of ['127.0.0.1', 'localhost', 'ada.test']) {
    expect(await errorOf(hooks.post(`http://${host}:${port}`))).toMatchObject({ ...REFUSED, attempts: 1 });
  }
  expect(upstream.count).toBe(0);
});

test('an address that is left out gets no connection, however it is spelled or reached', async () => {
  const { hooks, upstream, port, hidden } = await setUp(ipv4(() => ['127.0.0.2']));
  const hosts =
    '127.0.0.2 127.2 2130706434 0x7f.0.0.2 0177.0.0.2 １２７.0.0.2 [::ffff:127.0.0.2] [::1] inner.test a@127.0.0.2';
  for (const url of hosts.split(' ').flatMap((host) => [`http://${host}:${port}`, `https://${host}:${port}`])) {
    expect(await errorOf(hooks.post(url)), url).toMatchObject(REFUSED);
    expect(await errorOf(hooks.fetch(url)), url).toMatchObject(REFUSED);
    upstream.script({ status: 302, headers: { location: encodeURI(url).replace('%5B', '[').replace('%5D', ']') } });
    expect(await errorOf(hooks.get(upstream.url)), url).toMatchObject(REFUSED);
  }
  expect(hidden.connections).toBe(0);
});

test('a name is checked at each connection, and only its allowed addresses are used', async () => {
  const answers = [['127.0.0.2', '127.0.0.1'], ['127.0.0.2']];
  const { hooks, upstream, port, hidden } = await setUp(ipv4(() => answers.shift()));
  upstream.script({ status: 503, headers: { connection: 'close' } });
  const error = await errorOf(hooks.get(`http://changing.test:${port}/secret`));
  expect([error.code, error.attempts, upstream.count, hidden.connections]).toEqual(['URL_NOT_ALLOWED', 2, 1, 0]);
  expect(error.message).not.toMatch(/127|secret/);
  expect(toProblem(error).status).toBe(422);
});

test.each(['/path', 'ada.test/hook', '', 'file:///nothing', 'ftp://127.0.0.1', 'http://a:%@127.0.0.1', undefined])(
  '%j is refused as no whole URL',
  async (url) => {
    const { hooks } = await setUp();
    expect(await errorOf(hooks.get(url))).toMatchObject({ ...REFUSED, message: expect.stringMatching(/not a whole/) });
  },
);

test('names that get no answer hold up no other, and a silent IPv6 look-up does not stop a call', async () => {
  const answer = (name, family) => (family === 4 && name === 'ada.test' ? ['127.0.0.1'] : undefined);
  const { hooks, port, names, resilience } = await setUp(answer, { retry: false });
  const silent = Array.from({ length: 50 }, (_, index) => errorOf(hooks.get(`http://silent-${index}.test:${port}`)));
  expect((await hooks.get(`http://ada.test:${port}`)).status).toBe(200);
  expect(names.lookups).toEqual([]);
  await resilience.close();
  expect(await Promise.all(silent)).toHaveLength(50);
});

test('a name with no address is unreachable', async () => {
  const { hooks, port } = await setUp();
  expect(await errorOf(hooks.post(`http://gone.test:${port}`))).toMatchObject({
    code: 'UPSTREAM_UNREACHABLE',
    cause: { code: 'ENODATA' },
  });
});

test("a URL's password and a call's headers reach that origin alone", async () => {
  const { hooks, upstream, port } = await setUp(ipv4(() => ['127.0.0.1']));
  upstream.script({ status: 302, headers: { location: `http://bob.test:${port}` } });
  await hooks.get(`http://ada:p%40ss@ada.test:${port}`, { headers: { 'x-signature': 's' } });
  await hooks.get(`http://ada.test:${port}`);
  expect(upstream.requests.map(({ headers }) => [headers.authorization, headers['x-signature']])).toEqual([
    [`Basic ${btoa('ada:p@ss')}`, 's'],
    [undefined, undefined],
    [undefined, undefined],
  ]);
});

test("a span names the origin, which gets the trace's ID but not its baggage", async () => {
  const spans = startSdk();
  const { hooks, upstream, resilience } = await setUp();
  const own = resilience.client({ name: 'own', baseUrl: upstream.url });
  const baggage = propagation.createBaggage({ user: { value: 'ada' } });
  await context.with(propagation.setBaggage(context.active(), baggage), async () => {
    await hooks.get(`${upstream.url}/secret`);
    await own.get('/');
  });
  expect(upstream.requests.map(({ headers }) => [headers.baggage, 'traceparent' in headers])).toEqual([
    [undefined, true],
    ['user=ada', true],
  ]);
  expect(spans[0].attributes['url.full']).toBe(upstream.url);
});

test("a credential from the client's headers function is sent nowhere", async () => {
  const { hooks, upstream } = await setUp(undefined, { headers: () => ({ Authorization: 'Bearer ours' }) });
  expect((await errorOf(hooks.get(upstream.url))).message).toMatch(/every origin would get .* authorization/);
  expect(upstream.count).toBe(0);
});

test("TLS checks the name, and a redirect's origin is not shown the client's certificate", async () => {
  const { ca, server, client } = makeCertificates();
  const { hooks } = await setUp(
    ipv4(() => ['127.0.0.1']),
    { tls: { ca, ...client } },
  );
  const shown = [];
  const { port } = await listen(
    createTlsServer({ ...server, ca, requestCert: true, rejectUnauthorized: false }, (req, res) => {
      shown.push(req.socket.authorized);
      res.writeHead(req.url === '/' ? 302 : 200, { location: `https://127.0.0.1:${port}/next` }).end();
    }),
  );
  await hooks.get(`https://shipping.test:${port}`);
  expect(shown).toEqual([true, false]);
  expect((await errorOf(hooks.get(`https://other.test:${port}`))).cause.code).toBe('ERR_TLS_CERT_ALTNAME_INVALID');
});

test('a proxy that is trusted with the check gets the whole URL', async () => {
  const proxy = await fakeUpstream();
  const { hooks, port, hidden } = await setUp(undefined, { proxy: proxy.url, allowAddresses: ['0.0.0.0/0', '::/0'] });
  await hooks.get(`http://127.0.0.2:${port}/a`);
  expect([proxy.requests[0].url, hidden.connections]).toEqual([`http://127.0.0.2:${port}/a`, 0]);
});

test.each([
  [{ baseUrl: 'http://127.0.0.1' }, /baseUrl is for a client with one dependency/],
  [{ resolve: true }, /resolve is for a client with one dependency/],
  [{ auth: () => ({ token: 't' }) }, /auth is for a client with one dependency/],
  [{ tls: { servername: 'ada.test' } }, /tls.servername is for a client with one dependency/],
  [{ headers: { 'X-Api-Key': 'k' } }, /every origin would get the client's X-Api-Key/],
  [{ proxy: 'http://127.0.0.1:1' }, /a proxy chooses the address/],
  [{ allowAddresses: ['ada.test'] }, /allowAddresses must be a list of addresses or subnets/],
  [{ allowAddresses: '127.0.0.1' }, /allowAddresses must be a list/],
  [{ anyOrigin: false, baseUrl: 'http://127.0.0.1', allowAddresses: [] }, /works only with anyOrigin/],
])('%j is refused at start-up', (options, message) => {
  expect(() => instance().resilience.client({ name: 'hooks', anyOrigin: true, ...options })).toThrow(message);
});
