import dns from 'node:dns';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { isIP } from 'node:net';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { controlled } from '../control/support.ts';
import { makeCertificates } from '../support/certificates.ts';
import { collect, errorOf, listen, shippingClient } from '../support/dependencies.ts';
import { fakeUpstream, instance } from '../support/harness.ts';
import { describeWith } from '../support/programs.ts';

async function threeReplicas(options = {}) {
  const replicas = await Promise.all([fakeUpstream(), fakeUpstream(), fakeUpstream()]);
  const parts = await shippingClient({ baseUrl: replicas.map(({ url }) => url), ...options });
  const changes = collect(parts.resilience, 'replicaBreaker', ({ replica, to }) => [replica, to]);
  return { ...parts, replicas, changes };
}

/** Makes calls in turn, `gapMs` apart. Gives how many failed, and how many requests each replica got meanwhile. */
async function run(
  { shipping, clock, replicas },
  calls,
  { method = 'get', gapMs = 10, path = (id) => `/items/${id}` } = {},
) {
  const before = replicas.map(({ count }) => count);
  let failed = 0;
  for (let id = 0; id < calls; id++) {
    await shipping[method](path(id)).catch(() => failed++);
    await clock.advance(gapMs);
  }
  return { failed, got: replicas.map(({ count }, index) => count - before[index]) };
}

describe('one bad replica of three', () => {
  test.each([
    ['is dead', (replica) => replica.close()],
    ['resets', (replica) => replica.always((_, res) => res.destroy())],
    ['answers 503', (replica) => replica.always(503)],
    [
      'answers 503 and asks for an hour',
      (replica) => replica.always((_, res) => res.writeHead(503, { 'retry-after': 3600 }).end()),
    ],
  ])('that %s fails no read, and is left out', async (_, damage) => {
    const parts = await threeReplicas({ breaker: { consecutiveFailures: 2 } });
    await run(parts, 6);
    await damage(parts.replicas[0]);
    expect((await run(parts, 80)).failed).toBe(0);
    expect(parts.changes).toEqual([[parts.replicas[0].url, 'open']]);
  });

  test('that hangs gets few of a burst of reads, and they are retried elsewhere', async () => {
    const { shipping, replicas, clock } = await threeReplicas();
    const hung = [];
    let arrived;
    replicas[0].always(() => arrived('hung'));
    for (let id = 0; id < 60; id++) {
      const call = shipping.get(`/items/${id}`);
      if ((await Promise.race([call, new Promise((resolve) => (arrived = resolve))])) === 'hung') hung.push(call);
    }
    await clock.advance(2000);
    expect(hung.length).toBeLessThan(6);
    expect(new Set((await Promise.all(hung)).map(({ attempts }) => attempts))).toEqual(new Set([2]));
  });

  test('that answers 500 loses few writes, and none is sent twice', async () => {
    const parts = await threeReplicas();
    parts.replicas[1].always(500);
    const { failed, got } = await run(parts, 200, { method: 'post', gapMs: 25 });
    expect(failed).toBeLessThanOrEqual(6);
    expect(got[0] + got[1] + got[2]).toBe(200);
  });

  test('that is dead loses no write, since those were not sent', async () => {
    const parts = await threeReplicas();
    await parts.replicas[1].close();
    expect((await run(parts, 30, { method: 'post' })).failed).toBe(0);
  });

  test('that is sixty times slower gets under 2% of calls, and its share again once it is quick', async () => {
    const parts = await threeReplicas();
    const takes = (ms) => (_, res) => parts.clock.advance(ms).then(() => res.end());
    for (const [index, replica] of parts.replicas.entries()) replica.always(takes(index === 2 ? 300 : 5));
    await run(parts, 60, { gapMs: 0 });
    expect((await run(parts, 200, { gapMs: 0 })).got[2]).toBeLessThan(4);
    parts.replicas[2].always(takes(5));
    await run(parts, 600, { gapMs: 0 });
    expect((await run(parts, 60, { gapMs: 0 })).got[2]).toBeGreaterThan(15);
  });

  test('is probed, and brought back gradually', async () => {
    const parts = await threeReplicas();
    parts.replicas[0].always(503);
    await run(parts, 80);
    parts.replicas[0].always(200);
    expect((await run(parts, 20)).got[0]).toBe(0);
    await parts.clock.advance(5000);
    await run(parts, 12);
    expect(parts.changes.map(([, to]) => to)).toEqual(['open', 'half-open', 'closed']);
    expect((await run(parts, 30)).got[0]).toBeLessThan(4);
    await parts.clock.advance(10_000);
    expect((await run(parts, 30)).got[0]).toBeGreaterThan(8);
  });
});

