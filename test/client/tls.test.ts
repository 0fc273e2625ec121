import { createServer } from 'node:https';
import { beforeAll, expect, test } from 'vitest';
import { makeCertificates } from '../support/certificates.ts';
import { errorOf, listen, shippingClient } from '../support/dependencies.ts';
import { fakeUpstream } from '../support/harness.ts';
import { describeWith } from '../support/programs.ts';

describeWith('openssl')('TLS', () => {
  const pki = {};
  beforeAll(() => void Object.assign(pki, makeCertificates()));

  /** Answers with the name on the client's certificate, or redirects to the query. */
  async function secureServer(options) {
    const settings = { ...pki.server, ca: pki.ca, requestCert: true, rejectUnauthorized: false, ...options };
    const server = createServer(settings, (req, res) => {
      const [, location] = req.url.split('?');
      if (location) res.writeHead(302, { location }).end();
      else res.setHeader('content-type', 'text/plain').end(req.socket.getPeerCertificate().subject?.CN ?? 'nobody');
    });
    return `https://127.0.0.1:${(await listen(server)).port}`;
  }

  test('a server signed by an unknown authority is refused before anything is sent', async () => {
    const { shipping } = await shippingClient({ baseUrl: await secureServer() });
    expect(await errorOf(shipping.post('/'))).toMatchObject({
      code: 'UPSTREAM_UNREACHABLE',
      message: expect.stringMatching(/CERT|SIGNATURE/),
      mayHaveApplied: false,
    });
  });

  test('with its own authority, a client checks the name on the certificate', async () => {
    const baseUrl = await secureServer();
    const call = async (servername) =>
      (await shippingClient({ baseUrl, tls: { ca: pki.ca, servername } })).shipping.get('/');
    expect((await call(undefined)).data).toBe('nobody');
    expect((await call('shipping.test')).data).toBe('nobody');
    expect((await errorOf(call('other.test'))).message).toContain('ERR_TLS_CERT_ALTNAME_INVALID');
  });

  test('a server that demands a client certificate gets it', async () => {
    const baseUrl = await secureServer({ rejectUnauthorized: true });
    const known = await shippingClient({ baseUrl, tls: { ca: pki.ca, ...pki.client } });
    const unknown = await shippingClient({ baseUrl, tls: { ca: pki.ca } });
    expect((await known.shipping.get('/')).data).toBe('checkout');
    expect(await errorOf(unknown.shipping.get('/'))).toMatchObject({ code: 'UPSTREAM_UNREACHABLE' });
  });

  test('a redirect shows the certificate to no other origin, and never steps down to HTTP', async () => {
    const { shipping } = await shippingClient({ baseUrl: await secureServer(), tls: { ca: pki.ca, ...pki.client } });
    const plain = await fakeUpstream();
    expect((await shipping.get(`/?${await secureServer()}`)).data).toBe('nobody');
    expect(await errorOf(shipping.get(`/?${plain.url}`))).toMatchObject({ upstreamStatus: 302 });
    expect(plain.count).toBe(0);
  });

  test("a key that is not the certificate's fails at start-up", async () => {
    const tls = { cert: pki.client.cert, key: pki.server.key };
    expect((await errorOf(shippingClient({ tls }))).message).toContain('matching certificate and key');
  });
});
