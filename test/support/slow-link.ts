import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

/**
 * A TCP proxy to a loopback port, until the test ends. `roundTripMs` and `bitsPerSecond` can be changed at any time,
 * and all its connections share the bandwidth. `intercept(bytes, { isRequest, cut })` returns false to drop a chunk.
 */
export async function slowLink(port, settings = {}) {
  const link = { roundTripMs: 0, bitsPerSecond: Infinity, intercept: () => true, bytesSent: 0, ...settings };
  const sockets = new Set();
  const freeAt = { true: 0, false: 0 };

  function forward(from, to, isRequest) {
    let delivered = Promise.resolve();
    const deliver = (action) => {
      const arrived = link.roundTripMs > 0 && sleep(link.roundTripMs / 2);
      delivered = Promise.all([delivered, arrived]).then(action);
    };
    sockets.add(from);
    from.on('error', () => {});
    from.on('close', () => deliver(() => to.end()));
    from.on('data', async (bytes) => {
      if (link.intercept(bytes, { isRequest, cut: () => from.destroy() }) === false) return;
      if (isRequest) link.bytesSent += bytes.length;
      if (link.bitsPerSecond < Infinity) {
        freeAt[isRequest] = Math.max(freeAt[isRequest], performance.now()) + (8000 * bytes.length) / link.bitsPerSecond;
        from.pause();
        await sleep(Math.max(0, freeAt[isRequest] - performance.now()));
        from.resume();
      }
      deliver(() => to.write(bytes));
    });
  }

  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: '127.0.0.1', noDelay: true });
    forward(near, far, true);
    forward(far, near, false);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return Object.assign(link, { url: `redis://127.0.0.1:${server.address().port}` });
}