test("a fault of all replicas is the dependency's, and none is left out", async () => {
  const parts = await threeReplicas();
  await run(parts, 30);
  for (const replica of parts.replicas) replica.always(503);
  await run(parts, 20);
  expect([(await errorOf(parts.shipping.get('/items/1'))).code, parts.changes]).toEqual(['CIRCUIT_OPEN', []]);
});

test.each(['spread', 'failover'])('a bad item leaves no replica out under %s', async (balance) => {
  const parts = await threeReplicas({ balance });
  for (const replica of parts.replicas)
    replica.always(({ url }, res) => res.writeHead(url === '/items/0' ? 500 : 200).end());
  await run(parts, 120, { path: (id) => `/items/${id % 30 < 12 ? 0 : id}` });
  expect(parts.changes).toEqual([]);
});

test('a hedge goes to another replica', async () => {
  const { shipping, replicas, clock } = await threeReplicas({ balance: 'failover', hedge: { afterMs: 50 } });
  replicas[0].always(() => undefined);
  const call = shipping.get('/');
  await replicas[0].received(1);
  await clock.advance(50);
  await call;
  expect(replicas.map(({ count }) => count)).toEqual([1, 1, 0]);
});

test('a primary that hangs is left out even though hedges answer every call', async () => {
  const { shipping, replicas, clock, changes } = await threeReplicas({ balance: 'failover', hedge: { afterMs: 50 } });
  replicas[0].always('stall');
  const total = () => replicas.reduce((sum, { count }) => sum + count, 0);
  for (let id = 0; id < 30 && changes.length === 0; id++) {
    const before = total();
    const call = shipping.get(`/items/${id}`);
    await expect.poll(total, { interval: 1 }).toBeGreaterThan(before);
    await clock.advance(50);
    await call;
    await clock.advance(450);
  }
  expect(changes).toEqual([[replicas[0].url, 'open']]);
});

test('failover uses the first that works, and returns to it gently', async () => {
  const parts = await threeReplicas({ balance: 'failover' });
  expect((await run(parts, 10)).got).toEqual([10, 0, 0]);
  parts.replicas[0].always(500);
  expect((await run(parts, 30, { method: 'post' })).failed).toBeLessThan(10);
  expect((await run(parts, 10)).got).toEqual([0, 10, 0]);
  parts.replicas[0].always(200);
  await parts.clock.advance(5000);
  expect((await run(parts, 23)).got[0]).toBeLessThan(8);
  await parts.clock.advance(10_000);
  expect((await run(parts, 10)).got).toEqual([10, 0, 0]);
});

describe('a replica that works keeps the wider breakers closed', () => {
  const writes = { method: 'post', gapMs: 100 };

  test('when it has not been tried yet, under a strict rule', async () => {
    const parts = await threeReplicas({ balance: 'failover', breaker: { consecutiveFailures: 2 } });
    for (const replica of parts.replicas.slice(0, 2)) replica.always(500);
    expect((await run(parts, 40, writes)).got[2]).toBeGreaterThan(34);
  });

  test('when only one endpoint of the primary fails', async () => {
    const parts = await threeReplicas({ balance: 'failover' });
    parts.replicas[0].always(({ url }, res) => res.writeHead(url === '/new' ? 500 : 200).end());
    const { failed, got } = await run(parts, 200, { path: (id) => (id % 4 ? '/old' : '/new') });
    expect([failed, got]).toEqual([20, [170, 30, 0]]);
  });

  test('when it alone comes back from a full outage', async () => {
    const parts = await threeReplicas({ balance: 'failover' });
    for (const replica of parts.replicas) replica.always(503);
    await run(parts, 40, writes);
    parts.replicas[2].always(200);
    await run(parts, 250, writes);
    expect((await run(parts, 50, writes)).failed).toBeLessThan(5);
  });
});

