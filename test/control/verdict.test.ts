import { request } from 'node:http';
import express from 'express';
import { expect, onTestFinished, test } from 'vitest';
import { begin, send } from '../support/callers.ts';
import { fakeUpstream, nextEvent, serve } from '../support/harness.ts';
import { controlled, muruna } from './support.ts';

test('status names a hang, and not a long poll, a stream, an upload or an ignored request', async () => {
  const { resilience, clock, run, status } = await controlled({ version: '4.2.0' });
  const held = [];
  const app = express().use(resilience.middleware({ ignore: (req) => req.path === '/ignored' }));
  app.get('/events', (_req, res) => held.push(res.type('text/event-stream').write(':\n\n')));
  app.post('/upload', (req) => held.push(req.resume()));
  app.get(['/poll', '/ignored'], (_req, res) => held.push(res));
  app.get('/cart/:id', (_req, res) => held.push(res));
  const url = await serve(app);
  const open = async (path, method = 'GET') => {
    const count = held.length;
    const sent = request(url + path, { method }).on('error', () => {});
    onTestFinished(() => void sent.destroy());
    if (method === 'GET') sent.end();
    else sent.write('part');
    await expect.poll(() => held.length, { timeout: 15_000 }).toBe(count + 1);
  };
  await open('/poll');
  await clock.advance(30_000);
  await new Promise((resolve) => held[0].end(resolve));

  for (const path of ['/poll', '/events', '/ignored', '/cart/1', '/cart/2', '/cart/3']) await open(path);
  await open('/upload', 'POST');
  await clock.advance(6000);

  expect((await status()).instances[0].lateRoutes).toEqual([{ route: 'GET /cart/:id', stuck: 3, longestMs: 6000 }]);
  const printed = await run('status');
  expect(printed).toMatch(/^test: 1 problem needs attention.*\n\nCRITICAL: Requests are hanging at GET \/cart\/:id\n/);
  expect(printed).toMatch(/ready +up 36s .* \d+ MiB +<?\d+% +4\.2\.0/);
});

test('the time that a caller takes to upload is no hang, and the wait after it is', async () => {
  const { resilience, clock, status } = await controlled();
  const seen = [];
  const app = express().use(resilience.middleware());
  app.use((_req, _res, next) => seen.push('head') && next());
  app.post('/orders', express.json(), () => seen.push('body'));
  const url = await serve(app);
  const lateRoutes = async () => (await status()).instances[0].lateRoutes;
  async function uploadSlowly() {
    const headers = { 'content-type': 'application/json' };
    const sent = request(`${url}/orders`, { method: 'POST', headers }).on('error', () => {});
    onTestFinished(() => void sent.destroy());
    sent.write('{}');
    await expect.poll(() => seen.at(-1), { timeout: 15_000 }).toBe('head');
    await clock.advance(6000);
    sent.end();
    await expect.poll(() => seen.at(-1), { timeout: 15_000 }).toBe('body');
    return sent;
  }

  const first = await uploadSlowly();
  expect(await lateRoutes()).toEqual([]);
  await Promise.all([nextEvent(resilience, 'request'), first.destroy()]);
  expect(await lateRoutes()).toEqual([]);

  await uploadSlowly();
  await clock.advance(5000);
  expect(await lateRoutes()).toEqual([{ route: 'POST /orders', stuck: 1, longestMs: 5000 }]);
});

test("a leaky bucket's delay is no hang, even if its caller leaves", async () => {
  const { resilience, clock, status } = await controlled();
  const limit = { name: 'api', algorithm: 'leaky-bucket', limit: 1, windowMs: 10_000, maxWaitMs: 20_000 };
  const app = express().use(resilience.middleware(), resilience.rateLimit(limit), (_req, res) => res.end());
  const url = await serve(app);
  await send(url);
  const delayed = nextEvent(resilience, 'limit', ({ verdict }) => verdict === 'delayed');
  const hangUp = begin(url);
  await delayed;
  await clock.advance(6000);

  expect((await status()).instances[0].lateRoutes).toEqual([]);
  await Promise.all([nextEvent(resilience, 'request'), hangUp()]);
  expect((await status()).instances[0].lateRoutes).toEqual([]);
});

test('status gives commands that the service takes, and names a failing token endpoint', async () => {
  const { resilience, run } = await controlled();
  const upstream = await fakeUpstream();
  const auth = () => Promise.reject(new Error('invalid_client'));
  const billing = resilience.client({ name: 'billing', baseUrl: upstream.url, auth });
  const stock = resilience.policy({ name: 'stock', retry: false, breaker: false });
  for (let turn = 0; turn < 5; turn++) {
    await billing.get('/').catch(() => {});
    await stock.run(() => Promise.reject(new Error('down'))).catch(() => {});
  }

  const printed = await run('status');

  expect(printed).toContain('CRITICAL: There is no token for billing');
  const commands = [...printed.matchAll(/^ +muruna (.*)/gm)].map(([, line]) => line);
  expect(commands).toEqual(['breaker open policies.stock']);
  await run(commands[0]);
});

test('status stays short for 500 instances, some of 0.2.0, and puts the worst first', async () => {
  const { resilience, status } = await controlled();
  resilience.policy({ name: 'stock' });
  const real = await status();
  const { memory, routes, ...earlier } = real.instances[0];
  const current = {
    ...real.instances[0],
    routes: [{ route: 'GET /', requests: 100, lately: 20, p50Ms: 8, p99Ms: 40, harms: [] }],
  };
  const instances = Array.from({ length: 500 }, (_, index) => ({
    ...(index % 2 ? earlier : current),
    id: `web-${index}`,
    traffic: [[real.now, 100, index === 321 ? 60 : 0, 0, 8, 40]],
  }));
  const env = { MURUNA_URL: await serve(express().use((_req, res) => res.json({ ...real, instances }))) };

  const { stdout } = await muruna(['status'], env);

  expect(stdout).toContain('CRITICAL: Instance web-321 is failing 60% of requests');
  expect(stdout).toMatch(/VERSION\n +web-321 +ready .* 100 +60% +0 +8ms +40ms +- +- +-\n/);
  expect(stdout.split('\n').length).toBeLessThan(50);
  expect((await muruna(['status', '--all'], env)).stdout.match(/ready/g)).toHaveLength(500);
  expect((await muruna(['status', '--instance', 'web-499'], env)).stdout.match(/ready/g)).toHaveLength(1);
});
