// These set undici's floor: before 7.30.4 the first ends the process, and the second reconnects without end.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, test } from 'vitest';
import { errorOf, listen, shippingClient } from '../support/dependencies.ts';

test('a response is whole if its connection closes while the reader is behind', async () => {
  // The stream's buffer is full at the last byte.
  const body = 'x'.repeat(64 * 1024);
  const server = createServer((socket) =>
    socket.once('data', () => socket.end(`HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n${body}`)),
  );
  const closed = once(server, 'connection').then(([socket]) => once(socket, 'close'));
  const { port } = await listen(server);
  const { shipping } = await shippingClient({ baseUrl: `http://127.0.0.1:${port}` });
  const response = await shipping.fetch('/');
  await closed;
  expect((await response.text()).length).toBe(body.length);
});

test('a proxy that closes the connection instead of opening a tunnel fails the call, and is asked once', async () => {
  let tunnels = 0;
  const proxy = createServer((socket) =>
    socket.once('data', () => (++tunnels === 1 ? socket.end() : socket.end('HTTP/1.1 403 Forbidden\r\n\r\n'))),
  );
  const { port } = await listen(proxy);
  const origin = `127.0.0.1:${port}`;
  const { shipping } = await shippingClient({ baseUrl: `https://${origin}`, proxy: `http://${origin}`, retry: false });
  expect(await errorOf(shipping.get('/'))).toMatchObject({ code: 'UPSTREAM_UNREACHABLE' });
  expect(tunnels).toBe(1);
});
