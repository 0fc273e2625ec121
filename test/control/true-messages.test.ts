import { writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import express from 'express';
import { expect, test } from 'vitest';
import { fakeUpstream, nextEvent, serve } from '../support/harness.ts';
import { scratchFolder } from '../support/processes.ts';
import { controlled, muruna } from './support.ts';

async function shop() {
  const service = await controlled();
  const { resilience, clock } = service;
  const app = express().use(resilience.middleware());
  app.get('/products', (_req, res) => res.end());
  app.get('/account', (_req, res) => res.sendStatus(401));
  app.get('/search', (_req, res) => clock.advance(900).then(() => res.end()));
  const url = await serve(app);
  async function visit(path, count) {
    for (let turn = 0; turn < count; turn++) await Promise.all([nextEvent(resilience, 'request'), fetch(url + path)]);
  }
  return { ...service, visit };
}

test('a route that has been slow since start-up is named, and is not all clear once it could page', async () => {
  const { run, visit } = await shop();
  await visit('/products', 120);
  await visit('/search', 5);
  expect(await run('status')).toMatch(/^test: All clear.*\n\nNOTE: Requests take over 500ms at GET \/search\n/);

  await visit('/search', 25);
  expect(await run('status')).toMatch(/^test: No certain problem.*\n\nNOTE: .* GET \/search\n.* 30 of 30 requests/);
});

test('one route that denies every request is named, and is not all clear', async () => {
  const { run, visit } = await shop();
  await visit('/products', 30);
  await visit('/account', 20);

  expect(await run('status')).toMatch(/^test: No certain.*\n\nNOTE: Most requests get 401 or 403 at GET \/account\n/);
});

test('giving guarded calls their first timeout is shown as a change, and so is its undo', async () => {
  const { resilience, run } = await controlled();
  const upstream = await fakeUpstream();
  resilience.client({ name: 'stock', baseUrl: upstream.url });
  await (await resilience.fetch(upstream.url)).text();

  expect(await run('set clients.stock.timeoutMs=2000')).toMatch(/: \(unset\) -> 2000\n.*or expiry: \(unset\)/s);
  expect(await run('undo')).toContain('2000 -> (unset)');
});

test('forcing a whole breaker open says that it stops the calls that work', async () => {
  const { resilience, run } = await controlled();
  resilience.policy({ name: 'stock' });

  expect(await run('breaker open stock')).toContain('use --endpoint');
});

test('check finds a mistyped name when it is given the service', async () => {
  const { resilience, cli, opsUrl } = await controlled();
  resilience.feature('search');
  const file = join(scratchFolder(), 'policy.yaml');
  const check = (name, ...more) => {
    writeFileSync(file, `features:\n  ${name}: { enabled: false }\n`);
    return cli('check', file, ...more);
  };

  expect(await check('serch')).toMatchObject({ code: 0, stdout: expect.stringContaining('add --url') });
  expect(await check('search', '--url', opsUrl)).toMatchObject({ code: 0 });
  expect(await check('serch', '--url', opsUrl)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/:2: No instance of test has features.serch. Did you mean features.search\?/),
  });
});

test('calls that bypass a client are named by status, and by a command that they would escape', async () => {
  const { resilience, run } = await controlled();
  const upstream = await fakeUpstream();
  resilience.client({ name: 'payments', baseUrl: upstream.url });
  const app = express().use(resilience.middleware(), (_req, res) => fetch(upstream.url).then(() => res.end()));
  await Promise.all([nextEvent(resilience, 'request'), fetch(await serve(app))]);

  expect(await run('status')).toContain('NOTE: Calls are bypassing the client payments');
  expect(await run('breaker open payments')).toMatch(/1 call to 127.0.0.1:\d+ bypassed clients.payments.*guardAxios/);
  expect(await run('status')).toMatch(/^test: 2 problems.*\n\nWARNING: Calls are bypassing the client payments/);
});

test('status says that a new timeout does not reach calls that already hang', async () => {
  const { resilience, clock, run } = await controlled();
  const held = [];
  const baseUrl = await serve(express().use((_req, res) => held.push(res)));
  resilience.client({ name: 'stock', baseUrl });
  const calls = [1, 2, 3].map(() => resilience.fetch(baseUrl));
  await expect.poll(() => held.length, { timeout: 15_000 }).toBe(3);
  await clock.advance(20_000);
  expect(await run('status')).toContain('Set clients.stock.timeoutMs to give new calls one.');

  await run('set clients.stock.timeoutMs=500');

  const printed = await run('status');
  expect(printed).toContain('does not apply to calls that began before it was set');
  expect(printed).not.toContain('Set clients.stock.timeoutMs');
  for (const res of held) res.end();
  await Promise.all(calls);
});

test('a block that has no effect says so first, with the fix', async () => {
  const { resilience, run } = await controlled();
  resilience.rateLimit({ name: 'api', limit: 5, mode: 'observe' });

  expect(await run('limit api 0 --client 203.0.113.7')).toMatch(/^test: NO EFFECT: .*limits.api.mode=enforce/m);
});

test("without USER, the audit trail has the account's name", async () => {
  const { resilience, opsUrl, run } = await controlled();
  resilience.feature('search');

  await muruna(['feature', 'off', 'search'], { MURUNA_URL: opsUrl, USER: '' });

  expect(await run('audit')).toContain(` ${userInfo().username}@`);
});
