import { once } from 'node:events';
import { createServer } from 'node:http';
import { play } from '../../dist/testing/upstream-steps.js';
import { freePort } from '../support/processes.ts';

/** Like the fake upstream, but it can die and come back on the same port. */
export async function restartableUpstream() {
  const port = await freePort();
  const server = createServer((req, res) => {
    req.resume().on('end', () => play(upstream.misbehave() ?? { json: { price: 7 } }, req, res));
  });
  const upstream = {
    url: `http://127.0.0.1:${port}`,
    misbehave: () => undefined,
    start: () => once(server.listen(port, '127.0.0.1'), 'listening'),
    stop: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
  await upstream.start();
  return upstream;
}
