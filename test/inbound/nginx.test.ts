import { describe, expect, test } from 'vitest';
import { EXPRESS_VERSIONS, limitedApp, send, statuses } from '../support/callers.ts';
import { nginxBefore } from '../support/nginx.ts';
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
