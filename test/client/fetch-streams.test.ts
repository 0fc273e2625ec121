import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { collect, errorOf, listen, nextStream, shippingClient } from '../support/dependencies.ts';

async function openStream(init, options, headers) {
  const parts = await shippingClient(options);
  const [res, response] = await Promise.all([nextStream(parts.upstream, headers), parts.shipping.fetch('/', init)]);
  /** Writes to the stream. A whole call after it makes sure that the client has had its turn to receive. */
  const send = async (text) => {
    await new Promise((resolve) => res.write(text, resolve));
    await parts.shipping.get('/');
  };
  return { ...parts, res, response, send };
}

test('a healthy stream outlasts timeoutMs and deadlineMs, and a silence of timeoutMs ends it', async () => {
  const { res, response, clock, upstream } = await openStream();
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let event = 0; event < 10; event++) {
    await clock.advance(1999);
    res.write(`event ${event}`);
    expect((await reader.read()).value).toBe(`event ${event}`);
  }
  const failure = errorOf(reader.read());
  await clock.advance(2000);
  expect(await failure).toMatchObject({ code: 'TIMEOUT', scope: 'attempt' });
  expect(await upstream.requests[0].aborted).toBe(true);
});

test('a reply that nobody reads gives its connection back after deadlineMs, even if it keeps trickling', async () => {
  const { response, clock, upstream, send } = await openStream();
  for (let second = 0; second < 10; second++) {
    await send('.');
    await clock.advance(1000);
  }
  expect(await errorOf(response.body.getReader().read())).toMatchObject({ code: 'TIMEOUT', scope: 'call' });
  expect(await upstream.requests[0].aborted).toBe(true);
});

test('a reader that pauses holds the upstream back, and is not taken for a silent upstream', async () => {
  const { res, response, clock, shipping } = await openStream();
  const size = 64 * 1024 * 1024;
  res.end(Buffer.alloc(size));
  const reader = response.body.getReader();
  let read = (await reader.read()).value.length;
  for (let turn = 0; turn < 5; turn++) await shipping.get('/');
  await clock.advance(60_000);
  expect(res.writableFinished).toBe(false);
  for (let next = await reader.read(); !next.done; next = await reader.read()) read += next.value.length;
  expect(read).toBe(size);
});

test.each([
  ['with a length', (size) => `content-length: ${size}\r\n`],
  ['without a length', () => ''],
])('a body %s survives its connection closing while the reader is behind', async (_name, length) => {
  for (const size of [65_536, 70_000, 131_072, 300_000]) {
    const head = `HTTP/1.1 200 OK\r\nconnection: close\r\n${length(size)}\r\n`;
    const server = createServer((socket) => socket.once('data', () => socket.end(head + 'x'.repeat(size))));
    const { shipping } = await shippingClient({ baseUrl: `http://127.0.0.1:${(await listen(server)).port}` });
    const response = await shipping.fetch('/');
    await setTimeout(30);
    expect(await response.text()).toHaveLength(size);
  }
});

test('a stream that breaks is an error for its reader, not a short body or a retry', async () => {
  const { res, response, upstream } = await openStream();
  res.write('half', () => res.destroy());
  expect(await errorOf(response.text())).toMatchObject({ code: 'UPSTREAM_UNREACHABLE' });
  expect(upstream.count).toBe(1);
});

test('cancelling the body drops the connection', async () => {
  const { response, upstream } = await openStream();
  await response.body.cancel();
  expect(await upstream.requests[0].aborted).toBe(true);
});

test("an abort in mid-stream drops the connection, and the reader gets the signal's reason", async () => {
  const controller = new AbortController();
  const { res, response } = await openStream({ signal: controller.signal });
  const failure = errorOf(response.text());
  controller.abort('enough');
  await once(res, 'close');
  expect(await failure).toBe('enough');
});

test('a compressed stream may pass maxResponseBytes, unless it is a bomb', async () => {
  const { shipping, upstream } = await shippingClient({ maxResponseBytes: 1000 });
  const zipped = (bytes) => ({ body: gzipSync(bytes), headers: { 'content-encoding': 'gzip' } });
  upstream.script(zipped(randomBytes(200_000)), zipped(Buffer.alloc(10_000_000)));
  expect((await (await shipping.fetch('/')).arrayBuffer()).byteLength).toBe(200_000);
  expect(await errorOf((await shipping.fetch('/')).text())).toMatchObject({ code: 'UPSTREAM_REPLY_TOO_LARGE' });
});

