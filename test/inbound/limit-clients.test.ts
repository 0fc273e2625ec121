import cors from 'cors';
import { describe, expect, test } from 'vitest';
import { LIMIT_PATHS, limitedApp, ok, send, statuses } from '../support/callers.ts';
import { instance, serve } from '../support/harness.ts';

async function forwarding(url, ...chains) {
  const seen = [];
  for (const chain of chains) seen.push((await send(url, { headers: { 'x-forwarded-for': chain } })).status);
  return seen;
}

describe.each(LIMIT_PATHS)('%s', (_setUp, express, path) => {
  async function behindProxy(trust, options) {
    const limited = await limitedApp(express, { ...path, limit: 1, ...options });
    limited.app.set('trust proxy', trust);
    return limited;
  }

  describe('addresses', () => {
    test.each([
      ['the default key', undefined],
      ['a keyGenerator that returns req.ip', (req) => req.ip],
    ])('with %s, one client is one key however its address is written', async (_case, keyGenerator) => {
      const { url } = await behindProxy(1, { keyGenerator });
      const v4 = [
        '203.0.113.7',
        '203.0.113.7:4711',
        '::ffff:203.0.113.7',
        '[::ffff:203.0.113.7]:80',
        '::ffff:cb00:7107',
      ];
      const v6 = ['2001:db8:0:100::1', '2001:DB8:0:1ff:1:2:3:4', '[2001:db8:0:142::9]:443', '2001:db8:0:100::1:54321'];
      expect(await forwarding(url, ...v4)).toEqual([200, 429, 429, 429, 429]);
      expect(await forwarding(url, ...v6)).toEqual([200, 429, 429, 429]);
      expect(await forwarding(url, '203.0.113.8', '2001:db8:0:200::1')).toEqual([200, 200]);
    });

    test('IPv4 clients of an IPv6 socket are told apart', async () => {
      const { app } = await limitedApp(express, { ...path, limit: 1 });
      const url = await serve(app, '::ffff:127.0.0.1');
      expect((await send(url, { from: '127.0.0.2' })).body.key).toBe('127.0.0.2');
      expect(await statuses(2, url, { from: '127.0.0.3' })).toEqual([200, 429]);
    });

    test('with no proxy trusted, X-Forwarded-For is ignored, and one warning says so even after other requests', async () => {
      const { url, logs } = await behindProxy(false);
      await send(url);
      expect(await forwarding(url, '203.0.113.1', '203.0.113.2')).toEqual([429, 429]);
      expect(logs).toMatchObject([{ msg: expect.stringContaining("app.set('trust proxy', 1)") }]);
    });

    test('with every proxy trusted, the nearest public address is the client', async () => {
      const { url, logs } = await behindProxy(true);
      const chains = ['198.51.100.1, 203.0.113.7, 10.0.0.1', '198.51.100.2, 203.0.113.7', '203.0.113.8, 10.0.0.1'];
      expect(await forwarding(url, ...chains)).toEqual([200, 429, 200]);
      expect(logs).toMatchObject([{ msg: expect.stringContaining('every proxy trusted') }]);
    });

    test.each([1, true])('with trust proxy %s, text that is no address makes no new key', async (trust) => {
      const { url } = await behindProxy(trust);
      expect(await forwarding(url, 'one', 'two', '', '1.2.3')).toEqual([200, 429, 429, 429]);
    });

    test('text that a caller puts in req.ip neither makes a new key nor hides its real one', async () => {
      const byIp = await behindProxy(true, { keyGenerator: (req) => req.ip });
      expect(await forwarding(byIp.url, 'one, 203.0.113.7', 'two, 203.0.113.7')).toEqual([200, 429]);
      const byName = await behindProxy(true, { keyGenerator: () => 'ann' });
      expect(await forwarding(byName.url, 'ann, 203.0.113.7', 'ann, 203.0.113.8')).toEqual([200, 429]);
    });

    test("an application's own req.ip is followed", async () => {
      const { url, app } = await behindProxy(false);
      Object.defineProperty(app.request, 'ip', {
        get() {
          return this.get('x-real-ip');
        },
      });
      expect((await send(url, { headers: { 'x-real-ip': '203.0.113.7' } })).body.key).toBe('203.0.113.7');
    });

    test.each([
      [64, [200, 429, 200]],
      [async () => 48, [200, 429, 429]],
      [false, [200, 200, 200]],
    ])('ipv6Subnet %s sets how much of an address counts', async (ipv6Subnet, expected) => {
      const { url } = await behindProxy(1, { ipv6Subnet });
      expect(await forwarding(url, '2001:db8:0:100::1', '2001:db8:0:100::2', '2001:db8:0:200::1')).toEqual(expected);
    });
  });

  describe('named keys', () => {
    const keyGenerator = (req) => req.get('x-api-key');
    const withKey = (key) => ({ headers: { 'x-api-key': key } });

    test('callers with no key are counted by address, which no key can spend', async () => {
      const { url } = await limitedApp(express, { ...path, limit: 1, keyGenerator });
      expect(await statuses(2, url, withKey('127.0.0.2'))).toEqual([200, 429]);
      expect(await statuses(2, url, { from: '127.0.0.2' })).toEqual([200, 429]);
      expect(await statuses(2, url, { from: '127.0.0.3', ...withKey('') })).toEqual([200, 429]);
    });

    test('a flood of new keys neither grows the table nor frees a refused client', async () => {
      const { url, guard } = await limitedApp(express, { ...path, limit: 1, maxKeys: 10, keyGenerator });
      await statuses(2, url, withKey('noisy'));
      for (let index = 0; index < 100; index++) await send(url, withKey(`new-${index}`));
      expect((await guard.status()).keys).toBe(10);
      expect((await send(url, withKey('noisy'))).status).toBe(429);
    });

    test('a key appears in no event, log line, metric or refusal', async () => {
      const { resilience, logs } = instance();
      const events = [];
      resilience.on('limit', (event) => events.push(event));
      const limiter = resilience.rateLimit({ ...path, name: 'api', limit: 1, keyGenerator });
      const url = await serve(express().use(resilience.middleware(), limiter, ok));
      const replies = [await send(url, withKey('sk_secret')), await send(url, withKey('sk_secret'))];

      expect(logs[1]).toMatchObject({ msg: 'request refused', refusedBy: { kind: 'limit', name: 'api' } });
      expect(events).toHaveLength(2);
      expect(JSON.stringify([replies, events, logs, await resilience.registry.metrics()])).not.toContain('sk_secret');
    });
  });

  describe('browsers', () => {
    const origin = 'https://shop.example';
    const preflight = { origin, 'access-control-request-method': 'POST' };

    test('a preflight uses no quota, and passes when the quota is spent', async () => {
      const { url } = await limitedApp(express, { ...path, limit: 1 });
      expect(await statuses(2, url, { method: 'OPTIONS', headers: preflight })).toEqual([200, 200]);
      expect(await statuses(2, url)).toEqual([200, 429]);
      expect((await send(url, { method: 'OPTIONS', headers: preflight })).status).toBe(200);
    });

    const asPreflight = { method: 'OPTIONS', headers: preflight };

    test('of 200 preflights to a handler under app.use, 50 reach it, and the quota is whole', async () => {
      const { url, clock } = await limitedApp(express, { ...path, limit: 5 });
      expect(await statuses(200, url, asPreflight)).toEqual([...Array(50).fill(200), ...Array(150).fill(429)]);
      expect((await send(url, { ...asPreflight, from: '127.0.0.2' })).status).toBe(200);
      expect(await statuses(6, url)).toEqual([200, 200, 200, 200, 200, 429]);
      await clock.advance(Number((await send(url, asPreflight)).headers['retry-after']) * 1000);
      expect((await send(url, asPreflight)).status).toBe(200);
    });

    test('browsers that share an address and keep to their limits never run out of preflights', async () => {
      const limiter = instance().resilience.rateLimit({
        ...path,
        name: 'api',
        limit: 1,
        keyGenerator: (req) => req.query.user,
      });
      const url = await serve(express().use(limiter, cors(), ok));
      for (let user = 0; user < 60; user++) {
        expect((await send(url, asPreflight)).status).toBe(204);
        expect((await send(`${url}?user=${user}`, { headers: { origin } })).status).toBe(200);
      }
    });

    test("past the bound, an allowed origin's preflight still succeeds, so the real request's 429 is seen", async () => {
      const limiter = instance().resilience.rateLimit({ ...path, name: 'api', limit: 0 });
      const url = await serve(express().use(cors({ preflightContinue: true }), limiter, ok));
      await statuses(50, url, asPreflight);
      const headers = { 'access-control-allow-origin': '*' };
      expect(await send(url, asPreflight)).toMatchObject({ status: 204, headers });
      expect(await send(url, { headers: { origin } })).toMatchObject({ status: 429, headers });
    });

    test.each([
      ['no origin', { 'access-control-request-method': 'POST' }],
      ['a body', { ...preflight, 'content-length': '2' }, '{}'],
      ['a chunked body', { ...preflight, 'transfer-encoding': 'chunked' }, '{}'],
      ['a password', { ...preflight, authorization: 'Basic YTpi' }],
      ['a cookie', { ...preflight, cookie: 'session=1' }],
    ])('a would-be preflight with %s is counted', async (_case, headers, body) => {
      const { url } = await limitedApp(express, { ...path, limit: 1 });
      expect(await statuses(2, url, { method: 'OPTIONS', headers, body })).toEqual([200, 429]);
    });

    test("a script on another origin may read a refusal's headers, and those that cors exposed", async () => {
      const limiter = instance().resilience.rateLimit({ ...path, name: 'api', limit: 0 });
      const url = await serve(express().use(cors({ exposedHeaders: ['ETag', 'Retry-After'] }), limiter));
      expect((await send(url, { headers: { origin } })).headers).toMatchObject({
        'access-control-allow-origin': '*',
        'access-control-expose-headers': 'ETag, Retry-After, RateLimit, RateLimit-Policy',
      });
    });
  });
});
