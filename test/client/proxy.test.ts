import { createServer, request } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { makeCertificates } from '../support/certificates.ts';
import { errorOf, listen, shippingClient } from '../support/dependencies.ts';
import { fakeUpstream } from '../support/harness.ts';
import { describeWith } from '../support/programs.ts';

/** A forwarding and tunnelling proxy for loopback, which wants the password p@ss. */
async function startProxy() {
  const seen = [];
  const admits = ({ method, url, headers }) => {
    seen.push({ method, url, headers });
    return headers['proxy-authorization'] === `Basic ${btoa('ada:p@ss')}`;
  };
  const server = createServer((req, res) => {
    if (!admits(req)) return res.writeHead(407).end('Who are you?');
    const { 'proxy-authorization': _, ...headers } = req.headers;
    const onward = request(req.url, { method: req.method, headers, agent: false }, (reply) =>
      reply.pipe(res.writeHead(reply.statusCode, reply.headers)),
    );
    res.on('close', () => onward.destroy());
    req.pipe(onward.on('error', () => res.destroy()));
  });
  server.on('connect', (req, socket) => {
    if (!admits(req)) return socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(new URL(`http://${req.url}`).port, '127.0.0.1'), socket, () => undefined);
  });
  const { port } = await listen(server);
  return { seen, as: (password) => `http://ada:${password}@127.0.0.1:${port}` };
}

test('plain HTTP is forwarded by the proxy, retries and bodies included', async () => {
  const proxy = await startProxy();
  const { shipping, upstream } = await shippingClient({ proxy: proxy.as('p%40ss') });
  upstream.script(503);
  expect(await shipping.put('/a?b=1', { json: 1 })).toMatchObject({ data: { ok: true }, attempts: 2 });
  expect(await (await shipping.fetch('/c')).json()).toEqual({ ok: true });
  expect(proxy.seen.map(({ url }) => url.replace(upstream.url, 'ORIGIN'))).toEqual([
    'ORIGIN/a?b=1',
    'ORIGIN/a?b=1',
    'ORIGIN/c',
  ]);
  expect(upstream.requests[1].body).toBe('1');
});

test('a timeout ends the request beyond the proxy too', async () => {
  const { shipping, upstream, clock } = await shippingClient({
    proxy: (await startProxy()).as('p%40ss'),
    retry: false,
  });
  upstream.always('stall');
  const failure = errorOf(shipping.get('/'));
  await upstream.received(1);
  await clock.advance(2000);
  expect(await failure).toMatchObject({ code: 'TIMEOUT' });
  expect(await upstream.requests[0].aborted).toBe(true);
});

test("a redirect to another origin goes through the proxy, under that origin's name and without the headers", async () => {
  const proxy = await startProxy();
  const { shipping, upstream } = await shippingClient({ proxy: proxy.as('p%40ss'), headers: { 'x-key': 'secret' } });
  const other = await fakeUpstream();
  upstream.script({ status: 302, headers: { location: other.url } });
  await shipping.get('/');
  expect(proxy.seen[1].headers.host).toBe(new URL(other.url).host);
  expect(other.requests[0].headers).not.toHaveProperty('x-key');
});

test('a wrong proxy password is named as a 407, and not quoted', async () => {
  const { shipping, upstream } = await shippingClient({ proxy: (await startProxy()).as('secret') });
  const error = await errorOf(shipping.get('/'));
  expect(error.message).toContain('407');
  expect(inspect(error)).not.toContain('secret');
  expect(upstream.count).toBe(0);
});

describeWith('openssl')('HTTPS through a proxy', () => {
  async function tunnelled(password) {
    const { ca, server, client } = makeCertificates();
    const secure = createSecureServer({ ...server, ca, requestCert: true }, (req, res) =>
      res.setHeader('content-type', 'application/json').end(JSON.stringify(req.headers)),
    );
    const host = `127.0.0.1:${(await listen(secure)).port}`;
    const proxy = await startProxy();
    const options = { baseUrl: `https://${host}`, proxy: proxy.as(password), headers: { 'x-key': 'secret' } };
    return { host, proxy, ...(await shippingClient({ ...options, tls: { ca, ...client } })) };
  }

  test("is tunnelled with the client's certificate, and neither side sees the other's credentials", async () => {
    const { shipping, proxy, host } = await tunnelled('p%40ss');
    const { data: headers } = await shipping.get('/');
    expect(headers['x-key']).toBe('secret');
    expect(headers).not.toHaveProperty('proxy-authorization');
    expect(proxy.seen).toMatchObject([{ method: 'CONNECT', url: host }]);
    expect(JSON.stringify(proxy.seen)).not.toContain('secret');
  });

  test('fails unsent when the tunnel is refused', async () => {
    const error = await errorOf((await tunnelled('wrong')).shipping.post('/'));
    expect(error).toMatchObject({ code: 'UPSTREAM_UNREACHABLE', mayHaveApplied: false });
    expect(error.cause.message).toContain('407');
  });
});
