import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import axios from 'axios';
import got from 'got';
import nodeFetch from 'node-fetch';
import { describe, expect, test, vi } from 'vitest';
import { collect, errorOf, nextStream } from '../support/dependencies.ts';
import { fakeUpstream, instance } from '../support/harness.ts';
import { agentOf, UNGUARDED } from './libraries.ts';

/** Each resolves at the headers, with a function that reads the body. */
const OPENERS = {
  async fetch(guards, url, signal) {
    const response = await guards.fetch(url, { signal });
    return () => response.text();
  },
  async 'node:http'(guards, url, signal) {
    const request = http.get(url, { agent: agentOf(guards), signal }).on('error', () => undefined);
    const [response] = await once(request, 'response');
    return () => text(response);
  },
  async 'node-fetch'(guards, url, signal) {
    const response = await nodeFetch(url, { agent: agentOf(guards), signal });
    return () => response.text();
  },
  async got(guards, url, signal) {
    const stream = got.stream(url, { agent: { http: agentOf(guards) }, signal }).on('error', () => undefined);
    await once(stream, 'response');
    return () => text(stream);
  },
  async 'an axios stream'(guards, url, signal) {
    const { data } = await guards.guardAxios(axios.create()).get(url, { responseType: 'stream', proxy: false, signal });
    return () => text(data);
  },
};

const TIMEOUT = new DOMException('Too slow', 'TimeoutError');

async function setUp(name, isGuarded, settings = {}) {
  const upstream = await fakeUpstream();
  const { resilience, clock } = instance();
  if (isGuarded) resilience.client({ name: 'orders', baseUrl: upstream.url, ...settings });
  const calls = collect(resilience, isGuarded ? 'call' : 'watchedCall');
  async function open(headers = {}) {
    const controller = new AbortController();
    const send = () => OPENERS[name](isGuarded ? resilience : UNGUARDED, upstream.url, controller.signal);
    const next = nextStream(upstream, headers);
    const read = await (isGuarded ? send() : resilience.run({}, send));
    return { res: await next, read, controller };
  }
  const expectResults = (...results) => expect.poll(() => calls.map(({ result }) => result)).toEqual(results);
  return { resilience, upstream, clock, calls, open, expectResults };
}

describe.each(Object.keys(OPENERS).flatMap((name) => [true, false].map((is) => [name, is])))(
  '%s, guarded: %s',
  (name, isGuarded) => {
    test.each([
      ['closed', {}, 'destroy'],
      ['closed before its length', { 'content-length': 9, connection: 'close' }, 'destroy'],
      ['reset', {}, 'resetAndDestroy'],
    ])('a connection that is %s in the body is a failure', async (_how, headers, cut) => {
      const { open, expectResults } = await setUp(name, isGuarded);
      const { res, read } = await open(headers);
      const failure = errorOf(read());
      res.socket[cut]();
      await failure;
      await expectResults('failure');
    });

    test("a whole body is a success, read or not, and so is the application's abort", async () => {
      const { open, expectResults, clock, calls } = await setUp(name, isGuarded);
      const whole = await open();
      await clock.advance(500);
      whole.res.end('all');
      await expectResults('success');
      expect([await whole.read(), calls[0].durationMs]).toEqual(['all', 0]);
      const { read, controller } = await open();
      const failure = errorOf(read());
      await clock.advance(2000);
      controller.abort();
      await failure;
      await expectResults('success', 'success');
    });

    test('an endless body is a success', async () => {
      const { open, expectResults, clock } = await setUp(name, isGuarded);
      (await open()).read().catch(String);
      await clock.advance(45_000);
      await expectResults('success');
    });

    test('a body that nobody reads is a success, whatever ends it later', async () => {
      const { open, expectResults, clock, calls } = await setUp(name, isGuarded);
      const { res } = await open();
      res.write(Buffer.alloc(4_000_000));
      await vi.waitUntil(() => clock.advance(1000).then(() => calls.length > 0), { interval: 50, timeout: 2000 });
      res.destroy();
      await expectResults('success');
    });
  },
);

describe.each([true, false])('guarded: %s', (isGuarded) => {
  test.each(['fetch', 'node:http'])('a stalled body that a timeout ends is a failure through %s', async (name) => {
    const { open, expectResults, clock } = await setUp(name, isGuarded);
    const { read, controller } = await open();
    const failure = errorOf(read());
    await clock.advance(3000);
    controller.abort(TIMEOUT);
    await failure;
    await expectResults('failure');
  });

  test("a stalled body that got's own timeout ends is a failure", async () => {
    const { resilience, upstream, clock, expectResults } = await setUp('got', isGuarded);
    const agent = { http: agentOf(isGuarded ? resilience : UNGUARDED) };
    void nextStream(upstream);
    const stream = await resilience.run({}, () => got.stream(upstream.url, { agent, timeout: { read: 300 } }));
    const failure = errorOf(text(stream));
    await once(stream, 'response');
    await clock.advance(1000);
    expect((await failure).code).toBe('ETIMEDOUT');
    await expectResults('failure');
  });
});

test.each(['fetch', 'got'])(
  'through %s, broken bodies open the breaker, and an open body holds nothing',
  async (name) => {
    const breaker = { consecutiveFailures: 2, openMs: 5000, probes: 1 };
    const { resilience, open, clock } = await setUp(name, true, { breaker, bulkhead: { concurrency: 1 } });
    const states = collect(resilience, 'breaker', ({ to }) => to);
    for (const { res, read } of [await open(), await open()]) await errorOf(Promise.all([read(), res.destroy()]));
    await expect.poll(() => states).toEqual(['open']);
    await clock.advance(5000);
    (await open()).read().catch(String);
    await clock.advance(1000);
    expect(states).toEqual(['open', 'half-open', 'closed']);
  },
);
