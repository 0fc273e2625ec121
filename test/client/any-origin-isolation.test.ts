import { createServer, get } from 'node:http';
import { text } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { collect, errorOf, listen, service } from '../support/dependencies.ts';
import { instance, metric } from '../support/harness.ts';
import { keptMb } from '../support/heap.ts';
import { startNameServer } from '../support/name-server.ts';

/** One server for all origins. A host or path with a status in it gets that status, and `hang` or `dead` no reply. */
async function setUp(options = {}) {
  onTestFinished((await startNameServer((_name, family) => (family === 4 ? ['127.0.0.1'] : []))).stop);
  const received = [];
  const { port } = await listen(
    createServer((req, res) => {
      const where = req.headers.host.split('.')[0] + req.url;
      received.push(where);
      if (where.includes('dead')) req.socket.destroy();
      else if (!where.includes('hang'))
        res
          .writeHead(Number(/s(\d{3})/.exec(where)?.[1] ?? 200), where.includes('429') ? { 'retry-after': 60 } : {})
          .end(where);
    }),
  );
  const parts = instance();
  const settings = { name: 'hooks', anyOrigin: true, allowAddresses: ['127.0.0.1'], retry: false, ...options };
  const hooks = parts.resilience.client(settings);
  const url = (name, path = '/') => `http://${name}.test:${port}${path}`;
  let sent = 0;
  const send = (name, path) =>
    hooks.put(url(name, path), { json: sent++ }).then(
      () => 'ok',
      ({ code }) => code,
    );
  const sendInTurn = async (times, name, path) => {
    const results = [];
    while (results.length < times) results.push(await send(name, path));
    return results;
  };
  return { ...parts, hooks, url, send, sendInTurn, received, port };
}

const names = (prefix, length) => Array.from({ length }, (_, index) => `${prefix}-${index}`);

test("an origin's breaker opens for it alone, and closes when its probes pass", async () => {
  const { send, sendInTurn, clock, resilience } = await setUp();
  const changes = collect(resilience, 'breaker');
  for (const name of names('ada', 5)) {
    expect((await sendInTurn(21, name, '/s500')).slice(19)).toEqual(['UPSTREAM_STATUS', 'CIRCUIT_OPEN']);
  }
  expect([await send('bob', '/s500'), await send('bob'), changes]).toEqual(['UPSTREAM_STATUS', 'ok', []]);
  expect(await metric(resilience, 'muruna_dependency_healthy')).toBe(1);
  await clock.advance(60_000);
  expect(new Set(await sendInTurn(10, 'ada-0'))).toEqual(new Set(['ok']));
});

test('a failing URL leaves the other URLs of its origin alone', async () => {
  const { send, sendInTurn } = await setUp();
  await send('shared', '/bob');
  expect((await sendInTurn(40, 'shared', '/ada/s500')).at(-1)).toBe('CIRCUIT_OPEN');
  expect(new Set(await sendInTurn(10, 'shared', '/bob'))).toEqual(new Set(['ok']));
});

test("a caller's failures at one origin cut off neither its other origins nor other callers", async () => {
  const { send, resilience } = await setUp();
  const app = await service(resilience, async (req, res) => res.send(await send(req.query.name, req.query.path)));
  const ask = (localAddress, name, path) =>
    new Promise((resolve) => get(`${app}?name=${name}&path=${path}`, { localAddress }, (res) => resolve(text(res))));
  await ask('127.0.0.2', 'shared', '/');
  const results = [];
  for (let page = 0; page < 40; page++) results.push(await ask('127.0.0.3', 'shared', `/s500/${page}`));
  expect(results.at(-1)).toBe('CIRCUIT_OPEN');
  expect([await ask('127.0.0.2', 'shared', '/new'), await ask('127.0.0.3', 'other', '/')]).toEqual(['ok', 'ok']);
});

test('each origin has its own retry budget', async () => {
  const { hooks, url, sendInTurn } = await setUp({ retry: { baseMs: 0 }, breaker: false });
  await sendInTurn(50, 'ada', '/s503');
  const attemptsAt = async (name) => (await errorOf(hooks.get(url(name, '/s503')))).attempts;
  expect([await attemptsAt('ada'), await attemptsAt('bob')]).toEqual([1, 3]);
});

