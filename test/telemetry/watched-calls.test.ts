import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import axios from 'axios';
import express from 'express';
import { nameOperation } from 'muruna';
import { expect, test, vi } from 'vitest';
import { instance, metric, serve } from '../support/harness.ts';
import { serveRoutes } from './support.ts';

const TOKEN = randomUUID();
const CALLS = 'muruna_watched_calls_total';

function byHttp(url, options) {
  return new Promise((resolve, reject) => {
    request(url, options, (res) => resolve(res.resume()))
      .on('error', reject)
      .end();
  });
}

const SENDERS = { fetch, 'node:http': byHttp, axios: (url, options) => axios.get(url, { ...options, proxy: false }) };

async function dependency() {
  const seen = [];
  const url = await serve(
    express().use((req, res) => {
      seen.push([req.method, req.url, req.rawHeaders]);
      if (req.path === '/reset') req.socket.destroy();
      else if (req.path !== '/hang') res.sendStatus(Number(req.path.slice(1)) || 200);
    }),
  );
  return { url, host: new URL(url).host, seen };
}

async function reportOf(resilience) {
  const url = await serve(express().use(resilience.ops()));
  const reply = await fetch(`${url}/control/status`, { headers: { authorization: `Bearer ${TOKEN}` } });
  return (await reply.json()).instances[0];
}

test.each(Object.keys(SENDERS))(
  'calls by %s are counted by host and result, and none stays in flight',
  async (name) => {
    const { resilience } = instance();
    const { url, host, seen } = await dependency();
    const send = (path, options) => resilience.run({}, () => SENDERS[name](url + path, options)).catch(() => undefined);
    for (const path of ['/200', '/404', '/429', '/503', '/reset']) await send(path);
    const stop = new AbortController();
    const hanging = send('/hang', { signal: stop.signal });
    await vi.waitUntil(() => seen.at(-1)[1] === '/hang');
    expect(await metric(resilience, 'muruna_watched_calls_in_flight', { host })).toBe(1);
    stop.abort();
    await hanging;
    await expect.poll(() => metric(resilience, 'muruna_watched_calls_in_flight', { host })).toBe(0);
    const counts = ['success', 'failure', 'cancelled'].map((result) => metric(resilience, CALLS, { host, result }));
    expect(await Promise.all(counts)).toEqual([2, 3, 1]);
    expect(await metric(resilience, 'muruna_watched_call_duration_seconds_count', { host })).toBe(6);
  },
);

test.each(Object.keys(SENDERS))('a timeout and a refused connection under %s are failures', async (name) => {
  const { resilience } = instance();
  const { url } = await dependency();
  const closed = createServer().listen(0, '127.0.0.1');
  await once(closed, 'listening');
  const closedUrl = `http://127.0.0.1:${closed.address().port}`;
  await once(closed.close(), 'close');
  await resilience.run({}, async () => {
    await SENDERS[name](
      `${url}/hang`,
      name === 'axios' ? { timeout: 300 } : { signal: AbortSignal.timeout(300) },
    ).catch(() => undefined);
    await SENDERS[name](closedUrl).catch(() => undefined);
  });
  await expect.poll(() => metric(resilience, CALLS, { result: 'failure' })).toBe(2);
});

test('an upgrade, and a request that is destroyed at any moment, leave nothing in flight', async () => {
  const { resilience } = instance();
  const server = createServer(() => undefined).on('upgrade', (_req, socket) =>
    socket.end('HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: x\r\n\r\n'),
  );
  const url = await serve(server);
  await resilience.run({}, async () => {
    const [, socket] = await once(request(url, { headers: { connection: 'upgrade', upgrade: 'x' } }).end(), 'upgrade');
    socket.destroy();
    for (const method of ['destroy', 'abort']) {
      for (const moment of [undefined, 'socket', 'finish']) {
        const req = request(url).on('error', () => undefined);
        req.end();
        if (moment) await once(req, moment);
        await new Promise((resolve) => req.on('close', resolve)[method]());
      }
    }
  });
  expect(await metric(resilience, 'muruna_watched_calls_in_flight')).toBe(0);
  expect(await metric(resilience, CALLS, { result: 'failure' })).toBe(0);
});

test('watching alters no call, and keeps no path, query or header', async () => {
  const { url, host, seen } = await dependency();
  const calls = async () => {
    await fetch(`${url}/secret?secret`, { headers: { authorization: 'secret' } });
    await byHttp(`${url}/secret?secret`, { headers: { host: 'secret.example' } });
  };
  await calls();
  const { resilience, logs } = instance({ controlToken: TOKEN });
  const events = [];
  resilience.on('watchedCall', (event) => events.push(event));
  await resilience.run({}, calls);
  expect(seen.slice(2)).toEqual(seen.slice(0, 2));
  expect(events.map((event) => event.host)).toEqual([host, '127.0.0.1']);
  const kept = [events, logs, await reportOf(resilience), await resilience.registry.metrics()];
  expect(JSON.stringify(kept)).not.toContain('secret');
});

test("a client's calls, calls outside a request, another instance's, and all under watchCalls: false are left out", async () => {
  const { url } = await dependency();
  const [{ resilience }, { resilience: off }] = [instance(), instance({ watchCalls: false })];
  await resilience.run({}, () => resilience.client({ name: 'stock', baseUrl: url }).get('/'));
  await fetch(url);
  await off.run({}, () => fetch(url));
  expect([await metric(resilience, CALLS), await metric(off, CALLS)]).toEqual([undefined, undefined]);
});

test('the report says which routes a host fails and holds up', async () => {
  const { resilience, clock } = instance({ controlToken: TOKEN });
  const [bad, good] = [await dependency(), await dependency()];
  const send = await serveRoutes(resilience, (app) => {
    app.get('/fails', async (_req, res) => {
      await Promise.all([fetch(good.url), fetch(`${bad.url}/503`), byHttp(`${bad.url}/503`)]);
      res.sendStatus(502);
    });
    app.get('/copes', (_req, res) => fetch(`${bad.url}/503`).then(() => res.end()));
    app.use('/graphql', () => {
      nameOperation('Search');
      byHttp(`${bad.url}/hang`).catch(() => undefined);
    });
  });
  await send('/fails');
  await send('/copes');
  fetch(`${send.url}/graphql`).catch(() => undefined);
  await vi.waitUntil(() => bad.seen.length === 4);
  await clock.advance(6000);
  expect((await reportOf(resilience)).unguarded).toMatchObject([
    {
      host: bad.host,
      lastMinute: { calls: 3, failed: 3 },
      inFlight: 1,
      stuck: 1,
      oldestMs: 6000,
    },
    { host: good.host, lastMinute: { calls: 1, failed: 0 }, inFlight: 0 },
  ]);
  const cause = `hosts.${bad.host}`;
  expect((await reportOf(resilience)).routes).toMatchObject([
    { route: 'GET /fails', harms: [{ kind: 'failed', cause, count: 1 }] },
    { route: 'GET /graphql Search', harms: [{ kind: 'stuck', cause, count: 1 }] },
    { route: 'GET /copes', harms: [] },
  ]);
});
