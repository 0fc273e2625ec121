import { HttpResponse, http } from 'msw';
import { setupServer } from 'msw/node';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { collect, shippingClient } from '../support/dependencies.ts';
import { fakeUpstream } from '../support/harness.ts';

const nodeFetch = fetch;

afterEach(() => {
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
});

describe.each(['test', 'production'])('in %s', (mode) => {
  test.each([
    ['resilience.fetch', ({ resilience }) => resilience.fetch],
    [
      'a wrapper of resilience.fetch',
      ({ resilience }) =>
        (url, init) =>
          resilience.fetch(url, init),
    ],
    [
      "a function that routes to a client's fetch",
      ({ shipping, upstream }) =>
        (url, init) =>
          (String(url).startsWith(upstream.url) ? shipping.fetch : nodeFetch)(url, init),
    ],
  ])('when the global fetch is %s, each call is sent and counted once', async (_name, make) => {
    vi.stubEnv('NODE_ENV', mode);
    vi.stubEnv('VITEST', '');
    const parts = await shippingClient();
    const { resilience, shipping, upstream } = parts;
    const other = await fakeUpstream();
    const attempts = collect(resilience, 'attempt');
    vi.stubGlobal('fetch', make(parts));
    await fetch(`${upstream.url}/a?b=1`, { method: 'POST', body: 'global' });
    await shipping.post('/a', { body: 'client' });
    await fetch(other.url);
    expect(upstream.requests.map(({ body }) => body)).toEqual(['global', 'client']);
    expect([attempts.length, other.count]).toEqual([2, 1]);
  });
});

test('msw that starts after resilience.fetch became the global gets its calls, and can let one through', async () => {
  const { resilience, upstream } = await shippingClient();
  vi.stubGlobal('fetch', resilience.fetch);
  const server = setupServer(http.get(`${upstream.url}/mocked`, () => HttpResponse.text('mock')));
  server.listen({ onUnhandledRequest: 'bypass' });
  try {
    for (const send of [fetch, resilience.fetch]) {
      expect(await (await send(`${upstream.url}/mocked`)).text()).toBe('mock');
      expect((await send(`${upstream.url}/real`)).status).toBe(200);
    }
  } finally {
    server.close();
  }
  expect(upstream.requests.map(({ url }) => url)).toEqual(['/real', '/real']);
});

const JSON_CALL = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: '{"a":1}' };

test('a stub gets from resilience.fetch just what the caller gave, and may answer with part of a Response', async () => {
  const { resilience, upstream } = await shippingClient({ retry: undefined });
  const reply = { ok: true, json: async () => 7 };
  const stub = vi.fn(async () => reply);
  vi.stubGlobal('fetch', stub);
  expect(await resilience.fetch(upstream.url, JSON_CALL)).toBe(reply);
  await resilience.run({ correlationId: 'one' }, () => resilience.fetch(upstream.url, JSON_CALL));
  expect(stub.mock.calls).toEqual([
    [upstream.url, JSON_CALL],
    [upstream.url, { ...JSON_CALL, headers: { ...JSON_CALL.headers, 'x-correlation-id': 'one' } }],
  ]);
});

test("a stub gets from a client's fetch the caller's text and header names", async () => {
  const { shipping, upstream } = await shippingClient();
  const stub = vi.fn(async () => new Response());
  vi.stubGlobal('fetch', stub);
  await shipping.fetch('/a', JSON_CALL);
  expect(stub.mock.calls).toMatchObject([[`${upstream.url}/a`, JSON_CALL]]);
});
