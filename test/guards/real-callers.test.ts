import axios from 'axios';
import got from 'got';
import { requestSignal } from 'muruna';
import { describe, expect, test } from 'vitest';
import { collect, errorOf } from '../support/dependencies.ts';
import { fakeUpstream, instance } from '../support/harness.ts';
import { agentOf, LIBRARIES } from './libraries.ts';

async function guarded(settings = {}) {
  const upstream = await fakeUpstream();
  const parts = instance();
  parts.resilience.middleware();
  parts.resilience.client({ name: 'orders', baseUrl: upstream.url, ...settings });
  return { ...parts, upstream, results: collect(parts.resilience, 'call', ({ result }) => result) };
}

describe.each([
  ['waits in the bulkhead', { bulkhead: { concurrency: 1 } }, [], ['1', '2', '3']],
  ['is retried', { retry: { baseMs: 0 } }, [503, 503, 503], ['1', '1', '2', '2', '3', '3']],
])('a fetch that %s sends what it was given, though its caller reuses the arguments', (_, settings, steps, sent) => {
  test.each([
    ['URLSearchParams', new URLSearchParams(), (body, page) => body.set('page', page)],
    ['FormData', new FormData(), (body, page) => body.set('page', `page=${page}`)],
    ['a Buffer', Buffer.alloc(6), (body, page) => body.write(`page=${page}`)],
    ['an ArrayBuffer', new ArrayBuffer(6), (body, page) => Buffer.from(body).write(`page=${page}`)],
  ])('with %s', async (_name, body, fill) => {
    const { resilience, upstream } = await guarded(settings);
    const tried = new Set();
    upstream.always(({ url }, res) => {
      res.writeHead(steps.length > 0 && !tried.has(url) ? 503 : 200).end();
      tried.add(url);
    });
    const [url, init] = [new URL(upstream.url), { method: 'PUT', headers: { page: '' }, body }];
    const replies = ['1', '2', '3'].map((page) => {
      url.search = page;
      init.headers.page = page;
      fill(body, page);
      return resilience.fetch(url, init);
    });
    await Promise.all(replies);
    const seen = upstream.requests.map(({ url, headers, body }) => `${url} ${headers.page} ${/page=\d/.exec(body)}`);
    expect(seen.sort()).toEqual(sent.map((page) => `/?${page} ${page} page=${page}`));
  });
});

test('a Request that is retried keeps its headers and referrer', async () => {
  const { resilience, upstream } = await guarded({ retry: { baseMs: 0 } });
  upstream.script(503);
  const request = new Request(upstream.url, { headers: { page: '1' }, referrer: `${upstream.url}/from` });
  const reply = resilience.fetch(request);
  request.headers.set('page', '2');
  await reply;
  expect(upstream.requests[1].headers).toMatchObject({ page: '1', referer: `${upstream.url}/from` });
});

test('fetch keeps inherited options, and headers from an iterator, whether or not a client covers it', async () => {
  const { resilience, upstream } = await guarded({ timeoutMs: 5000 });
  class Options {
    body = 'one';
    headers = new Map([['page', '1']]).entries();
    get method() {
      return 'POST';
    }
  }
  for (const server of [upstream, await fakeUpstream()]) {
    await resilience.run({}, () => resilience.fetch(server.url, new Options()));
    expect(server.requests).toMatchObject([{ method: 'POST', body: 'one', headers: { page: '1' } }]);
  }
});

test.each(['axios', "axios's fetch adapter"])('a body that breaks off is a failure through %s', async (name) => {
  const { resilience, upstream } = await guarded({ retry: { baseMs: 0 } });
  const attempts = collect(resilience, 'attempt', ({ outcome }) => outcome);
  upstream.script((_request, res) => res.writeHead(200, { 'content-length': 9 }).write('{', () => res.destroy()));
  const { body } = await LIBRARIES[name](resilience)({ url: upstream.url });
  expect([body, attempts]).toEqual([{ ok: true }, ['failure', 'success']]);
});

test("axios's error has a request if that was sent and not answered", async () => {
  const { resilience, upstream, clock } = await guarded({ timeoutMs: 300 });
  upstream.always('stall');
  const failure = errorOf(resilience.guardAxios(axios.create({ proxy: false })).get(`${upstream.url}/a`));
  await upstream.received(1);
  await clock.advance(300);
  expect((await failure).request.path).toBe('/a');
});

describe.each(['fetch', 'axios'])('an abort of a hanging call through %s', (name) => {
  test.each([
    ['TimeoutError', 1000, 'failure'],
    ['TimeoutError', 999, 'cancelled'],
    ['AbortError', 1000, 'cancelled'],
  ])('by %s after %i ms gives the result %s', async (reason, waitMs, result) => {
    const { resilience, upstream, clock, results } = await guarded({
      retry: true,
      breaker: { consecutiveFailures: 1 },
    });
    const changes = collect(resilience, 'breaker', ({ to }) => to);
    upstream.always('stall');
    const controller = new AbortController();
    const failure = errorOf(LIBRARIES[name](resilience)({ url: upstream.url, signal: controller.signal }));
    await upstream.received(1);
    await clock.advance(waitMs);
    controller.abort(new DOMException('Stopped', reason));
    expect((await failure).name).toBe(name === 'fetch' ? reason : 'CanceledError');
    expect([results, changes, upstream.count]).toEqual([[result], result === 'failure' ? ['open'] : [], 1]);
  });

  test("by its request's deadline is no failure", async () => {
    const { resilience, upstream, clock } = await guarded();
    const attempts = collect(resilience, 'attempt', ({ outcome }) => outcome);
    upstream.always('stall');
    const send = () => LIBRARIES[name](resilience)({ url: upstream.url, signal: requestSignal() });
    const failure = errorOf(resilience.run({ deadlineMs: 2000 }, send));
    await upstream.received(1);
    await clock.advance(2000);
    await failure;
    expect(attempts).not.toContain('failure');
  });
});

test("got's own timeout is a failure", async () => {
  const { resilience, upstream, clock, results } = await guarded();
  upstream.always('stall');
  const options = { agent: { http: agentOf(resilience) }, timeout: { response: 500 }, retry: { limit: 0 } };
  const sent = new Promise((resolve) => got(upstream.url, options).on('request', resolve).catch(String));
  await sent;
  await clock.advance(1000);
  await expect.poll(() => results, { timeout: 5000 }).toEqual(['failure']);
});
