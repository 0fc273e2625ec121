import express from 'express';
import { expect, it, onTestFinished } from 'vitest';
import { fakeUpstream, serve } from '../support/harness.ts';
import { startService } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { startRedis } from '../support/redis.ts';
import { confirm, press, problem, region, row, service, shows, signIn, useChromium } from './browser.ts';

const times = (count, work) => Promise.allSettled(Array.from({ length: count }, (_, index) => work(index)));
const buttons = (within) => within.getByRole('button').allInnerTexts();

async function clientOf(resilience, name, options = {}) {
  const upstream = await fakeUpstream();
  return [resilience.client({ name, baseUrl: upstream.url, timeoutMs: 30_000, ...options }), upstream];
}

describeWith('chromium')('the evidence that the console weighs', () => {
  useChromium();

  it('names dependencies and handlers that hang, and a dependency that answers 401', async () => {
    const { url, resilience } = await service();
    const silent = await serve(express().use(() => {}));
    const stock = resilience.client({ name: 'stock', baseUrl: silent, timeoutMs: 30_000, deadlineMs: 60_000 });
    const prices = resilience.client({ name: 'prices', baseUrl: silent, timeoutMs: 30_000, deadlineMs: 60_000 });
    const [billing, billingUpstream] = await clientOf(resilience, 'billing');
    billingUpstream.always(401);
    const api = await serve(
      express()
        .use(resilience.middleware())
        .get('/cart', () => {})
        .get('/pay', () => {}),
    );
    const leaving = new AbortController();
    onTestFinished(() => leaving.abort());

    void times(3, () => stock.get('/', { signal: leaving.signal }));
    void times(3, () => fetch(`${api}/cart`, { signal: leaving.signal }));
    void times(4, () => prices.get('/', { signal: AbortSignal.timeout(1500) }));
    void times(4, () => fetch(`${api}/pay`, { signal: AbortSignal.timeout(1500) }));
    await times(6, () => billing.get('/'));
    const page = await signIn(url);

    await shows(problem(page, 'billing is rejecting our credentials'), 'the last 6 calls with 401 or 403');
    await shows(row(page, 'Dependencies', 'billing'), '6 got 401/403');
    await shows(problem(page, 'Calls to prices are hanging'), 'callers gave up on 4 of 4 calls');
    await shows(problem(page, 'Calls to stock are hanging'), '3 calls have waited too long');
    await shows(
      problem(page, 'Requests are hanging at GET /pay, GET /cart'),
      /4 given up by the caller, 3 still waiting/,
    );
    await shows(row(page, 'Routes', 'GET /cart').locator('[data-label=Late]'), '3');
    await expect.poll(() => buttons(problem(page, 'stock')), { timeout: 15_000 }).toEqual(['Force open']);
  });

  it('counts attempts as attempts, and stops alarming once trouble has ended', async () => {
    const { url, resilience, shipping, upstream } = await service({}, { retry: false, breaker: false });
    const retry = { attempts: 3, baseMs: 1, budget: false };
    const [stock, stockUpstream] = await clientOf(resilience, 'stock', { retry, breaker: { openMs: 1000 } });
    stockUpstream.always(503);
    for (let turn = 0; turn < 7; turn++) await stock.get('/').catch(() => {});
    upstream.always(503);
    await times(10, () => shipping.get('/'));
    const page = await signIn(url);
    await shows(region(page, 'Recent events'), '20 of the last 20 attempts failed');
    await problem(page, 'shipping is failing').waitFor();

    upstream.always(200);
    const traffic = setInterval(() => shipping.get('/').catch(() => {}), 100);
    onTestFinished(() => clearInterval(traffic));

    await shows(problem(page, 'shipping'), 'shipping has recovered');
    await shows(page.getByRole('heading', { level: 1 }), 'All clear');
    await shows(problem(page, 'The breaker for stock is half-open'), 'Too few calls');
    expect(await buttons(region(page, 'What is wrong').getByRole('list'))).toEqual([]);
  }, 60_000);

  describeWith('redis-server')('with Redis', () => {
    it('names the instance that fails, and keeps it and its history when it freezes and dies', async () => {
      const redis = await startRedis();
      const { url, resilience } = await service({ redis: redis.url });
      const healthy = await serve(
        express()
          .use(resilience.middleware())
          .get('/:status', (_req, res) => res.end()),
      );
      const other = await startService(new URL('failing-service.mjs', import.meta.url), { REDIS: redis.url });
      await times(20, () => fetch(`${healthy}/200`));
      await times(20, (index) => fetch(`${other.url}/${index < 12 ? 500 : 200}`));
      const page = await signIn(url);
      const id = `-${other.child.pid}-`;
      await shows(problem(page, id), /is failing 60% of requests with status 500.*serve the same routes well/s);
      await shows(row(page, 'Instances', id), /20 requests · 60% 5xx · p50.*MiB.*version 2\.0\.1/s);

      other.child.kill('SIGSTOP');
      await shows(problem(page, 'has stopped reporting'), new RegExp(`${id}.*12 of 20 requests`, 's'));
      await other.stop();
      await shows(row(page, 'Instances', id), 'silent');

      await shows(page.getByRole('heading', { level: 1 }), '1 problem needs attention');
      await shows(region(page, 'Recent events'), /Stopped reporting.*Breaker for stock is open/s);
      const hasRedPeak = (canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height * 0.6);
        return data.some((red, index) => index % 4 === 0 && red > 150 && data[index + 1] < 80);
      };
      expect(await page.getByRole('figure', { name: 'Errors' }).locator('canvas').evaluate(hasRedPeak)).toBe(true);
    }, 60_000);

    it('says that a limit refuses for want of Redis, and offers what ends it', async () => {
      const redis = await startRedis();
      const { url, resilience } = await service({ redis: redis.url });
      const limit = resilience.rateLimit({ name: 'api', limit: 100, windowMs: 60_000, onStoreFailure: 'refuse' });
      const api = await serve(express().use(limit, (_req, res) => res.end()));
      await redis.kill();
      await times(5, () => fetch(api));
      const page = await signIn(url);

      const refusing = problem(page, 'The api limit is refusing requests because Redis is unavailable');
      await refusing.waitFor();
      expect(await buttons(region(page, 'What is wrong'))).not.toContain('Change limit');
      await press(refusing, 'Count locally');
      await confirm(page, 'Count locally');
      expect((await fetch(api)).status).toBe(200);
    });
  });
});
