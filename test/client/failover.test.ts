import dns from 'node:dns';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { errorOf, listen } from '../support/dependencies.ts';
import { instance } from '../support/harness.ts';

/** Two hosts on one port, behind a name that `failOver` moves from the old to the new. */
async function twoHosts() {
  const state = { address: '127.0.0.1', oldStatus: 200 };
  const old = createServer((req, res) => req.url === '/held' || res.writeHead(state.oldStatus, { host: 'old' }).end());
  const { port, sockets } = await listen(old);
  const next = createServer((_req, res) => res.writeHead(200, { host: 'new' }).end());
  await once(next.listen(port, '127.0.0.2'), 'listening');
  const lookup = vi.spyOn(dns, 'lookup').mockImplementation((_name, { all }, done) => {
    const { address } = state;
    process.nextTick(() => (all ? done(null, [{ address, family: 4 }]) : done(null, address, 4)));
  });
  onTestFinished(() => {
    lookup.mockRestore();
    next.close();
  });
  const { resilience, clock } = instance();
  const api = resilience.client({ name: 'api', baseUrl: `http://api.test:${port}`, retry: false, timeoutMs: 100_000 });
  const hostNow = async () => (await api.get('/').catch(() => undefined))?.headers.host;
  async function hold() {
    const call = api.get('/held');
    return { call, res: (await once(old, 'request'))[1] };
  }
  const failOver = (oldStatus) => Object.assign(state, { address: '127.0.0.2', oldStatus });
  return { resilience, clock, hostNow, hold, failOver, sockets };
}

test('when the old host answers 503, the probes go to the new one, and a call in flight is not cut', async () => {
  const { clock, hostNow, hold, failOver } = await twoHosts();
  const { call, res } = await hold();
  await Promise.all([hostNow(), hostNow()]);
  failOver(503);
  const hosts = [];
  for (let step = 0; step < 200; step++) {
    hosts.push(await hostNow());
    await clock.advance(100);
  }
  expect([hosts[0], hosts.at(-1)]).toEqual([undefined, 'new']);
  res.end();
  expect((await call).status).toBe(200);
});

test('a healthy old host is left after a minute, and its connections are closed', async () => {
  const { clock, hostNow, failOver, sockets } = await twoHosts();
  await Promise.all([hostNow(), hostNow()]);
  failOver(200);
  await clock.advance(59_999);
  expect(await hostNow()).toBe('old');
  await clock.advance(1);
  expect(await hostNow()).toBe('new');
  await expect.poll(() => [...sockets].every((socket) => socket.destroyed)).toBe(true);
});

test('close() also ends a call on a connection that was retired', async () => {
  const { clock, hostNow, hold, resilience } = await twoHosts();
  const failure = errorOf((await hold()).call);
  await clock.advance(60_000);
  await hostNow();
  await resilience.close();
  expect((await failure).code).toBe('CANCELLED');
});
