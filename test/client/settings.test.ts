import { expect, test } from 'vitest';
import { errorOf, shippingClient } from '../support/dependencies.ts';

test.each([
  [{ baseUrl: undefined }, /baseUrl must be an http:\/\/ or https:\/\/ URL.* missing/],
  [{ baseUrl: 'localhost:4000' }, /baseUrl must be/],
  [{ baseUrl: 'http://127.0.0.1/?key=secret' }, /baseUrl must be .* no query/],
  [{ baseUrl: 'http://ada:secret%@127.0.0.1' }, /baseUrl must be .* percent-encoded/],
  [{ baseURL: 'http://127.0.0.1' }, /baseURL is not a setting.*baseUrl/],
  [{ headers: { a: 'secret\nb: c' } }, /headers must be/],
  [{ headers: { a: () => 'secret' } }, /headers must be/],
  [{ headers: new Headers() }, /headers must be a plain object/],
  [{ proxy: 'socks5://ada:secret@127.0.0.1' }, /proxy must be/],
  [{ proxy: 'http://ada:secret%@127.0.0.1' }, /proxy must be .* percent-encoded/],
  [{ tls: { ca: './secret.pem' } }, /not its path/],
  [{ tls: { cert: 'secret' } }, /go together/],
  [{ tls: { cert: 'secret', key: 'secret' } }, /matching certificate and key/],
  [{ tls: { rejectUnauthorized: false } }, /rejectUnauthorized is not a setting/],
  [{ timeoutMs: 0 }, /timeoutMs must be/],
  [{ retry: { retries: 3 } }, /retry\.retries is not a setting/],
  [{ staleIfErrorMs: true }, /staleIfErrorMs must be/],
  [{ maxRedirects: -1 }, /maxRedirects must be/],
])('client(%o) fails at start-up, names the setting and quotes no secret', async (options, message) => {
  const error = await errorOf(shippingClient(options));
  expect(error).toMatchObject({ code: 'INVALID_SETTINGS', message: expect.stringMatching(message) });
  expect(error.message).toMatch(/^client "shipping": /);
  expect(error.message).not.toContain('secret');
});

test.each([
  { proxy: '' },
  { proxy: ' ' },
  { tls: { ca: '', cert: '', key: '', pfx: '', passphrase: '', servername: '' } },
])('in client(%o), empty text means unset', async (options) => {
  const { shipping } = await shippingClient(options);
  expect((await shipping.get('/')).status).toBe(200);
});

test('a name is used once', async () => {
  const { resilience, upstream } = await shippingClient();
  expect(() => resilience.client({ name: 'shipping', baseUrl: upstream.url })).toThrow(/already in use/);
});
