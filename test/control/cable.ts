import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** A way to Redis that can be cut, and that takes `connectMs` to open. */
export async function cable(redis, connectMs = 0) {
  const sockets = new Set();
  let isCut = false;
  const server = createServer((near) => {
    if (isCut) return near.destroy();
    const far = connect(redis.port, '127.0.0.1');
    for (const socket of [near, far]) sockets.add(socket.setNoDelay().on('error', () => {}));
    setTimeout(() => near.pipe(far).pipe(near), connectMs);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  function cut() {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  }
  onTestFinished(() => {
    cut();
    server.close();
  });
  const mend = () => {
    isCut = false;
  };
  return { url: `redis://127.0.0.1:${server.address().port}`, cut, mend };
}
