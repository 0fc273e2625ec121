import { once } from 'node:events';
import http from 'node:http';
import { PassThrough, Readable } from 'node:stream';
import axios from 'axios';
import axiosRetry from 'axios-retry';
import express from 'express';
import { toProblem } from 'muruna';
import { injectFault } from 'muruna/testing';
import OpenAI from 'openai';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { collect, errorOf, nextStream } from '../support/dependencies.ts';
import { fakeUpstream, instance, serve } from '../support/harness.ts';
import { run } from '../support/processes.ts';
import { agentOf, LIBRARIES, UNGUARDED } from './libraries.ts';

const TOKEN = 'a-control-token-of-ample-length-0123456789';

async function guarded(name, settings = {}, options = {}) {
  const upstream = await fakeUpstream();
  const parts = instance(options);
  parts.resilience.client({ name: 'orders', baseUrl: upstream.url, ...settings });
  const sendWith = async (guards) => {
    const send = await LIBRARIES[name](guards, upstream.url);
    return (method = 'GET', more = {}) =>
      send({ url: `${upstream.url}/orders`, method, body: method === 'GET' ? undefined : 'one', ...more });
  };
  const calls = collect(parts.resilience, 'call');
  const attempts = collect(parts.resilience, 'attempt', ({ outcome }) => outcome);
  return { ...parts, upstream, calls, attempts, sendWith, send: await sendWith(parts.resilience) };
}

/** What `errorHandler()` would answer. */
const codeOf = (error) => error.proxied?.detail ?? toProblem(error)?.body.code;

async function commandFor(resilience) {
  const url = await serve(express().use(resilience.ops()));
  const env = { ...process.env, MURUNA_URL: url, MURUNA_TOKEN: TOKEN };
  return (...words) => run(process.execPath, ['dist/cli/main.js', ...words], { env });
}

