import { once } from 'node:events';
import { createServer } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { instance } from '../support/harness.ts';
import { stoppingService } from './stopping-service.ts';

const GET = 'GET / HTTP/1.1\r\nHost: shop\r\n\r\n';

describe.each(['http', 'https'])('a shutdown over %s', (protocol) => {
  /** Sends a request, and gives its response to the test to write. */
  async function request({ app, open }) {
    const arrived = new Promise((resolve) => app.get('/', (_req, res) => resolve(res)));
    const connection = await open();
    connection.socket.write(GET);
    return { ...connection, res: await arrived };
  }

  test('lets a slow reader have all of a reply that the handler has ended', async () => {
    const service = await stoppingService(protocol);
    const { socket, received, res } = await request(service);
    const size = 16 * 1024 * 1024;
    socket.pause();
    res.end('x'.repeat(size));

    const stopping = service.shutdown();
    await service.clock.advance(100);
    socket.resume();

    expect((await received).split('\r\n\r\n')[1].length).toBe(size);
    expect(await stopping).toEqual({ unfinished: 0 });
  });

  test('tells the client of a request that was already running not to reuse its connection', async () => {
    const service = await stoppingService(protocol);
    const { received, res } = await request(service);

    const stopping = service.shutdown();
    res.end();
    await service.clock.advance(100);

    expect(await received).toContain('Connection: close');
    expect(await stopping).toEqual({ unfinished: 0 });
  });

  test('closes an idle connection without the clock having to move', async () => {
    const service = await stoppingService(protocol);
    const { received, res } = await request(service);
    await once(res.end(), 'finish');

    expect(await service.shutdown()).toEqual({ unfinished: 0 });
    expect(await received).toContain('200 OK');
  });

  test('does not wait for connections that were opened in advance and never used', async () => {
    const { clock, shutdown, open } = await stoppingService(protocol);
    const unused = [await open(), await open({ isSecure: false })];

    const stopping = shutdown();
    await clock.advance(2000);

    expect(await Promise.all(unused.map(({ received }) => received))).toEqual(['', '']);
    expect(await stopping).toEqual({ unfinished: 0 });
  });

  test('serves a connection whose request was still on its way when the server stopped accepting', async () => {
    const { app, clock, shutdown, open } = await stoppingService(protocol);
    app.get('/', (_req, res) => res.end());
    const { socket, received } = await open();

    const stopping = shutdown();
    await clock.advance(100);
    socket.write(GET);

    expect(await received).toContain('200 OK');
    expect(await stopping).toEqual({ unfinished: 0 });
  });
});

test('a server that has already closed does not close a second time', async () => {
  const { server, clock, shutdown } = await stoppingService('http');
  const onClose = vi.fn();
  await once(server.on('close', onClose).close(), 'close');

  await Promise.all([shutdown(), clock.advance(100)]);

  expect(onClose).toHaveBeenCalledOnce();
});

test('a server whose start-up ends after the shutdown does not stay open', async () => {
  const { resilience, clock } = instance();
  const server = createServer().unref();
  await Promise.all([resilience.gracefulShutdown(server, { signals: [], delayMs: 0 })(), clock.advance(100)]);

  await once(server.listen(0, '127.0.0.1'), 'listening');
  await setImmediate();

  expect(server.listening).toBe(false);
});
