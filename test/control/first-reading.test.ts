// What the command prints must not mislead someone who reads it for the first time.
import express from 'express';
import { expect, test } from 'vitest';
import { fakeUpstream, metric, nextEvent, serve } from '../support/harness.ts';
import { controlled } from './support.ts';

async function shop(options, addRoutes) {
  const service = await controlled(options);
  const app = express().use(service.resilience.middleware());
  addRoutes(app, service.resilience);
  const url = await serve(app);
  async function visit(path, count) {
    for (let turn = 0; turn < count; turn++)
      await Promise.all([nextEvent(service.resilience, 'request'), fetch(url + path)]);
  }
  return { ...service, url, visit };
}

test('a share of failures says which routes and which time it covers', async () => {
  const { visit, run, clock } = await shop({}, (app) => {
    for (const path of ['/a', '/b', '/c']) app.get(path, (req, res) => res.sendStatus(req.query.fail ? 500 : 200));
  });
  for (const path of ['/a', '/b', '/c']) await visit(path, 10);
  await clock.advance(30_000);
  for (const path of ['/a?fail=1', '/b?fail=1']) await visit(path, 5);

  expect(await run('status')).toContain(
    'CRITICAL: 2 routes are failing 100% of their requests with status 500 in the last ten seconds\n',
  );
});

test('an overload names the busiest route, and no limit that saw little of the traffic', async () => {
  let arrive;
  const arrived = new Promise((resolve) => {
    arrive = resolve;
  });
  const { url, visit, run } = await shop({ clock: undefined }, (app, resilience) => {
    app.use(resilience.shed({ name: 'front', maxConcurrency: 1, maxWaitMs: 1 }));
    app.use('/api', resilience.rateLimit({ name: 'api', limit: 100 }), (_req, res) => res.end());
    app.get('/cpu', (_req, res) => res.end());
    app.get('/hold', (_req, res) => arrive(res));
  });
  await visit('/api', 1);
  await visit('/cpu', 10);
  const holding = fetch(`${url}/hold`);
  const res = await arrived;
  await visit('/cpu', 10);
  res.end();
  await holding;

  const status = await run('status');

  expect(status).toContain('The busiest route is GET /cpu.');
  expect(status).toContain("Of the last minute's 22 requests: 10 refused.");
  expect(status).not.toMatch(/at GET \(no route|muruna top/);
  expect(status).toMatch(/ADMITS .*\n +front +enforce +every priority/);
});

test('a request that a guard rejected is never blamed for blocking the event loop', async () => {
  const { visit, status } = await shop({ clock: undefined }, (app, resilience) => {
    app.use((_req, _res, next) => {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 150);
      next();
    });
    app.use(resilience.rateLimit({ name: 'api', limit: 0 }));
  });
  await visit('/', 3);

  const [{ routes }] = (await status()).instances;

  expect(routes.map(({ requests, blockedMs }) => [requests, blockedMs])).toEqual([[3, undefined]]);
});

test('a route that is switched off shows a share of its requests', async () => {
  const { visit, run } = await shop({}, (app) => app.get('/a', (_req, res) => res.end()));
  await visit('/a', 1);

  expect(await run('route off /a')).toContain('.off: 0% of requests -> 100% of requests');
  expect(await run('audit')).toContain('0% of requests -> 100% of requests');
  expect(await run('status')).toMatch(/\.off +100% of requests +0% of requests/);
});

test('the settings metric says that guarded calls get no retries by default', async () => {
  const { resilience } = await controlled();
  const { url } = await fakeUpstream();
  resilience.client({ name: 'tax', baseUrl: url });
  await resilience.fetch(url);

  expect(await metric(resilience, 'muruna_setting', { setting: 'guardedCalls.retry', choice: 'off' })).toBe(1);
});

test('a key that has no count is not reported as cleared', async () => {
  const { visit, run } = await shop({}, (app, resilience) =>
    app.use(resilience.rateLimit({ name: 'login', limit: 5, keyGenerator: () => 'bob' })),
  );
  await visit('/', 1);

  for (const command of ['count login Bob', 'count login Bob --clear'])
    expect(await run(command)).toMatch(/No count was found under that exact key.*muruna top login/);
  expect(await run('count login bob --clear')).toContain('count 1 -> 0.');
});
