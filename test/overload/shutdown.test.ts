import { once } from 'node:events';
import express from 'express';
import { expect, test, vi } from 'vitest';
import { fakeUpstream, instance, nextEvent } from '../support/harness.ts';

async function runningService(options) {
  const { resilience, clock, logs } = instance();
  const held = [];
  const app = express().use(resilience.ops(), resilience.middleware());
  app.get('/held', (_req, res) => held.push(res));
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const shutdown = resilience.gracefulShutdown(server, { signals: [], ...options });
  async function hold() {
    const reply = fetch(`${url}/held`).then(
      ({ status }) => status,
      () => 'cut off',
    );
    await vi.waitFor(() => expect(held).toHaveLength(1), 10_000);
    return { reply, res: held[0] };
  }
  /** Moves time on in small steps, letting the sockets catch up, until `stopping` settles. */
  async function finish(stopping) {
    let result;
    stopping.then((value) => {
      result = value;
    });
    while (result === undefined) await clock.advance(5);
    return result;
  }
  return { resilience, clock, logs, server, url, shutdown, hold, finish };
}

test('readiness turns off first, requests are still served during the delay, and those in flight finish', async () => {
  const onDrained = vi.fn();
  const { clock, server, url, shutdown, hold, finish } = await runningService({ onDrained });
  const { reply, res } = await hold();

  const stopping = shutdown();
  const [readiness, health] = [await fetch(`${url}/readyz`), await fetch(`${url}/healthz`)];
  expect([readiness.status, health.status, health.headers.get('connection')]).toEqual([503, 200, 'close']);
  await clock.advance(6000);
  expect([server.listening, onDrained.mock.calls]).toEqual([false, []]);
  res.end();

  expect(await reply).toBe(200);
  expect(await finish(stopping)).toEqual({ unfinished: 0 });
  expect(onDrained).toHaveBeenCalledOnce();
  expect(shutdown()).toBe(stopping);
});

test('a request and a clean-up that never end are cut off at the bound, and reported', async () => {
  const { clock, logs, shutdown, hold, finish } = await runningService({
    delayMs: 0,
    timeoutMs: 3000,
    onDrained: () => new Promise(() => {}),
  });
  const { reply } = await hold();

  expect(await finish(shutdown())).toEqual({ unfinished: 1 });

  expect(await reply).toBe('cut off');
  expect(logs.map(({ msg }) => msg)).toEqual([
    'shutdown: draining',
    'request aborted',
    'onDrained failed.',
    'shutdown: stopped',
  ]);
  expect(clock.now()).toBeGreaterThanOrEqual(4000);
});

test('a write that has outlived its request is waited for', async () => {
  const { resilience, clock, shutdown, finish } = await runningService({ delayMs: 0 });
  let answer;
  const upstream = (await fakeUpstream()).always((_request, res) => {
    answer = () => res.end();
  });
  const write = resilience.client({ name: 'ledger', baseUrl: upstream.url }).post('/entries');
  await upstream.received(1);

  const stopping = shutdown();
  await clock.advance(1000);
  answer();
  await nextEvent(resilience, 'call');

  expect(await write).toMatchObject({ status: 200 });
  expect(await finish(stopping)).toEqual({ unfinished: 0 });
});

test('a write that is waiting to be retried is waited for', async () => {
  const { resilience, clock, shutdown, finish } = await runningService({ delayMs: 0 });
  const work = vi.fn().mockRejectedValueOnce(new Error('down')).mockResolvedValue('written');
  const ledger = resilience.policy({ name: 'ledger', retry: { attempts: 2, baseMs: 1000, jitter: 'none' } });
  const write = ledger.run(work, { access: 'write' });
  await clock.advance(0);

  expect(await finish(shutdown())).toEqual({ unfinished: 0 });

  expect(work).toHaveBeenCalledTimes(2);
  expect(await write).toBe('written');
});

test('the app in place of its server is refused at start-up', () => {
  expect(() => instance().resilience.gracefulShutdown(express())).toThrow(
    /must be the server that app.listen\(\) returns/,
  );
});