test('the dependency is cut off at once when the only replica that is not forced out dies', async () => {
  const { resilience, run: command } = await controlled();
  const replicas = await Promise.all([fakeUpstream(), fakeUpstream()]);
  const shipping = resilience.client({ name: 'shipping', baseUrl: replicas.map(({ url }) => url) });
  for (let id = 0; id < 10; id++) await shipping.post('/');
  await command('breaker open shipping --replica', replicas[0].url);
  replicas[1].always(500);
  for (let id = 0; id < 20; id++) await errorOf(shipping.post('/'));
  expect((await errorOf(shipping.post('/'))).code).toBe('CIRCUIT_OPEN');
});

test.each(['spread', 'failover'])('at a call a minute, few are probes of a bad replica under %s', async (balance) => {
  const parts = await threeReplicas({ balance });
  const rarely = { method: 'post', gapMs: 60_000 };
  parts.replicas[0].always(500);
  await run(parts, 30, rarely);
  expect((await run(parts, 44, rarely)).failed).toBeLessThanOrEqual(4);
});

test("a redirect to another replica, as to a leader, keeps the write and the client's headers", async () => {
  const { shipping, replicas } = await threeReplicas({ balance: 'failover', headers: { authorization: 'k' } });
  const stranger = await fakeUpstream();
  replicas[0].always(({ url }, res) =>
    res.writeHead(307, { location: (url === '/kv' ? replicas[1] : stranger).url + url }).end(),
  );
  await shipping.post('/kv', { json: 1 });
  await shipping.get('/away');
  const [{ method, headers, body }] = replicas[1].requests;
  expect([method, headers.authorization, String(body)]).toEqual(['POST', 'k', '1']);
  expect(stranger.requests[0].headers.authorization).toBeUndefined();
});

test('a rolling restart that is quicker than openMs fails no write', async () => {
  const servers = [0, 1, 2].map(() => createServer((_, res) => res.setHeader('connection', 'close').end()));
  const ports = (await Promise.all(servers.map(listen))).map(({ port }) => port);
  const parts = {
    ...(await shippingClient({ baseUrl: ports.map((port) => `http://127.0.0.1:${port}`) })),
    replicas: [],
  };
  for (const [index, server] of servers.entries()) {
    await once(server.close(), 'close');
    expect((await run(parts, 70, { method: 'post' })).failed).toBe(0);
    await once(server.listen(ports[index], '127.0.0.1'), 'listening');
  }
});

test("a whole URL may name any replica, and a redirect within one keeps the client's headers", async () => {
  const { shipping, replicas } = await threeReplicas({ headers: { 'x-key': 'k' } });
  for (const replica of replicas)
    replica.always(({ url, headers }, res) =>
      res.writeHead(url === '/old' ? 302 : 200, { location: '/new' }).end(headers['x-key']),
    );
  for (const { url } of replicas) expect(await (await shipping.fetch(`${url}/old`)).text()).toBe('k');
  for (const { url } of replicas) expect((await shipping.fetch(`${url}/new`)).redirected).toBe(false);
});

test.each([
  [{ baseUrl: [] }, 'empty list'],
  [{ baseUrl: ['http://127.0.0.1:1', undefined] }, 'baseUrl must be'],
  [{ baseUrl: ['http://localhost', 'HTTP://LOCALHOST:80/'] }, 'lists http://localhost twice'],
  [{ baseUrl: ['http://127.0.0.1:1/secret', 'http://127.0.0.1:2'] }, 'the same path'],
  [{ baseUrl: ['http://a:secret@127.0.0.1:1', 'http://127.0.0.1:2'] }, 'the same user and password'],
  [{ baseUrl: 'http://localhost,http://127.0.0.1' }, 'several URLs in one string'],
  [{ baseUrl: Array.from({ length: 101 }, (_, port) => `http://127.0.0.1:${port + 1}`) }, 'can list 100'],
  [{ baseUrl: 'http://localhost', resolve: true, proxy: 'http://127.0.0.1:1' }, 'cannot be used with proxy'],
])('a wrong list is refused at start-up, case %#', (options, cause) => {
  const create = () => instance().resilience.client({ name: 'stock', ...options });
  expect(create).toThrow(cause);
  expect(create).not.toThrow('secret');
});