test('an origin that starts to hang takes half of the bulkhead', async () => {
  const { send, received, resilience } = await setUp({ bulkhead: { concurrency: 8, queue: 10 } });
  await send('ada');
  const calls = Array.from({ length: 30 }, () => send('ada', '/hang'));
  await vi.waitFor(() => expect(received).toHaveLength(5));
  expect(new Set(await Promise.all(names('bob', 4).map(() => send('bob'))))).toEqual(new Set(['ok']));
  expect(await metric(resilience, 'muruna_calls_in_flight')).toBe(4);
  await resilience.close();
  await Promise.all(calls);
});

test("an origin's Retry-After does not slow the pace of calls to others", async () => {
  const { send } = await setUp({ pace: { limit: 100, windowMs: 1000 } });
  expect([await send('ada', '/s429'), await send('bob')]).toEqual(['UPSTREAM_STATUS', 'ok']);
});

test("one origin never gets another's stale copy", async () => {
  const { hooks, url } = await setUp({ staleIfErrorMs: 60_000 });
  await hooks.get(url('ada'));
  expect(await errorOf(hooks.get(url('s503')))).toMatchObject({ upstreamStatus: 503 });
});

test('replicaModes takes one origin out, or keeps it in, and breakerMode covers them all', async () => {
  const { resilience, url, sendInTurn } = await setUp();
  const client = (name, settings) =>
    resilience.client({ name, anyOrigin: true, allowAddresses: ['127.0.0.1'], retry: false, ...settings });
  const some = client('some', { replicaModes: { [url('ada', '/hook')]: 'open', [url('s500')]: 'closed' } });
  expect((await errorOf(some.get(url('ada')))).code).toBe('CIRCUIT_OPEN');
  expect((await some.get(url('bob'))).status).toBe(200);
  for (let call = 0; call < 25; call++) expect((await errorOf(some.get(url('s500')))).code).toBe('UPSTREAM_STATUS');
  expect((await errorOf(client('none', { breakerMode: 'open' }).get(url('bob')))).code).toBe('CIRCUIT_OPEN');
  expect(await sendInTurn(1, 'ada')).toEqual(['ok']);
});

test('of 1,000 origins half are dead or hanging, and the healthy ones lose no call and wait for none', async () => {
  const { send, clock, resilience } = await setUp();
  const [healthy, hanging, dead] = [names('well', 500), names('hang', 250), names('dead', 250)];
  const sendToEach = async (list) => {
    const results = new Set();
    for (let at = 0; at < list.length; at += 10)
      for (const result of await Promise.all(list.slice(at, at + 10).map((name) => send(name)))) results.add(result);
    return [...results];
  };
  const seriesCount = async () => (await resilience.registry.metrics()).match(/^muruna_/gm).length;
  expect([await sendToEach(healthy), await sendToEach(dead)]).toEqual([['ok'], ['UPSTREAM_UNREACHABLE']]);
  let left = hanging.length;
  for (const name of hanging) void send(name).then(() => left--);
  while (left > 0) await clock.advance(100).then(() => setImmediate());
  const series = await seriesCount();

  // The clock stands still from here on, so no hanging call gives its place back.
  const stuck = [...hanging, ...hanging, ...names('hang-new', 300)].map((name) => send(name));
  expect(await sendToEach(healthy)).toEqual(['ok']);
  expect(await seriesCount()).toBe(series);
  await resilience.close();
  await Promise.all(stuck);
}, 60_000);

test('memory stops growing with the number of origins', async () => {
  const { hooks, port } = await setUp();
  let count = 0;
  const keptAfter = async (total) => {
    // Loopback addresses that are not allowed, so that each is an origin without the cost of a connection.
    for (; count < total; count++) await errorOf(hooks.get(`http://127.1.${count >> 8}.${count & 255}:${port}`));
    await setImmediate();
    return keptMb();
  };
  const [none, full, more] = [await keptAfter(0), await keptAfter(10_000), await keptAfter(20_000)];
  expect(more - full).toBeLessThan((full - none) / 5);
}, 60_000);
