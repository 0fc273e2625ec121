// Each SDK meets the same fault over plain fetch and over a client's.
import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai7';
import Stripe from 'stripe';
import { expect, test, vi } from 'vitest';
import { shippingClient } from '../support/dependencies.ts';
import { fakeUpstream, instance } from '../support/harness.ts';

const JSON_TYPE = { 'content-type': 'application/json' };
const TIMEOUT_MS = 400;

function generated(Sdk, fetch, baseURL, timeout) {
  const sdk = new Sdk({ apiKey: 'k', baseURL, fetch, timeout });
  vi.spyOn(sdk, 'calculateDefaultRetryTimeoutMillis').mockReturnValue(1);
  return sdk;
}

const CALLS = {
  'an Anthropic POST': (...args) =>
    generated(Anthropic, ...args).messages.create({ model: 'm', max_tokens: 1, messages: [] }),
  'an Anthropic GET': (...args) => generated(Anthropic, ...args).models.retrieve('m'),
  'an OpenAI POST': (...args) => generated(OpenAI, ...args).chat.completions.create({ model: 'm', messages: [] }),
  'a Stripe POST'(fetch, url, timeout) {
    const place = { host: '127.0.0.1', port: new URL(url).port, protocol: 'http' };
    const httpClient = Stripe.createFetchHttpClient(fetch);
    const sdk = new Stripe('sk_test_k', { ...place, httpClient, timeout, telemetry: false });
    vi.spyOn(sdk, 'getInitialNetworkRetryDelay').mockReturnValue(0.001);
    return sdk.customers.create({ name: 'Ada' });
  },
};

const FAULTS = {
  'a cut body': (upstream) =>
    upstream.script((_, res) => res.writeHead(200, JSON_TYPE).write('{', () => res.socket.end())),
  'a stalled body': (upstream) => upstream.script((_, res) => res.writeHead(200, JSON_TYPE).write('{')),
  'a hang': (upstream) => upstream.always('stall'),
  'a reset': (upstream) => upstream.always('reset'),
};

/** With `options.timeoutMs`, the client's timeout comes before the SDK's. */
async function outcome(call, fault, options) {
  const upstream = FAULTS[fault]((await fakeUpstream()).always({ json: { id: 'a' } }));
  const { resilience } = instance({ clock: undefined });
  const send = options ? resilience.client({ name: 'api', baseUrl: upstream.url, ...options }).fetch : fetch;
  const result = await CALLS[call](send, upstream.url, options?.timeoutMs ? 60_000 : TIMEOUT_MS).then(
    ({ id }) => id,
    () => 'failed',
  );
  return { result, sent: upstream.count };
}

test.each([
  ['an Anthropic POST', 'a cut body', { result: 'a', sent: 2 }],
  ['an OpenAI POST', 'a cut body', { result: 'failed', sent: 1 }],
  ['an OpenAI POST', 'a stalled body', { result: 'a', sent: 2 }],
  ['an Anthropic GET', 'a hang', { result: 'failed', sent: 3 }],
  ['an Anthropic GET', 'a reset', { result: 'failed', sent: 3 }],
  ['a Stripe POST', 'a hang', { result: 'failed', sent: 3 }],
])('%s that meets %s ends as it does over plain fetch', async (call, fault, expected) => {
  const settings = [undefined, {}, { timeoutMs: TIMEOUT_MS }];
  const outcomes = await Promise.all(settings.map((options) => outcome(call, fault, options)));
  expect(outcomes).toEqual([expected, expected, expected]);
});

test("a deadline that ends the client's retries early does not let the SDK start them again", async () => {
  const upstream = (await fakeUpstream()).always({ status: 503, json: {} });
  const settings = { deadlineMs: 1000, retry: { baseMs: 400, jitter: 'none' } };
  const { fetch } = instance({ clock: undefined }).resilience.client({
    name: 'api',
    baseUrl: upstream.url,
    ...settings,
  });
  await expect(CALLS['an Anthropic GET'](fetch, upstream.url)).rejects.toMatchObject({ status: 503 });
  expect(upstream.count).toBe(3);
});

test("an SDK's timeout of 30 minutes is kept", async () => {
  const { shipping, upstream, clock } = await shippingClient();
  const held = new Promise((resolve) => upstream.script((_request, res) => resolve(res)));
  const result = Promise.resolve(CALLS['an Anthropic POST'](shipping.fetch, upstream.url, 30 * 60_000));
  const res = await held;
  await clock.advance(29 * 60_000);
  res.writeHead(200, JSON_TYPE).end('{"id":"a"}');
  expect([(await result).id, upstream.count]).toEqual(['a', 1]);
});