describe('resolve', () => {
  /** Gives `zone.addresses` for every name, or fails while there are none. */
  function stubResolver(...addresses) {
    const { lookup } = dns;
    const zone = { addresses, isSilent: false };
    zone.lookup = vi.spyOn(dns, 'lookup').mockImplementation((name, ...rest) => {
      const done = rest.at(-1);
      // A server that starts to listen looks up its own address.
      if (isIP(name)) return lookup(name, ...rest);
      const found = zone.addresses.map((address) => ({ address, family: address.includes(':') ? 6 : 4 }));
      if (!zone.isSilent) process.nextTick(done, found.length === 0 ? new Error('ENOTFOUND') : null, found);
    });
    onTestFinished(() => zone.lookup.mockRestore());
    return zone;
  }

  /** One host name, served on 127.0.0.1 to 127.0.0.3. */
  async function host(...addresses) {
    const replicas = [0, 1, 2].map(() => ({ count: 0, status: 200 }));
    const servers = replicas.map((replica) =>
      createServer((req, res) => {
        replica.count++;
        res.writeHead(replica.status, { 'content-type': 'text/plain' }).end(req.headers.host);
      }),
    );
    const { port } = await listen(servers[0]);
    for (const [index, server] of servers.slice(1).entries()) {
      await once(server.listen(port, `127.0.0.${index + 2}`), 'listening');
      onTestFinished(() => server.close().closeAllConnections());
    }
    const zone = stubResolver(...addresses);
    return { ...(await shippingClient({ baseUrl: `http://stock.test:${port}`, resolve: true })), replicas, zone, port };
  }

  test('spreads calls over the addresses of one family, and follows them as they change', async () => {
    const parts = await host('::1', '127.0.0.1', '127.0.0.2');
    expect(await run(parts, 20)).toEqual({ failed: 0, got: [10, 10, 0] });
    expect((await parts.shipping.get('/')).data).toBe(`stock.test:${parts.port}`);
    parts.zone.addresses = ['127.0.0.3', '127.0.0.2'];
    await run(parts, 4, { gapMs: 5000 });
    const { got } = await run(parts, 20);
    expect([got[0], got[2] > 7]).toEqual([0, true]);
  });

  test('an address that is left out stays out, even if an answer drops it for a while', async () => {
    const parts = await host('127.0.0.1', '127.0.0.2');
    const changes = collect(parts.resilience, 'replicaBreaker', ({ from, to }) => `${from} to ${to}`);
    parts.replicas[0].status = 503;
    await run(parts, 60);
    for (const addresses of [['127.0.0.2'], ['127.0.0.2', '127.0.0.1']]) {
      parts.zone.addresses = addresses;
      await parts.clock.advance(30_000);
      await run(parts, 10);
    }
    expect([changes, parts.replicas[0].count]).toEqual([
      ['closed to open', 'open to half-open', 'half-open to open'],
      6,
    ]);
  });

  test('after a quiet spell, no call goes to an address that has gone', async () => {
    const parts = await host('127.0.0.1');
    await run(parts, 1, { gapMs: 30_000 });
    parts.zone.addresses = ['127.0.0.3'];
    expect((await run(parts, 2)).got).toEqual([0, 0, 2]);
  });

  test('a name server that fails or is silent leaves the addresses as they were', async () => {
    const parts = await host('127.0.0.2');
    await run(parts, 1);
    parts.zone.addresses = [];
    expect((await run(parts, 3, { gapMs: 5000 })).got).toEqual([0, 3, 0]);
    parts.zone.isSilent = true;
    parts.zone.lookup.mockClear();
    await parts.clock.advance(30_000);
    const waiting = parts.shipping.get('/');
    await parts.clock.advance(1000);
    await waiting;
    expect([(await run(parts, 3, { gapMs: 30_000 })).got, parts.zone.lookup.mock.calls.length]).toEqual([[0, 3, 0], 1]);
  });

  describeWith('openssl')('over TLS', () => {
    test('the name is checked, not the address', async () => {
      const { ca, server } = makeCertificates();
      const { port } = await listen(createSecureServer(server, (_, res) => res.end()));
      stubResolver('127.0.0.1');
      const call = async (name) =>
        (await shippingClient({ baseUrl: `https://${name}:${port}`, resolve: true, tls: { ca } })).shipping.get('/');
      expect((await call('shipping.test')).status).toBe(200);
      expect((await errorOf(call('other.test'))).message).toContain('ERR_TLS_CERT_ALTNAME_INVALID');
    });
  });
});