test.each([
  [{}, 'text/event-stream', 60_000],
  [{ idleTimeoutMs: 5000 }, 'text/event-stream', 5000],
  [{ idleTimeoutMs: 30_000 }, 'text/plain', 30_000],
])('with %j, a %s may be silent for %i ms, and then has failed', async (options, type, limitMs) => {
  const { response, clock, resilience } = await openStream(undefined, options, { 'content-type': type });
  const outcomes = collect(resilience, 'attempt', ({ outcome }) => outcome);
  const failure = errorOf(response.text());
  await clock.advance(limitMs - 1);
  expect(outcomes).toEqual([]);
  await clock.advance(1);
  expect([(await failure).message, outcomes]).toEqual([expect.stringContaining('idleTimeoutMs'), ['failure']]);
});

test('ten streams go two at a time through a bulkhead of two, and each that is cut is a failure', async () => {
  const { shipping, upstream, resilience } = await shippingClient({ bulkhead: { concurrency: 2 } });
  const outcomes = collect(resilience, 'attempt', ({ outcome }) => outcome);
  const results = collect(resilience, 'call', ({ result }) => result);
  let [open, mostOpen] = [0, 0];
  upstream.always(async (_request, res) => {
    mostOpen = Math.max(mostOpen, ++open);
    res.write('half');
    await setTimeout(20);
    open--;
    res.destroy();
  });
  const read = async () => errorOf((await shipping.fetch('/', { method: 'POST' })).text());
  const errors = await Promise.all(Array.from({ length: 10 }, read));
  expect(errors.map((error) => error.mayHaveApplied)).toEqual(Array(10).fill(true));
  expect(mostOpen).toBeLessThanOrEqual(2);
  expect([...outcomes, ...results]).toEqual(Array(20).fill('failure'));
});

test.each(['cancels', 'aborts', 'never reads'])('a reader that %s frees the place, and is no failure', async (way) => {
  const controller = new AbortController();
  const options = {
    bulkhead: { concurrency: 1, queue: 0 },
    breaker: { consecutiveFailures: 1 },
    idleTimeoutMs: 60_000,
  };
  const { response, res, shipping, clock } = await openStream({ signal: controller.signal }, options);
  res.write('.');
  expect((await errorOf(shipping.get('/'))).code).toBe('BULKHEAD_FULL');
  if (way === 'cancels') await response.body.cancel();
  if (way === 'aborts') controller.abort();
  const isFree = () => clock.advance(way === 'never reads' ? 10_000 : 0).then(() => shipping.get('/'));
  await expect.poll(isFree).toMatchObject({ status: 200 });
});

test('a probe that breaks at once opens the breaker again, and one that keeps streaming closes it', async () => {
  const breaker = { consecutiveFailures: 1, openMs: 1000, probes: 1 };
  const { shipping, upstream, clock, resilience } = await shippingClient({ breaker });
  const states = collect(resilience, 'breaker', ({ to }) => to);
  upstream.script(500);
  await shipping.fetch('/');
  for (const isCut of [true, false]) {
    await clock.advance(1000);
    const [res, response] = await Promise.all([nextStream(upstream), shipping.fetch('/')]);
    if (isCut) await Promise.all([errorOf(response.text()), res.destroy()]);
  }
  await clock.advance(1000);
  expect(states).toEqual(['open', 'half-open', 'open', 'half-open', 'closed']);
});

test('a reader that is left behind gives up its place, and a later break is not held against the upstream', async () => {
  const options = { bulkhead: { concurrency: 2, queue: 0 }, breaker: { consecutiveFailures: 1 } };
  const { response, res, shipping, clock, send } = await openStream(undefined, options);
  const reader = response.body.getReader();
  await Promise.all([reader.read(), send('first')]);
  await send(Buffer.alloc(100_000));
  await clock.advance(10_000);
  await Promise.all([shipping.get('/'), shipping.get('/')]);

  res.destroy();
  reader.releaseLock();
  expect(await errorOf(response.body.pipeTo(new WritableStream()))).toMatchObject({ code: 'UPSTREAM_UNREACHABLE' });
  expect((await shipping.get('/')).status).toBe(200);
});

test('a stream whose reader has gone is dropped after five minutes, even if heartbeats never fill its buffer', async () => {
  const { response, res, clock, send } = await openStream(undefined, {}, { 'content-type': 'text/event-stream' });
  await Promise.all([response.body.getReader().read(), send('first')]);
  for (let beat = 0; beat < 10; beat++) {
    expect(res.destroyed).toBe(false);
    await send(':');
    await clock.advance(30_000);
  }
  await expect.poll(() => res.destroyed).toBe(true);
});
