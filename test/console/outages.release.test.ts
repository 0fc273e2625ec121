import express from 'express';
import { Redis } from 'ioredis';
import { expect, it, onTestFinished } from 'vitest';
import { cable } from '../control/cable.ts';
import { TOKEN as SHOP_TOKEN, startShops } from '../control/support.ts';
import { serve } from '../support/harness.ts';
import { nginxBefore } from '../support/nginx.ts';
import { describeWith } from '../support/programs.ts';
import { eventually, startRedis, startSentinel } from '../support/redis.ts';
import { confirm, press, refresh, region, row, service, shows, signIn, useChromium } from './browser.ts';

/** Instances that have found each other, one for each way to Redis. Each has two features. */
async function fleet(...ways) {
  const all = await Promise.all(ways.map((redis) => service({ redis })));
  for (const one of all) {
    one.suggestions = one.resilience.feature('suggestions');
    one.reports = one.resilience.feature('reports');
  }
  for (const { control } of all)
    await eventually(async () => expect((await control('status')).instances).toHaveLength(all.length));
  return all;
}

async function switchFeature(page, name, label) {
  await press(row(page, 'Features and jobs', name), label);
  return confirm(page, label);
}

async function lookUp(page, client) {
  await press(row(page, 'Rate limits', 'api'), 'Look up client');
  await page.getByLabel('Client', { exact: true }).fill(client);
}

describeWith('chromium', 'redis-server', 'nginx')(
  'the console when instances and Redis fail',
  { timeout: 90_000 },
  () => {
    useChromium();

    it('keeps the later change across an outage: an undo, and one that seems to change nothing', async () => {
      const redis = await startRedis();
      const [a, b] = await fleet(redis.url, redis.url);
      const page = await signIn(a.url);
      await redis.kill();

      expect(await switchFeature(page, 'reports', 'Switch off')).toMatch(/not everywhere.*Redis is unavailable/s);
      for (const name of ['reports', 'suggestions'])
        await b.control('changes', { command: 'feature', name, enabled: false });
      await press(row(page, 'Overrides', 'reports'), 'Undo');
      expect(await confirm(page, 'Undo')).toMatch(/Undone, but not everywhere.*others get it when Redis is back/s);
      await shows(region(page, 'Overrides'), 'None on the instance that answered');

      // A load balancer has one instance draw the page, and gives the change to the other.
      await page.route('**/control/status', async (route) =>
        route.fulfill({ response: await route.fetch({ url: `${b.url}/control/status` }) }),
      );
      await refresh(page);
      expect(await switchFeature(page, 'suggestions', 'Switch on')).toMatch(
        /Nothing to change here, but other instances may differ.*test: Applied on this instance only/s,
      );
      expect(b.suggestions.enabled).toBe(false);
      await page.unrouteAll({ behavior: 'wait' });

      await redis.start();
      await eventually(async () =>
        expect((await a.control('audit')).entries.map(({ path }) => path)).toContain('features.suggestions.enabled'),
      );
      await eventually(() =>
        expect([a, b].flatMap((one) => [one.reports.enabled, one.suggestions.enabled])).not.toContain(false),
      );
    });

    it('clears a count for a limit that only another instance has, and while Redis is down', async () => {
      const redis = await startRedis();
      const link = await cable(redis);
      const [worker, web] = await fleet(redis.url, link.url);
      const limit = web.resilience.rateLimit({ name: 'api', limit: 1, windowMs: 600_000 });
      const api = await serve(express().use(limit, (_req, res) => res.end()));
      const status = async () => (await fetch(api)).status;
      expect([await status(), await status()]).toEqual([200, 429]);

      const elsewhere = await signIn(worker.url);
      await lookUp(elsewhere, '127.0.0.1');
      await shows(elsewhere.getByRole('dialog'), 'only another instance has this limit');
      expect(await confirm(elsewhere, 'Clear count')).toContain('test: Applied on all 2 instances');
      await shows(region(elsewhere, 'Audit trail'), 'on-call cleared the count of 127.0.0.1 in limits.api');
      await eventually(async () => expect(await status()).toBe(200));

      link.cut();
      await eventually(async () => expect(await status()).toBe(429));
      const page = await signIn(web.url);
      await lookUp(page, '127.0.0.1');
      await press(page.getByRole('dialog'), 'Look up');
      expect(await confirm(page, 'Clear count')).toMatch(/Cleared, but not everywhere.*Redis is unavailable/s);
      expect(await status()).toBe(200);
    });

    it('works through nginx as one of two instances dies, and names it 8 s later as not reached', async () => {
      const redis = await startRedis();
      const [a, b] = await startShops({ REDIS: redis.url }, { REDIS: redis.url });
      const page = await signIn(`${await nginxBefore(a.url, b.url)}/ops`, { token: SHOP_TOKEN });
      const [{ id }] = (await b.status()).instances;
      expect(await switchFeature(page, 'suggestions', 'Switch off')).toContain('shop: Applied on all 2 instances');
      expect([await a.suggests(), await b.suggests()]).toEqual([false, false]);

      await b.stop();
      await eventually(async () => expect((await a.status()).absent).toMatchObject([{ id }]));
      await press(row(page, 'Overrides', 'suggestions'), 'Undo');
      await press(page.getByRole('dialog'), 'Undo');

      await shows(page.getByRole('dialog'), 'Undone, but not everywhere');
      await shows(
        page.locator('.reach.warning'),
        `1 of 2 instances, and stored in Redis. Not confirmed by: ${id} (silent`,
      );
      expect(await a.suggests()).toBe(true);
      await shows(page.getByRole('banner'), 'Live');
    });

    it('keeps the changes made before, during and after a Sentinel failover', async () => {
      const { master, replica, options } = await startSentinel();
      const clients = [0, 1].map(() => new Redis(options).on('error', () => {}));
      onTestFinished(() => {
        for (const client of clients) client.disconnect();
      });
      const [a, b] = await fleet(...clients);
      const page = await signIn(a.url);
      expect(await switchFeature(page, 'suggestions', 'Switch off')).toContain('Applied on all 2 instances');

      await master.kill();
      expect(await switchFeature(page, 'reports', 'Switch off')).toMatch(
        /Redis is unavailable|Applied on (1 of|all) 2/,
      );
      await eventually(() => expect(b.reports.enabled).toBe(false), 40_000);
      expect((await replica.call('ROLE'))[0]).toBe('master');

      await refresh(page);
      await shows(page.getByRole('banner'), /2 instances · Redis up/);
      expect(b.suggestions.enabled).toBe(false);
      expect(await switchFeature(page, 'suggestions', 'Switch on')).toContain('Applied on all 2 instances');
      expect(b.suggestions.enabled).toBe(true);
      await shows(region(page, 'Audit trail'), /undid.*suggestions.*changed.*reports.*changed.*suggestions/s);
    });
  },
);
