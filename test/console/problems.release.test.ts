import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import express from 'express';
import { expect, it } from 'vitest';
import { serve } from '../support/harness.ts';
import { scratchFolder } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { startRedis } from '../support/redis.ts';
import { confirm, press, problem, region, row, service, shows, signIn, useChromium } from './browser.ts';

const headline = (page) => page.getByRole('heading', { level: 1 });

describeWith('chromium')('what the console says is wrong', () => {
  useChromium();

  it('goes from no evidence to an outage that fallbacks hide, with its mitigation beside it', async () => {
    const { url, shipping, upstream } = await service({}, { breaker: false, retry: { baseMs: 1 } });
    const page = await signIn(url);
    await shows(headline(page), 'No recent traffic');

    upstream.always(503);
    for (let turn = 0; turn < 3; turn++) await shipping.get('/', { fallback: () => 'flat rate' });
    await shows(problem(page, 'Fallbacks are hiding failures of shipping'), '3 of 3 calls failed');
    expect(await page.title()).toBe('1 problem needs attention · test');

    await press(problem(page, 'shipping'), 'Stop retries');
    await confirm(page, 'Stop retries');
    const before = upstream.count;
    await shipping.get('/', { fallback: () => 'flat rate' });
    expect(upstream.count).toBe(before + 1);
  });

  it('names the one endpoint that is cut off, and forces only that', async () => {
    const { url, shipping, upstream } = await service({}, { retry: false, breaker: { failures: 2, openMs: 600_000 } });
    await shipping.get('/rates');
    upstream.script(500, 500);
    for (const id of [1, 2]) await shipping.get(`/track/${id}`).catch(() => {});
    const page = await signIn(url);
    await press(problem(page, 'The breaker for GET /track/:id of shipping is open'), 'All controls');
    await press(page.getByRole('dialog'), /^Endpoint GET \/track/);
    await press(page.getByRole('dialog'), /^Force endpoint closed/);
    await confirm(page, 'Force endpoint closed');
    expect((await shipping.get('/track/3')).status).toBe(200);
  });

  it('puts an open breaker with no fallback above a queue that is nearly full', async () => {
    const breaker = { consecutiveFailures: 2, openMs: 600_000 };
    const { url, shipping, upstream, resilience } = await service({}, { retry: false, breaker });
    resilience.queue({ name: 'emails', depth: () => 9, capacity: 10 });
    upstream.always(500);
    for (let turn = 0; turn < 4; turn++) await shipping.get('/').catch(() => {});
    const page = await signIn(url);
    expect(await region(page, 'What is wrong').getByRole('heading').allInnerTexts()).toEqual([
      '2 problems need attention',
      'The breaker for shipping is open',
      'The queue emails is nearly full',
    ]);
    await shows(region(page, 'Recent events'), 'Breaker for shipping is open');
  });

  it('reports shedding and server errors, and charts them', async () => {
    const { url, resilience } = await service();
    const arrived = [];
    const app = express().use(resilience.middleware(), resilience.shed({ name: 'shop', maxConcurrency: 1 }));
    const api = await serve(app.use((_req, res) => arrived.push(res)));
    const first = fetch(api);
    await expect.poll(() => arrived.length, { timeout: 15_000 }).toBe(1);
    expect((await fetch(api)).status).toBe(503);
    arrived[0].sendStatus(500);
    await first;

    const page = await signIn(url);
    await problem(page, 'Overload: shop is shedding 50% of requests').waitFor();
    await problem(page, 'of requests with status 500').waitFor();
    const peakOfRed = (canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height * 0.6);
      return data.some((red, index) => index % 4 === 0 && red > 150 && data[index + 1] < 80);
    };
    const errors = page.getByRole('figure', { name: 'Errors' }).locator('canvas');
    await expect.poll(() => errors.evaluate(peakOfRed), { timeout: 15_000 }).toBe(true);
  });

  it('reports a rejected policy file and a draining instance', async () => {
    const policyFile = `${scratchFolder()}/policy.yaml`;
    writeFileSync(policyFile, 'clients:\n  shipping:\n    timeoutMs: 900\n');
    const { url, resilience } = await service({ policyFile });
    const page = await signIn(url);
    writeFileSync(policyFile, 'clients:\n  shipping:\n    timeoutMs: soon\n');
    await shows(problem(page, 'The policy file was rejected'), /policy\.yaml.*timeoutMs/s);

    await resilience.gracefulShutdown(createServer(), { delayMs: 0, signals: [] })();
    await problem(page, '1 instance is shutting down').waitFor();
    await shows(region(page, 'Instances'), 'draining');
  });

  it('never calls old data all clear, and recovers by itself', async () => {
    const { url, shipping } = await service();
    await shipping.get('/');
    const page = await signIn(url);
    await page.context().setOffline(true);
    await shows(headline(page), 'Connection lost');
    await shows(page.getByRole('banner'), /data \d+s old/);
    await page.context().setOffline(false);
    await shows(headline(page), 'All clear');

    await page.route('**/control/status', () => {});
    await shows(headline(page), /Waiting for the service|Connection lost/);
  });

  describeWith('redis-server')('with two instances', () => {
    it('finds a disagreement, settles it on both, and says how far a change gets without Redis', async () => {
      const redis = await startRedis();
      const one = await service({ redis: redis.url }, { timeoutMs: 1000 });
      const other = await service({ redis: redis.url }, { timeoutMs: 3000 });
      const page = await signIn(one.url);
      const disagreement = problem(page, 'Instances disagree about clients.shipping.timeoutMs');
      await shows(disagreement, '1000 on 1 instance, and 3000 on 1 instance');
      await press(disagreement, 'Set one value');
      expect(await confirm(page, 'Apply', { 'New value': '2000' })).toContain('Applied on all 2 instances');
      await other.shipping.get('/');
      await one.shipping.get('/');
      await shows(row(page, 'Dependencies', 'shipping').locator('[data-label=Calls]'), '2');
      await shows(headline(page), 'All clear');

      await redis.kill();
      await problem(page, 'Redis is lost').waitFor();
      await press(row(page, 'Dependencies', 'shipping'), 'Force open');
      expect(await confirm(page, 'Force open')).toMatch(/Changed, but not everywhere.*Redis is unavailable/s);
    }, 60_000);
  });
});
