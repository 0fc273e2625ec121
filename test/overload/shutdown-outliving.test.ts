// What a shutdown does with WebSockets, subscriptions, and with handlers whose callers have left.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Server } from 'socket.io';
import { io } from 'socket.io-client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { stoppingService } from './stopping-service.ts';

/** Long enough for a shutdown to look at its connections a few times. */
const aFewPolls = () => sleep(100);
const hasStopped = (stopping) => Promise.race([stopping.then(() => true), aFewPolls().then(() => false)]);

describe.each(['http', 'https'])('a shutdown over %s', (protocol) => {
  async function request({ app, open }, method, path = '/') {
    const arrived = new Promise((resolve) => app.all(path, (_req, res) => resolve(res)));
    const { socket } = await open();
    socket.write(`${method} ${path} HTTP/1.1\r\nHost: shop\r\nContent-Length: 0\r\n\r\n`);
    return { socket, res: await arrived };
  }

  async function webSocket({ server, ca }) {
    const accepted = once(new WebSocketServer({ server }), 'connection');
    const client = new WebSocket(`${protocol}://127.0.0.1:${server.address().port}`, { ca });
    onTestFinished(() => client.terminate());
    const [[peer]] = await Promise.all([accepted, once(client, 'open')]);
    return { client, peer, closed: once(client, 'close').then(([code]) => code) };
  }

  test('closes an idle WebSocket as "going away", but only once requests have drained', async () => {
    const service = await stoppingService(protocol);
    const { client, closed } = await webSocket(service);
    const { res } = await request(service, 'GET');

    const stopping = service.shutdown();
    await service.clock.advance(2000);
    await aFewPolls();
    expect(client.readyState).toBe(WebSocket.OPEN);
    res.end();

    expect(await closed).toBe(1001);
    expect(await stopping).toEqual({ unfinished: 0 });
  });

  test('leaves a busy WebSocket open until time runs out, and counts it', async () => {
    const service = await stoppingService(protocol);
    const { client, peer } = await webSocket(service);
    client.pause();
    peer.send(Buffer.alloc(32 * 1024 * 1024));

    const stopping = service.shutdown();
    await service.clock.advance(19_000);
    await aFewPolls();
    expect(peer.readyState).toBe(WebSocket.OPEN);
    await service.clock.advance(1000);

    expect(await stopping).toEqual({ unfinished: 1 });
  });

  test('does not wait for the peer of an idle WebSocket that never answers', async () => {
    const service = await stoppingService(protocol);
    const { client, peer } = await webSocket(service);
    client.pause();

    const stopping = service.shutdown();
    await service.clock.advance(1000);
    await expect.poll(() => peer.readyState, { timeout: 10_000 }).toBe(WebSocket.CLOSING);
    await service.clock.advance(1000);

    expect(await stopping).toEqual({ unfinished: 0 });
  });

  test('ends an idle connection that was upgraded to another protocol', async () => {
    const { server, clock, shutdown, open } = await stoppingService(protocol);
    const { socket, received } = await open();
    socket.write('GET / HTTP/1.1\r\nHost: shop\r\nConnection: Upgrade\r\nUpgrade: tcp\r\n\r\n');
    const [, upgraded] = await once(server, 'upgrade');
    upgraded.resume();

    const stopping = shutdown();
    await clock.advance(1000);

    expect(await received).toBe('');
    expect(await stopping).toEqual({ unfinished: 0 });
  });

  test('closes an event stream once requests have drained, and logs it as complete', async () => {
    const service = await stoppingService(protocol);
    const stream = await request(service, 'GET');
    stream.res.type('text/event-stream').write('data: 1\n\n');
    const { res } = await request(service, 'GET', '/work');

    const stopping = service.shutdown();
    expect(await hasStopped(stopping)).toBe(false);
    expect(stream.res.destroyed).toBe(false);
    res.end();

    expect(await stopping).toEqual({ unfinished: 0 });
    expect(service.logs.filter(({ route }) => route === '/')).toMatchObject([{ msg: 'request completed' }]);
  });

  test.each([
    ["a POST's event stream", 'POST', (res) => res.type('text/event-stream').write('data: 1\n\n')],
    ['a slow read that listens for a hang-up', 'GET', (res) => res.on('close', () => {})],
  ])('waits for %s', async (_case, method, start) => {
    const service = await stoppingService(protocol);
    const { res } = await request(service, method);
    start(res);

    const stopping = service.shutdown();
    await service.clock.advance(19_000);
    expect([await hasStopped(stopping), res.destroyed]).toEqual([false, false]);
    res.end();

    expect(await stopping).toEqual({ unfinished: 0 });
  });

  test('does not wait for a long poll that middleware() ignores', async () => {
    const service = await stoppingService(protocol);
    service.app.use(service.resilience.middleware({ ignore: () => true }));
    (await request(service, 'GET')).res.on('close', () => {});

    expect(await service.shutdown()).toEqual({ unfinished: 0 });
  });

  test.each(['is polling', 'has left'])('does not wait for a socket.io client that %s', async (state) => {
    const { server, ca, shutdown } = await stoppingService(protocol);
    const hub = new Server(server);
    const url = `${protocol}://127.0.0.1:${server.address().port}`;
    const client = io(url, { transports: ['polling'], reconnection: false, ca });
    onTestFinished(() => void [client.close(), hub.engine.close()]);
    const [{ conn }] = await once(hub, 'connection');
    await expect.poll(() => client.connected && conn.transport.writable, { timeout: 10_000 }).toBe(true);
    const disconnected = new Promise((resolve) => client.on('disconnect', resolve));
    if (state === 'has left') conn.transport.req.socket.destroy();

    expect(await shutdown()).toEqual({ unfinished: 0 });
    // Its client reconnects after this reason, and not after a goodbye from the server.
    expect(await disconnected).toBe('transport error');
  });

  test.each(['before', 'during'])('waits for a handler whose caller hung up %s it', async (when) => {
    const service = await stoppingService(protocol);
    const { socket, res } = await request(service, 'POST');
    if (when === 'during') service.shutdown();
    socket.destroy();
    await once(res, 'close');

    const stopping = service.shutdown();
    await service.clock.advance(19_000);
    expect(await hasStopped(stopping)).toBe(false);
    res.json({});

    expect(await stopping).toEqual({ unfinished: 0 });
  });

  test.each([
    { what: 'a write is cut at the timeout, and counted', method: 'POST', afterMs: 20_000, unfinished: 1 },
    { what: 'a read is given up', method: 'GET', afterMs: 10_000, unfinished: 0 },
    { what: 'a stream is not waited for', method: 'GET', hasBegun: true, afterMs: 0, unfinished: 0 },
  ])('of abandoned replies that never end, $what', async ({ method, hasBegun, afterMs, unfinished }) => {
    const service = await stoppingService(protocol);
    const { socket, res } = await request(service, method);
    if (hasBegun) res.write('data: 1\n\n');
    socket.destroy();
    await new Promise((resolve) => res.req.socket.on('close', resolve));

    const stopping = service.shutdown();
    await service.clock.advance(afterMs);

    expect(await stopping).toEqual({ unfinished });
    expect(res.writableEnded).toBe(false);
  });
});
