import { createServer } from 'node:https';
import { HttpResponse, http } from 'msw';
import { setupServer } from 'msw/node';
import nock from 'nock';
import { Agent, getGlobalDispatcher, interceptors, MockAgent, setGlobalDispatcher } from 'undici';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { makeCertificates } from '../support/certificates.ts';
import { errorOf, listen, shippingClient } from '../support/dependencies.ts';
import { fakeUpstream } from '../support/harness.ts';
import { describeWith } from '../support/programs.ts';

// Importing nock switches it on.
nock.restore();

const [nodeFetch, nodeDispatcher] = [fetch, getGlobalDispatcher()];
const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD'];

afterEach(() => {
  nock.cleanAll();
  nock.enableNetConnect();
  nock.restore();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
  setGlobalDispatcher(nodeDispatcher);
});

function startMsw(onUnhandledRequest, ...handlers) {
  const server = setupServer(...handlers);
  server.listen({ onUnhandledRequest });
  onTestFinished(() => server.close());
}

const echo = async (url, init) => new Response(`mock ${await new Request(url, init).text()}`, { status: 201 });

/** Each answers 201, with "mock" and the request's body. */
const MOCKS = {
  nock(url) {
    nock.activate();
    nock.disableNetConnect();
    for (const method of METHODS)
      nock(url)
        .persist()
        .intercept('/a?b=1', method)
        .reply(201, (_path, body) => `mock ${body}`);
  },
  msw: (url) =>
    startMsw(
      'error',
      http.all(`${url}/a`, async ({ request }) => HttpResponse.text(`mock ${await request.text()}`, { status: 201 })),
    ),
  MockAgent(url) {
    const agent = new MockAgent();
    agent.disableNetConnect();
    setGlobalDispatcher(agent);
    const answer = ({ body }) => `mock ${Buffer.from(body ?? '')}`;
    for (const method of METHODS) agent.get(url).intercept({ path: '/a?b=1', method }).reply(201, answer).persist();
  },
  'a plain function': () => vi.stubGlobal('fetch', echo),
  'a spy': () => vi.spyOn(globalThis, 'fetch').mockImplementation(echo),
};

describe.each(Object.entries(MOCKS))('%s', (_name, mock) => {
  test.each([
    ['before', 'plain'],
    ['after', 'plain'],
    ['before', 'proxy'],
    ['after', 'tls'],
  ])('set up %s a %s client gets every call', async (when, kind) => {
    const [real, proxy] = [await fakeUpstream(), await fakeUpstream()];
    const baseUrl = kind === 'tls' ? real.url.replace('http', 'https') : real.url;
    const options = { proxy: { proxy: proxy.url }, tls: { tls: { servername: 'shipping.test' } } }[kind];
    if (when === 'before') mock(baseUrl);
    const { shipping } = await shippingClient({ baseUrl, ...options });
    if (when === 'after') mock(baseUrl);
    for (const method of METHODS) {
      expect((await shipping[method.toLowerCase()]('/a', { query: { b: 1 } })).status).toBe(201);
      expect((await shipping.fetch('/a?b=1', { method })).status).toBe(201);
    }
    expect(String((await shipping.post('/a?b=1', { json: 7 })).data)).toBe('mock 7');
    expect(await (await shipping.fetch('/a?b=1', { method: 'PUT', body: 'é' })).text()).toBe('mock é');
    expect([real.count, proxy.count]).toEqual([0, 0]);
  });
});

test.each(['nock', 'MockAgent'])('a call that %s forbids fails, and is not sent', async (name) => {
  const { shipping, upstream } = await shippingClient();
  MOCKS[name](upstream.url);
  expect((await errorOf(shipping.delete('/other'))).code).toBe('UPSTREAM_UNREACHABLE');
  expect(upstream.count).toBe(0);
});

test('a mocked call is retried and timed, and the network is used again once the mock is gone', async () => {
  const { shipping, upstream, clock } = await shippingClient();
  const spy = vi.spyOn(globalThis, 'fetch').mockImplementation(async () => new Response(null, { status: 503 }));
  expect(await errorOf(shipping.get('/'))).toMatchObject({ upstreamStatus: 503, attempts: 3 });
  spy.mockImplementation(() => new Promise(() => undefined));
  const failure = errorOf(shipping.post('/'));
  await clock.advance(2000);
  expect([(await failure).code, spy.mock.lastCall[1].signal.aborted]).toEqual(['TIMEOUT', true]);
  spy.mockResolvedValue({ ok: true });
  expect((await errorOf(shipping.get('/'))).message).toMatch(/must give a new Response/);
  spy.mockRestore();
  await shipping.get('/');
  expect(upstream.count).toBe(1);
});

const repeating = (...args) => nodeFetch(...args).catch(() => nodeFetch(...args));

function outsideTests() {
  for (const name of ['NODE_ENV', 'VITEST']) vi.stubEnv(name, '');
}

describeWith('openssl')('a call that is not mocked', () => {
  test.each([
    ['nock', () => nock.activate()],
    ['msw', () => startMsw('bypass')],
    ['a wrapper of fetch in a test', () => vi.stubGlobal('fetch', repeating)],
    [
      'a wrapper of fetch in production',
      () => {
        outsideTests();
        vi.stubGlobal('fetch', (url, { method }) => repeating(url, { method }));
      },
    ],
    ['a global dispatcher', () => setGlobalDispatcher(new Agent().compose(interceptors.retry({ methods: ['POST'] })))],
  ])('keeps its tls and proxy, and is sent once, beside %s', async (_name, install) => {
    const pki = makeCertificates();
    const { port } = await listen(createServer(pki.server, (_req, res) => res.end()));
    const secure = await shippingClient({ baseUrl: `https://127.0.0.1:${port}`, tls: { ca: pki.ca } });
    const proxy = (await fakeUpstream()).script('reset');
    const { shipping, upstream } = await shippingClient({ proxy: proxy.url });
    install();
    expect((await secure.shipping.get('/')).status).toBe(200);
    expect(await errorOf(shipping.post('/', { json: 1 }))).toMatchObject({ mayHaveApplied: true });
    expect([proxy.count, upstream.count]).toEqual([1, 0]);
  });
});

test('a stub may give the same Response to every attempt and call', async () => {
  const { shipping } = await shippingClient();
  const spy = vi.spyOn(globalThis, 'fetch').mockResolvedValue(Response.json({ why: 'busy' }, { status: 503 }));
  onTestFinished(() => spy.mockRestore());
  const errors = await Promise.all([errorOf(shipping.get('/')), errorOf(shipping.get('/'))]);
  expect(errors).toMatchObject(Array(2).fill({ upstreamStatus: 503, attempts: 3, data: { why: 'busy' } }));
});
