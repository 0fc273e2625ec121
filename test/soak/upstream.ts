import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { play } from '../../dist/testing/upstream-steps.js';
import { freePort } from '../support/processes.ts';

/** More than the hosts that get a label of their own. */
const ORIGINS = 300;

/** Like the fake upstream, but it can die and come back on the same port. */
async function restartableUpstream(seen) {
  const server = createServer((req, res) => {
    seen.openCalls++;
    res.on('close', () => seen.openCalls--);
    if (req.headers['x-write']) seen.writes.push(req.headers['x-write']);
    req.resume().on('end', () => play(upstream.misbehave() ?? { json: { price: 7 } }, req, res));
  });
  const port = await freePort();
  const upstream = {
    url: `http://127.0.0.1:${port}`,
    misbehave: () => undefined,
    start: () => once(server.listen(port, '127.0.0.1'), 'listening'),
    stop: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
  await upstream.start();
  onTestFinished(upstream.stop);
  return upstream;
}

/**
 * Every server that the service calls. `steady` gets no faults. `writes` has the `X-Write` header of each call that
 * arrived, so a write that was sent twice shows.
 */
export async function startUpstreams() {
  const seen = { writes: [], openCalls: 0 };
  const servers = [];
  while (servers.length < 5 + ORIGINS) servers.push(await restartableUpstream(seen));
  const [upstream, steady] = servers;
  return { upstream, steady, replicas: servers.slice(2, 5), origins: servers.slice(5), seen };
}

/** Faults come to every fourth origin only. */
export const isSteadyOrigin = (index) => index % 4 !== 0;
