import axios from 'axios';
import { expect, test } from 'vitest';
import { errorOf, nextStream, shippingClient } from '../support/dependencies.ts';

async function throughAxios(options) {
  const parts = await shippingClient(options);
  const api = axios.create({ baseURL: parts.upstream.url, adapter: 'fetch', env: { fetch: parts.shipping.fetch } });
  return { ...parts, api };
}

test("a GET is retried under the policy, with the client's headers", async () => {
  const { api, upstream } = await throughAxios({ headers: { 'x-key': 'k' } });
  upstream.script(503, 'reset');
  expect((await api.get('/rates', { params: { to: 'Oslo' } })).data).toEqual({ ok: true });
  expect(upstream.requests[2]).toMatchObject({ url: '/rates?to=Oslo', headers: { 'x-key': 'k' } });
});

test('a POST with a key is retried with the same body and key', async () => {
  const { api, upstream } = await throughAxios();
  upstream.script('reset', 503);
  await api.post('/charges', { cents: 100 }, { headers: { 'Idempotency-Key': 'order-1' } });
  expect(upstream.requests.map(({ body, headers }) => [body, headers['idempotency-key']])).toEqual(
    Array(3).fill(['{"cents":100}', 'order-1']),
  );
});

test("a POST without a key is sent once, and its status is axios's own error", async () => {
  const { api, upstream } = await throughAxios();
  upstream.always({ status: 503, json: { why: 'busy' } });
  expect((await errorOf(api.post('/charges', {}))).response).toMatchObject({ status: 503, data: { why: 'busy' } });
  expect(upstream.count).toBe(1);
});

test("a refusal keeps Muruna's code, and its error as the cause", async () => {
  const { api } = await throughAxios({ breakerMode: 'open' });
  const error = await errorOf(api.get('/'));
  expect([error.code, error.cause.name]).toEqual(['CIRCUIT_OPEN', 'CircuitOpenError']);
});

test("axios's cancellation reaches the upstream", async () => {
  const { api, upstream } = await throughAxios();
  upstream.always('stall');
  const controller = new AbortController();
  const failure = errorOf(api.get('/', { signal: controller.signal }));
  await upstream.received(1);
  controller.abort();
  expect(axios.isCancel(await failure)).toBe(true);
  expect(await upstream.requests[0].aborted).toBe(true);
});

test('a reply streams through axios', async () => {
  const { api, upstream } = await throughAxios();
  const [res, { data }] = await Promise.all([nextStream(upstream), api.get('/', { responseType: 'stream' })]);
  res.write('first');
  expect(Buffer.from((await data.getReader().read()).value).toString()).toBe('first');
});