describe.each(Object.keys(LIBRARIES))('%s', (name) => {
  test('calls go out unguarded once the resilience object is closed', async () => {
    const { resilience, send, upstream, calls } = await guarded(name, { breakerMode: 'open' });
    await resilience.close();
    await send();
    expect([upstream.count, calls]).toEqual([1, []]);
  });

  test.each(['GET', 'POST'])("a hanging %s ends at the client's timeout, and is sent once", async (method) => {
    const { send, upstream, clock } = await guarded(name, { timeoutMs: 300 });
    upstream.always('stall');
    const failure = errorOf(send(method));
    await upstream.received(1);
    await clock.advance(300);
    expect(codeOf(await failure)).toBe('TIMEOUT');
    expect([await upstream.requests[0].aborted, upstream.count]).toEqual([true, 1]);
  });

  test('with no timeout set, a call takes as long as it needs', async () => {
    const { send, upstream, clock } = await guarded(name);
    const held = new Promise((resolve) => upstream.script((_request, res) => resolve(res)));
    const reply = send();
    const res = await held;
    await clock.advance(3_600_000);
    res.end('{}');
    expect((await reply).status).toBe(200);
  });

  test.each(['reset', 503])('a POST that meets a %s arrives no more often than without the guard', async (step) => {
    const { send, sendWith, upstream } = await guarded(name, { retry: { baseMs: 0 } });
    upstream.always(step);
    const keyed = { headers: { 'idempotency-key': 'one' } };
    await (await sendWith(UNGUARDED))('POST', keyed).catch(String);
    const plain = upstream.count;
    await send('POST', keyed).catch(String);
    expect(upstream.count).toBe(2 * plain);
  });

  test('a dead dependency opens its breaker', async () => {
    const { send, upstream, resilience } = await guarded(name, { breaker: { consecutiveFailures: 3 } });
    const changes = collect(resilience, 'breaker', ({ to }) => to);
    await upstream.close();
    for (let sent = 0; sent < 3; sent++) await errorOf(send());
    expect([changes, codeOf(await errorOf(send()))]).toEqual([['open'], 'CIRCUIT_OPEN']);
  });

  test('muruna breaker open stops its calls', async () => {
    const { send, upstream, resilience, calls } = await guarded(name, {}, { controlToken: TOKEN });
    const muruna = await commandFor(resilience);
    expect(await muruna('breaker', 'open', 'orders', '--reason', 'test')).toMatchObject({ code: 0 });
    expect(codeOf(await errorOf(send('POST')))).toBe('CIRCUIT_OPEN');
    expect([upstream.count, calls.length]).toEqual([0, 1]);
  });

  // A proxy's calls are made in its own requests, and it does not pass on every hang-up.
  if (name === 'http-proxy-middleware') return;

  test("the caller's abort is no failure of the dependency", async () => {
    const { send, upstream, attempts } = await guarded(name, { timeoutMs: 300 });
    upstream.always('stall');
    const controller = new AbortController();
    const failure = errorOf(send('GET', { signal: controller.signal }));
    await upstream.received(1);
    controller.abort();
    await Promise.all([failure, upstream.requests[0].aborted]);
    await vi.waitFor(() => expect(attempts).toEqual(['neutral']));
  });

  test('a call has the correlation ID, and is not also a watched call', async () => {
    const { send, upstream, resilience, calls } = await guarded(name);
    resilience.middleware();
    await resilience.run({ correlationId: 'order-1' }, () => send('POST'));
    expect([upstream.requests[0].headers['x-correlation-id'], calls.length]).toEqual(['order-1', 1]);
    expect(await resilience.registry.metrics()).not.toMatch(/^muruna_\w+\{.*host="127/m);
  });

  test.each([
    [{}, 1],
    [{ safeToRepeat: true }, 2],
  ])('under %j, a policy runs work that made a POST %i time(s)', async (settings, runs) => {
    const { send, upstream, resilience } = await guarded(name, settings);
    const work = () => send('POST').then(() => Promise.reject(new Error('later')));
    await errorOf(resilience.policy({ name: 'job', retry: { attempts: 2, baseMs: 0 } }).run(work));
    expect(upstream.count).toBe(runs);
  });
});

test.each([
  ['fetch', {}, 1],
  ['fetch', { retry: { baseMs: 0, attempts: 4 } }, 4],
  ['axios', {}, 1],
  ['axios', { retry: { baseMs: 0, attempts: 4 } }, 4],
  ['axios with axios-retry', { retry: { baseMs: 0, attempts: 4 } }, 3],
  ['got', { retry: { baseMs: 0, attempts: 4 } }, 3],
  ['the AWS SDK', { retry: { baseMs: 0, attempts: 4 }, safeToRepeat: true }, 3],
])('%s under %j tries a failing read %i time(s), and gives the last reply', async (name, settings, tries) => {
  const { send, upstream } = await guarded(name, settings);
  upstream.always({ status: 503, json: {} });
  const { status, response, $metadata } = await send().catch((error) => error);
  expect([status ?? response?.statusCode ?? $metadata.httpStatusCode, upstream.count]).toEqual([503, tries]);
});

test.each(['fetch', 'axios'])('%s never retries a stream', async (name) => {
  const { send, upstream } = await guarded(name, { retry: { baseMs: 0 } });
  upstream.always(503);
  await send('PUT', { body: Readable.from([Buffer.from('one')]) }).catch(String);
  expect(upstream.requests.map(({ body }) => body)).toEqual(['one']);
});

test.each(['fetch', 'axios', 'node-fetch'])(
  "a wait for the caller's own upload through %s is neutral",
  async (name) => {
    const server = http.createServer();
    const url = await serve(server);
    const { send, clock, attempts } = await guarded(name, { baseUrl: url, timeoutMs: 300 });
    const body = new PassThrough();
    body.write('start');
    const failure = errorOf(send('POST', { url, body }));
    await once(server, 'request');
    await clock.advance(300);
    expect([codeOf(await failure), attempts]).toEqual(['TIMEOUT', ['neutral']]);
  },
);

test("a proxy's caller that hangs up in mid-upload is no failure of the dependency", async () => {
  const server = http.createServer();
  const url = await serve(server);
  const { resilience, attempts } = await guarded('got', { baseUrl: url });
  const send = await LIBRARIES['http-proxy-middleware'](resilience, url);
  const [body, controller] = [new PassThrough(), new AbortController()];
  body.write('start');
  send({ url, method: 'POST', body, signal: controller.signal }).catch(String);
  await once(server, 'request');
  controller.abort();
  await vi.waitFor(() => expect(attempts).toEqual(['neutral']), { timeout: 5000 });
});

test.each(['fetch', 'node-fetch'])('the default bulkhead holds back no call through %s', async (name) => {
  const { send, upstream } = await guarded(name);
  upstream.always('stall');
  for (let sent = 0; sent < 260; sent++) send().catch(String);
  await upstream.received(260);
  expect(upstream.count).toBe(260);
});

test('a bulkhead that is set queues fetch, and refuses an agent at once', async () => {
  const { send, upstream, resilience } = await guarded('fetch', { bulkhead: { concurrency: 1 } });
  const held = new Promise((resolve) => upstream.script((_request, res) => resolve(res)));
  const both = Promise.all([send(), send()]);
  const res = await held;
  expect(codeOf(await errorOf(LIBRARIES.got(resilience)({ url: upstream.url })))).toBe('BULKHEAD_FULL');
  expect(upstream.count).toBe(1);
  res.end();
  expect((await both).map(({ status }) => status)).toEqual([200, 200]);
});

test('a call goes to the longest baseUrl that covers whole segments of it, or else to no client', async () => {
  const { resilience } = instance();
  const [upstream, other] = [await fakeUpstream(), await fakeUpstream()];
  for (const path of ['/v1', '/v1/orders/', '/v1/orders/old'])
    resilience.client({ name: path, baseUrl: upstream.url + path });
  const names = collect(resilience, 'call', ({ dependency }) => dependency.name);
  for (const path of ['/v1/orders', '/v1/orders/old?a', '/v1/orders2', '/v10', '/v1/../v2'])
    await resilience.fetch(upstream.url + path);
  await resilience.run({}, () => resilience.fetch(`${other.url}/v1`));
  expect(names).toEqual(['/v1/orders/', '/v1/orders/old', '/v1']);
  expect(other.requests[0].headers).not.toHaveProperty('x-correlation-id');
});

test('a call made inside auth passes untouched', async () => {
  const { resilience } = instance();
  const upstream = await fakeUpstream();
  const auth = async () => ({ token: String((await resilience.fetch(`${upstream.url}/token`)).status) });
  const orders = resilience.client({ name: 'orders', baseUrl: upstream.url, auth });
  const calls = collect(resilience, 'call');
  await orders.get('/');
  expect([upstream.requests[1].headers.authorization, calls.length]).toEqual(['Bearer 200', 1]);
});

test('an instance that is created from a guarded one is guarded', async () => {
  const { resilience, upstream, calls } = await guarded('axios');
  const parent = resilience.guardAxios(axios.create({ proxy: false }));
  await parent.create({ baseURL: upstream.url }).get('/a', { params: { b: 1 } });
  expect([calls.length, upstream.requests[0].url]).toEqual([1, '/a?b=1']);
});

test('a call through several guards counts once', async () => {
  const { resilience, upstream, calls } = await guarded('axios');
  const twice = (options) => resilience.guardAxios(resilience.guardAxios(axios.create(options)));
  await twice({ httpAgent: resilience.guardAgent(agentOf(resilience)), proxy: false }).post(upstream.url);
  await twice({ adapter: 'fetch', env: { fetch: resilience.fetch } }).post(upstream.url);
  expect([calls.length, upstream.count]).toEqual([2, 2]);
});

test("axios's own timeout wins when it is shorter, counts as a failure and is not retried", async () => {
  const { send, upstream, attempts } = await guarded('axios', { timeoutMs: 5000, retry: { baseMs: 0 } });
  upstream.always('stall');
  expect(await errorOf(send('GET', { timeout: 50 }))).toMatchObject({ message: 'timeout of 50ms exceeded' });
  expect(attempts).toEqual(['failure']);
});

test("Muruna's error through axios is an AxiosError with the call's config", async () => {
  const { send } = await guarded('axios', { breakerMode: 'open' });
  const error = await errorOf(send());
  expect(error).toBeInstanceOf(axios.AxiosError);
  expect(error).toMatchObject({ code: 'ECONNREFUSED', config: { method: 'get' }, cause: { code: 'CIRCUIT_OPEN' } });
});

test('an axios write that was never sent does not look like one that timed out, and axios-retry retries neither', async () => {
  const { resilience, upstream, clock, calls } = await guarded('axios', {
    timeoutMs: 300,
    bulkhead: { concurrency: 1, queue: 0 },
  });
  const api = resilience.guardAxios(axios.create({ baseURL: upstream.url, proxy: false }));
  axiosRetry(api, { retries: 2 });
  upstream.always('stall');
  const sent = errorOf(api.post('/orders'));
  await upstream.received(1);
  expect(await errorOf(api.post('/orders'))).toMatchObject({ code: 'ECONNREFUSED', cause: { code: 'BULKHEAD_FULL' } });
  await clock.advance(300);
  expect(await sent).toMatchObject({ code: 'ECONNABORTED', cause: { mayHaveApplied: true } });
  expect([calls.length, upstream.count]).toEqual([2, 1]);
});

test.each(['fetch', 'axios'])(
  "a stream through %s outlasts the timeout, and ends at the caller's abort",
  async (name) => {
    const { resilience, upstream, clock } = await guarded(name, { timeoutMs: 300 });
    const controller = new AbortController();
    const options = { signal: controller.signal, responseType: 'stream', proxy: false };
    const get = name === 'fetch' ? resilience.fetch : resilience.guardAxios(axios.create()).get;
    const [res, { data, body }] = await Promise.all([nextStream(upstream), get(upstream.url, options)]);
    const chunks = (data ?? body)[Symbol.asyncIterator]();
    await clock.advance(60_000);
    res.write('late');
    expect(String(Buffer.from((await chunks.next()).value))).toBe('late');
    const failure = errorOf(chunks.next());
    controller.abort();
    expect([(await failure).name, await upstream.requests[0].aborted]).toEqual([
      data ? 'CanceledError' : 'AbortError',
      true,
    ]);
  },
);

test.each(['fetch', 'axios', 'got'])('isFailure sees the body through %s, and so does the caller', async (name) => {
  const { send, upstream, attempts } = await guarded(name, { isFailure: ({ data }) => data.error === 'down' });
  upstream.script({ json: { error: 'down' } });
  expect(JSON.stringify((await send()).body)).toContain('down');
  await send();
  expect(attempts).toEqual(['failure', 'success']);
});

test('an upgrade through an agent ends the call, and its socket outlasts the timeout', async () => {
  const server = http.createServer().on('upgrade', (_req, socket) => {
    socket.write('HTTP/1.1 101 Switching Protocols\r\nConnection: upgrade\r\nUpgrade: echo\r\n\r\n');
    socket.pipe(socket);
  });
  const url = await serve(server);
  const { resilience, clock, attempts } = await guarded('got', { baseUrl: url, timeoutMs: 300 });
  const headers = { connection: 'upgrade', upgrade: 'echo' };
  const [, socket] = await once(http.get(url, { agent: agentOf(resilience), headers }), 'upgrade');
  onTestFinished(() => socket.destroy());
  await clock.advance(1000);
  socket.write('ping');
  expect([String(await once(socket, 'data')), attempts]).toEqual(['ping', ['success']]);
});

test("a call that waits for its agent's socket times out once, and is neutral", async () => {
  const { resilience, upstream, clock, attempts } = await guarded('got', { timeoutMs: 300 });
  const agent = agentOf(resilience, { maxSockets: 1 });
  const [res, [first]] = await Promise.all([nextStream(upstream), once(http.get(upstream.url, { agent }), 'response')]);
  const errors = collect(http.get(upstream.url, { agent }), 'error', codeOf);
  await clock.advance(300);
  first.resume();
  res.end();
  await once(http.get(upstream.url, { agent }), 'response');
  expect([errors, attempts.slice(0, 2), upstream.count]).toEqual([['TIMEOUT'], ['neutral', 'success'], 2]);
});

test("OpenAI's SDK does not send a POST again after the client's timeout", async () => {
  const { resilience, upstream, clock } = await guarded('fetch', { timeoutMs: 300, retry: true });
  upstream.always('stall');
  const openai = new OpenAI({ apiKey: 'dummy', baseURL: upstream.url, fetch: resilience.fetch, maxRetries: 1 });
  const failure = errorOf(openai.responses.create({ model: 'm', input: 'hello' }));
  await upstream.received(1);
  await clock.advance(300);
  expect([codeOf(await failure), upstream.count]).toEqual(['TIMEOUT', 1]);
});

test('status and the settings metric name a client whose guarded calls have no timeout, until one is set', async () => {
  const { resilience, send, upstream, clock } = await guarded('fetch', {}, { controlToken: TOKEN });
  const muruna = await commandFor(resilience);
  const named = async () => [
    (await muruna('status')).output.includes('orders: its guarded calls get no timeout. Set clients.orders.timeoutMs.'),
    (await resilience.registry.metrics()).includes('setting="guardedCalls"'),
  ];
  expect(await named()).toEqual([false, false]);
  await send();
  expect(await named()).toEqual([true, true]);
  await muruna('set', 'clients.orders.timeoutMs=300', '--reason', 'test');
  expect(await named()).toEqual([false, false]);
  upstream.always('stall');
  const failure = errorOf(send());
  await upstream.received(2);
  await clock.advance(300);
  expect(codeOf(await failure)).toBe('TIMEOUT');
});

test('a guard that is given something else says what it takes, but lets a test stub axios', () => {
  const { resilience } = instance();
  const stubs = { get: vi.fn() };
  expect(resilience.guardAxios(stubs)).toBe(stubs);
  for (const name of ['NODE_ENV', 'VITEST']) vi.stubEnv(name, '');
  onTestFinished(() => vi.unstubAllEnvs());
  expect(() => resilience.guardAxios({})).toThrow(/takes axios 1/);
  expect(() => resilience.guardAgent(http.Agent)).toThrow(/takes an http.Agent/);
});

test('a list of base URLs covers each, and a call stays with its own; an anyOrigin client covers nothing', async () => {
  const { resilience } = instance();
  const [bad, good, other] = [(await fakeUpstream()).always(503), await fakeUpstream(), await fakeUpstream()];
  resilience.client({ name: 'hooks', anyOrigin: true });
  resilience.client({ name: 'orders', baseUrl: [bad.url, good.url], retry: { baseMs: 0 } });
  const names = collect(resilience, 'call', ({ dependency }) => dependency.name);
  for (const { url } of [bad, good, other]) await resilience.fetch(url);
  expect([names, bad.count, good.count, other.count]).toEqual([['orders', 'orders'], 3, 1, 1]);
});

test.each(['fetch', 'axios'])('an injected status reaches the caller of %s as a real one does', async (name) => {
  const { resilience } = instance({ allowFaults: true });
  const upstream = await fakeUpstream();
  await injectFault(resilience.client({ name: 'orders', baseUrl: upstream.url }), { status: 502 });
  const reply = await LIBRARIES[name](resilience)({ url: upstream.url }).catch(({ response }) => response);
  expect([reply.status, upstream.count]).toEqual([502, 0]);
});

test.each(['fetch', 'axios'])(
  'a POST through %s that was redirected counts as a write, whatever follows',
  async (name) => {
    const { send, upstream, resilience } = await guarded(name);
    resilience.middleware();
    upstream.always((request, res) =>
      res.writeHead(request.method === 'POST' ? 303 : 404, { location: '/gone' }).end(),
    );
    const work = () => send('POST').finally(() => Promise.reject(new Error('later')));
    await errorOf(resilience.policy({ name: 'job', retry: { baseMs: 0 } }).run(work));
    expect(upstream.requests.map(({ method }) => method)).toEqual(['POST', 'GET']);
  },
);
