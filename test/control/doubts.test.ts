import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import express from 'express';
import { expect, test } from 'vitest';
import { fakeUpstream, nextEvent, serve } from '../support/harness.ts';
import { scratchFolder } from '../support/processes.ts';
import { controlled } from './support.ts';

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
