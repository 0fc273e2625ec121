import { toProblem } from 'muruna';
import OpenAI from 'openai';
import Stripe from 'stripe';
import { describe, expect, test, vi } from 'vitest';
import { controlled } from '../control/support.ts';
import { collect, errorOf, nextStream, service, shippingClient } from '../support/dependencies.ts';
import { fakeUpstream } from '../support/harness.ts';

const CHAT = { model: 'm', messages: [] };

/** Each gives a function that makes one POST. The SDKs' own waits are in real time, so they are cut short. */
const SDKS = {
  openai(fetch, url, maxRetries) {
    const sdk = new OpenAI({ apiKey: 'k', baseURL: `${url}/v1`, fetch, maxRetries });
    vi.spyOn(sdk, 'calculateDefaultRetryTimeoutMillis').mockReturnValue(1);
    return (more) => sdk.chat.completions.create({ ...CHAT, ...more });
  },
  stripe(fetch, url, maxNetworkRetries) {
    const httpClient = Stripe.createFetchHttpClient(fetch);
    const place = { host: '127.0.0.1', port: new URL(url).port, protocol: 'http' };
    const sdk = new Stripe('sk_test_k', { ...place, httpClient, maxNetworkRetries, telemetry: false });
    vi.spyOn(sdk, 'getInitialNetworkRetryDelay').mockReturnValue(0.001);
    return () => sdk.customers.create({ name: 'Ada' });
  },
};

async function over(name, options = {}, maxRetries = undefined) {
  const parts = await shippingClient(options);
  return { ...parts, create: SDKS[name](parts.shipping.fetch, parts.upstream.url, maxRetries) };
}

const refusal = (status, more) => ({ status, json: { error: { message: 'no' } }, ...more });

describe.each(['openai', 'stripe'])('%s over client.fetch', (name) => {
  test('a slow reply is waited for, with default settings', async () => {
    const { create, upstream, clock } = await over(name);
    const held = new Promise((resolve) => upstream.script((_request, res) => resolve(res)));
    const result = Promise.resolve(create());
    const res = await held;
    await clock.advance(70_000);
    res.writeHead(200, { 'content-type': 'application/json' }).end('{"id":"a"}');
    expect([(await result).id, upstream.count]).toEqual(['a', 1]);
  });

  test('an open breaker is a 503 with Retry-After, once a policy around the call has used its attempts', async () => {
    const { create, resilience } = await over(name, { breakerMode: 'open' });
    const outer = resilience.policy({ name: 'outer', retry: { baseMs: 0 } });
    const work = vi.fn(() => create());
    const reply = await fetch(await service(resilience, () => outer.run(work)));
    expect([reply.status, (await reply.json()).code, reply.headers.has('retry-after')]).toEqual([
      503,
      'CIRCUIT_OPEN',
      true,
    ]);
    expect(work).toHaveBeenCalledTimes(3);
  });

  test("the client's timeout is found inside the SDK's error", async () => {
    const { create, upstream, clock } = await over(name, { timeoutMs: 100, retry: false }, 0);
    const failure = errorOf(create());
    await upstream.always('stall').received(1);
    await clock.advance(100);
    expect(toProblem(await failure)).toMatchObject({ status: 504, body: { code: 'TIMEOUT' } });
  });

  test.each([0, 2])('a 429 with Retry-After gets three attempts, when the SDK has %i retries', async (maxRetries) => {
    const { create, upstream } = await over(name, {}, maxRetries);
    upstream.always(refusal(429, { retryAfter: 0 }));
    const error = await errorOf(create());
    expect([error.status ?? error.statusCode, upstream.count]).toEqual([429, 3]);
  });

  test.each([
    [500, {}],
    [503, {}],
    [503, { retry: false }],
  ])('a %i gets the three attempts that the SDK alone makes, with %j', async (status, options) => {
    const { create, upstream } = await over(name, options);
    upstream.always(refusal(status));
    await errorOf(create());
    expect(upstream.count).toBe(3);
  });

  test("an operator's retries off stops the SDK's too", async () => {
    const { resilience, change } = await controlled();
    const upstream = (await fakeUpstream()).always(refusal(503));
    const { fetch } = resilience.client({ name: 'api', baseUrl: upstream.url });
    await change({ command: 'retries', name: 'api', enabled: false });
    await errorOf(SDKS[name](fetch, upstream.url)());
    expect(upstream.count).toBe(1);
  });

  test('after network errors the retries add up and do not multiply', async () => {
    const { create, upstream, resilience } = await over(name);
    await upstream.close();
    const attempts = collect(resilience, 'call', (call) => call.attempts);
    expect(toProblem(await errorOf(create())).body.code).toBe('UPSTREAM_UNREACHABLE');
    expect(attempts).toEqual([3, 1, 1]);
  });
});

