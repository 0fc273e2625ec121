import express5 from 'express';
import { describe, expect, test } from 'vitest';
import { EXPRESS_VERSIONS, limitedApp, ok, send, statuses } from '../support/callers.ts';
import { serve } from '../support/harness.ts';
import { nginxBefore, nginxSetting } from '../support/nginx.ts';
import { describeWith } from '../support/programs.ts';

const PRIVATE_CLAIMS = ['127.0.0.3', '10.0.0.1', '10.0.0.2, 127.0.0.1', 'unknown', ',', ['10.0.0.3', '10.0.0.4']];
const PUBLIC_CLAIMS = ['203.0.113.1', '203.0.113.2, 10.0.0.1', '2001:db8::1'];

describeWith('nginx')('behind nginx', () => {
  describe.each(EXPRESS_VERSIONS)('%s', (_version, express) => {
    test.each([
      [1, [...PRIVATE_CLAIMS, ...PUBLIC_CLAIMS]],
      ['127.0.0.1', [...PRIVATE_CLAIMS, ...PUBLIC_CLAIMS]],
      // These clients are on a private network, so with `true` they pass for proxies that forward a public address.
      [true, PRIVATE_CLAIMS],
    ])(
      'with trust proxy %s, clients are told apart and a forged X-Forwarded-For gains nothing',
      async (trust, claims) => {
        const { app, url: upstream } = await limitedApp(express, { limit: 2 });
        app.set('trust proxy', trust);
        const url = await nginxBefore(upstream);

        expect(await statuses(3, url, { from: '127.0.0.2' })).toEqual([200, 200, 429]);
        for (const claim of claims) {
          expect((await send(url, { from: '127.0.0.2', headers: { 'x-forwarded-for': claim } })).status).toBe(429);
        }
        await send(url, { from: '127.0.0.4', headers: { 'x-forwarded-for': '127.0.0.3' } });
        expect(await statuses(3, url, { from: '127.0.0.3' })).toEqual([200, 200, 429]);
      },
    );
  });
});

describeWith('nginx')('callers that share a count behind nginx', () => {
  const APPEND = 'X-Forwarded-For $proxy_add_x_forwarded_for';

  async function behind(trust, ...headers) {
    const limited = await limitedApp(express5, { limit: 100 });
    limited.app.set('trust proxy', trust);
    let { url } = limited;
    for (const header of headers) url = await nginxSetting(header, url);
    return { ...limited, direct: limited.url, url };
  }

  async function threeCallers(url) {
    for (const from of ['127.0.0.2', '127.0.0.3', '127.0.0.4']) await send(url, { from });
  }

  async function forge(url, from) {
    for (let host = 1; host < 10; host++) {
      const claim = `198.51.100.${host}`;
      await send(url, { from, headers: { 'x-forwarded-for': claim, 'x-real-ip': claim, forwarded: `for=${claim}` } });
    }
  }

  test.each([
    [false, [APPEND], /Express trusts no proxy.*'trust proxy', 1\)/s],
    [false, ['X-Real-IP $remote_addr'], /sends no X-Forwarded-For.*proxy_add_x_forwarded_for.*'trust proxy', 1\)/s],
    [1, ['Forwarded "for=$remote_addr;proto=http"'], /sends no X-Forwarded-For/],
    ['1', [APPEND], /the text "1".*'trust proxy', 1\)/s],
    ['10.0.0.0/8', [APPEND], /127\.0\.0\.1, because Express's trust proxy setting does not cover it/],
    [1, [APPEND, APPEND], /does not cover it.*'trust proxy', 2\)/s],
  ])('with trust proxy %j and %j, the log and status give the cause and the cure', async (trust, headers, message) => {
    const { url, direct, logs, guard } = await behind(trust, ...headers);
    await statuses(2, `${direct}/health`);
    await send(url, { from: '127.0.0.2' });
    expect(logs).toEqual([]);
    await threeCallers(url);
    expect(logs).toMatchObject([{ msg: expect.stringMatching(message) }]);
    expect((await guard.status()).sharedCount).toMatch(message);
  });

  test('the command says so until the cure has held for ten minutes', async () => {
    const { url, app, cli, clock, guard } = await behind(false, APPEND);
    await threeCallers(url);
    const { stdout } = await cli('status');
    expect(stdout.replace(/\s+/g, ' ')).toMatch(/share one count in api.*app.set\('trust proxy', 1\)/);
    app.set('trust proxy', 1);
    await clock.advance(600_000);
    await threeCallers(url);
    expect((await guard.status()).sharedCount).toBeUndefined();
  });

  test.each([
    ['on the internet, through a trusted proxy', 1, ['X-Forwarded-For "$http_x_forwarded_for, 203.0.113.9"'], () => {}],
    [
      'on the internet, through an untrusted one',
      false,
      ['X-Forwarded-For "$http_x_forwarded_for, 203.0.113.9"'],
      () => {},
    ],
    ['on the private network, beside honest ones', 1, [APPEND], (url) => send(url, { from: '127.0.0.3' })],
    [
      'that shares its address with callers that no proxy forwards',
      false,
      [],
      (url) => Promise.all(['/a', '/b'].map((path) => send(url + path, { from: '127.0.0.2' }))),
    ],
  ])('a caller %s cannot raise the message with headers', async (_who, trust, headers, others) => {
    const { url, logs, guard } = await behind(trust, ...headers);
    await others(url);
    await forge(url, '127.0.0.2');
    expect([logs, (await guard.status()).sharedCount]).toEqual([[], undefined]);
  });

  test('nor can one that connects from a public address', async () => {
    const { limiter, logs } = await limitedApp(express5, { limit: 100 });
    const fromOutside = (req, _res, next) => {
      Object.defineProperty(req.socket, 'remoteAddress', { value: '203.0.113.9' });
      next();
    };
    await forge(await serve(express5().use(fromOutside, limiter, ok)));
    expect([logs, (await limiter.getKey('203.0.113.9')).totalHits]).toEqual([[], 9]);
  });
});
