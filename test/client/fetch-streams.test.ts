import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { errorOf, listen, nextStream, shippingClient } from '../support/dependencies.ts';

async function openStream(init) {
  const parts = await shippingClient();
  const [res, response] = await Promise.all([nextStream(parts.upstream), parts.shipping.fetch('/', init)]);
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