test("Stripe's key is the same on every attempt, and a policy does not run the call again with a new one", async () => {
  const { create, upstream, resilience } = await over('stripe');
  upstream.always('reset');
  const error = await errorOf(resilience.policy({ name: 'outer', retry: { baseMs: 0 } }).run(create));
  expect(error.detail.mayHaveApplied).toBe(true);
  expect([upstream.count, new Set(upstream.requests.map(({ headers }) => headers['idempotency-key'])).size]).toEqual([
    3, 1,
  ]);
  upstream.always(refusal(500));
  await errorOf(resilience.policy({ name: 'other', retry: { baseMs: 0 } }).run(create));
  expect(upstream.count).toBe(6);
});

test("a refusal of Stripe's retry does not hide that its first try may have applied", async () => {
  const { create, upstream } = await over('stripe', { breaker: { consecutiveFailures: 1 } });
  upstream.always('reset');
  expect((await errorOf(create())).detail).toMatchObject({ code: 'CIRCUIT_OPEN', mayHaveApplied: true });
});

test("a body that breaks off is found inside Stripe's error", async () => {
  const { create, upstream } = await over('stripe');
  const [failure, res] = [errorOf(create()), await nextStream(upstream)];
  res.write('{', () => res.destroy());
  expect(toProblem(await failure).status).toBe(502);
});

test('a completion streams through a long pause', async () => {
  const { create, upstream, clock } = await over('openai', { timeoutMs: 2000 });
  const [res, stream] = await Promise.all([
    nextStream(upstream, { 'content-type': 'text/event-stream' }),
    create({ stream: true }),
  ]);
  await clock.advance(59_000);
  res.end('data: {"id":"a"}\n\ndata: [DONE]\n\n');
  const chunks = [];
  for await (const chunk of stream) chunks.push(chunk);
  expect(chunks).toEqual([{ id: 'a' }]);
});

test('a file goes up through the OpenAI SDK', async () => {
  const { shipping, upstream } = await shippingClient();
  const sdk = new OpenAI({ apiKey: 'k', baseURL: upstream.url, fetch: shipping.fetch });
  await sdk.files.create({ file: new File(['the lines'], 'a.jsonl'), purpose: 'batch' });
  expect(upstream.requests[0].body).toContain('the lines');
});

test("toProblem gives errorHandler()'s reply, and nothing for an error that is not ours or has its own status", async () => {
  const { shipping, resilience } = await shippingClient({ breakerMode: 'open' });
  const cause = await errorOf(shipping.get('/'));
  let problem;
  const url = await service(resilience, () => {
    problem = toProblem(new Error('outer', { cause }));
    throw cause;
  });
  const reply = await fetch(url);
  expect([reply.status, await reply.json()]).toEqual([problem.status, problem.body]);
  expect(Object.fromEntries(reply.headers)).toMatchObject(Object.fromEntries(new Headers(problem.headers)));

  const loop = new Error('loop');
  loop.cause = loop;
  for (const other of [undefined, 'text', loop, { status: 404, cause }]) expect(toProblem(other)).toBeUndefined();
});

test.each([
  ['whole', { headers: { host: 'gateway' }, signal: new AbortController().signal }],
  ['without Host', {}],
])("a caller's headers that are passed on %s do not claim an SDK's timeout", async (_, init) => {
  const { shipping, upstream, clock } = await shippingClient({ retry: false });
  const outcome = vi.fn();
  shipping.fetch('/', { ...init, headers: { ...init.headers, 'x-stainless-retry-count': '0' } }).catch(outcome);
  await upstream.always('stall').received(1);
  await clock.advance(2000);
  await expect.poll(() => outcome.mock.lastCall).toMatchObject([{ code: 'TIMEOUT' }]);
});
