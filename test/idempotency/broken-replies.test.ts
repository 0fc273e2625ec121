import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { PassThrough, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import compression from 'compression';
import { describe, expect, test, vi } from 'vitest';
import { gate, till } from './till.ts';

const LOST = { status: 500, code: 'IDEMPOTENT_REPLY_LOST' };

/** Retries as a client would, for as long as the key is in flight. */
function settled(service, request) {
  const retry = async () => {
    const reply = await service.pay(request);
    expect(reply.status).not.toBe(409);
    return reply;
  };
  return vi.waitFor(retry, { timeout: 3000, interval: 10 });
}

/** The caller hangs up once the handler has begun. The handler is given a promise of that. */
async function hangUpOn(handler, options) {
  const [begun, caller] = [gate(), new AbortController()];
  const service = await till((_req, res) => {
    begun.open();
    return handler(res, once(res, 'close'));
  }, options);
  const first = service.pay({ signal: caller.signal }).catch(() => {});
  await begun;
  caller.abort();
  await first;
  return service;
}

describe.each([
  ['alone', {}],
  ['inside compression', { before: [compression({ threshold: 0 })] }],
  ['outside compression', { after: [compression({ threshold: 0 })] }],
])('idempotency() %s', (_, mount) => {
  test.each([
    [
      'sendFile',
      (res) => res.sendFile(import.meta.filename, { dotfiles: 'allow' }),
      200,
      readFileSync(import.meta.filename, 'utf8'),
    ],
    ['pipeline', (res) => pipeline(Readable.from(['a', 'b']), res.type('text')), 200, 'ab'],
    ['end after flushHeaders', (res) => [res.status(202).type('text').flushHeaders(), res.end('ab')], 202, 'ab'],
    ['sendStatus(204)', (res) => res.sendStatus(204), 204, ''],
  ])('replays a reply made by %s', async (_, write, status, body) => {
    const service = await till((_req, res) => write(res), mount);
    await (await service.pay()).text();
    const replay = await service.pay();
    expect([replay.status, await replay.text(), service.runs]).toEqual([status, body, 1]);
  });

  test('says at once that a reply is lost when its handler failed halfway through it', async () => {
    const service = await till(async (_req, res) => {
      res.type('text').write('half');
      throw new Error('broken');
    }, mount);
    await service
      .pay()
      .then((reply) => reply.text())
      .catch(() => {});
    expect(await (await settled(service)).json()).toMatchObject(LOST);
  });

  test('does not store half a reply and an error page as a success, after a hang-up', async () => {
    const service = await hangUpOn(async (res, hungUp) => {
      await hungUp;
      res.type('text').write('half');
      throw new Error('broken');
    }, mount);
    await service.pay();
    await service.clock.advance(300_000);
    expect(await (await settled(service)).text()).toContain(LOST.code);
  });

  test('stores a reply that is written after the caller has left', async () => {
    const service = await hangUpOn((res, hungUp) => hungUp.then(() => res.json('paid')), mount);
    expect(await (await settled(service)).json()).toBe('paid');
  });

  test('stores all of a reply piped from two streams, when the caller left during the first', async () => {
    const service = await hangUpOn(async (res, hungUp) => {
      const first = new PassThrough();
      first.pipe(res.type('text'), { end: false });
      await hungUp;
      await once(first.end('one '), 'end');
      Readable.from(['two']).pipe(res);
    }, mount);
    expect(await (await settled(service)).text()).toBe('one two');
  });

  test('stops reading an endless stream whose caller has left', async () => {
    let chunks = 0;
    async function* endless() {
      for (; ; chunks++) yield await nextTurn(crypto.getRandomValues(Buffer.alloc(10_000)));
    }
    const handler = (res) => void Readable.from(endless()).pipe(res.type('text'));
    const service = await hangUpOn(handler, { ...mount, maxBodyBytes: 500_000 });
    // Compression further in discards its output at a hang-up, so the recorder sees no more of it.
    if (mount.after) await service.pay().then(() => service.clock.advance(300_000));
    expect(await (await settled(service)).json()).toMatchObject(LOST);
    await vi.waitFor(async () => {
      const before = chunks;
      await service.pay();
      expect(chunks).toBe(before);
    });
  });
});

test('pipelined requests keep their keys and replies when the connection is cut', async () => {
  const [held, closed] = [gate(), gate()];
  const service = await till(async (req, res, run) => {
    if (run === 2) {
      req.socket.once('close', closed.open);
      socket.destroy();
    }
    await held;
    Readable.from([Buffer.alloc(100_000, req.get('idempotency-key')), '.']).pipe(res);
  });
  const request = (key) =>
    `POST /pay HTTP/1.1\r\nHost: till\r\nX-User: ada\r\nContent-Type: application/json\r\nContent-Length: 0\r\nIdempotency-Key: ${key}\r\n\r\n`;
  const socket = connect(new URL(service.url).port, '127.0.0.1');
  socket.write(request('a') + request('a') + request('b'));
  await closed;
  held.open();

  for (const key of ['a', 'b']) {
    expect(await (await settled(service, { key, body: undefined })).text()).toBe(`${key.repeat(100_000)}.`);
  }
  expect(service.runs).toBe(2);
});
