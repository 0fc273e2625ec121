import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { controlled } from '../control/support.ts';
import { begin, EXPRESS_VERSIONS, latch, ok, send, statuses } from '../support/callers.ts';
import { instance, metric, serve } from '../support/harness.ts';

describe.each(EXPRESS_VERSIONS)('%s', (_version, express) => {
  async function limited(options) {
    const parts = await controlled();
    const { resilience } = parts;
    const keyGenerator = (req) => req.query.user;
    const quota = resilience.rateLimit({ name: 'quota', limit: 100 });
    const limit = resilience.concurrencyLimit({ name: 'jobs', limit: 1, keyGenerator, ...options });
    let arrival;
    const app = express()
      .use(quota, limit)
      .get('/slow', limit, (_req, res) => arrival.open(res))
      .use(ok);
    const url = await serve(app);
    async function hold() {
      arrival = latch();
      const leave = begin(`${url}/slow`);
      const res = await arrival;
      return { res, hangUp: () => Promise.all([once(res.req.socket, 'close'), leave()]) };
    }
    return { ...parts, url, quota, hold, probe: async () => (await send(url)).status };
  }

  test('refuses a client past its places, and no other, until a request ends', async () => {
    const { url, hold, probe, quota, resilience } = await limited();
    const { res } = await hold();
    expect(await send(url)).toMatchObject({
      status: 429,
      headers: { 'retry-after': '1' },
      body: { code: 'RATE_LIMITED', 'violated-policies': ['jobs'] },
    });
    expect((await quota.getKey('127.0.0.1')).totalHits).toBe(1);
    expect((await send(`${url}?user=bob`)).status).toBe(200);
    expect(await metric(resilience, 'muruna_concurrency_limit_running', { limit: 'jobs' })).toBe(1);
    expect(await metric(resilience, 'muruna_concurrency_limit_decisions_total', { decision: 'refused' })).toBe(1);
    res.end();
    expect(await probe()).toBe(200);
  });

  test('a hang-up frees nothing until the handler ends', async () => {
    const { hold, probe } = await limited();
    const { res, hangUp } = await hold();
    await hangUp();
    expect(await probe()).toBe(429);
    res.json({});
    expect(await probe()).toBe(200);
  });

  test('an abandoned handler loses its place after maxAbandonedMs, and then frees no other', async () => {
    const { hold, probe, clock } = await limited();
    const { res, hangUp } = await hold();
    await hangUp();
    await clock.advance(29_999);
    expect(await probe()).toBe(429);
    await clock.advance(1);
    await hold();
    res.end();
    expect(await probe()).toBe(429);
  });

  test('a download that its caller cancels frees its place at once', async () => {
    const { hold, probe } = await limited();
    const { res, hangUp } = await hold();
    new PassThrough().pipe(res);
    await hangUp();
    expect(await probe()).toBe(200);
  });

  test('takes live settings over a function, and shows in status', async () => {
    const { url, hold, probe, set, status } = await limited({ limit: async () => 1 });
    await hold();
    expect(await probe()).toBe(429);
    await set({ 'concurrencyLimits.jobs.limit': 2 });
    expect(await statuses(2, url)).toEqual([200, 200]);
    await set({ 'concurrencyLimits.jobs.limit': 0, 'concurrencyLimits.jobs.mode': 'observe' });
    expect(await probe()).toBe(200);
    expect((await status()).instances[0].concurrencyLimits).toMatchObject([
      { name: 'jobs', running: 1, lastMinute: { allowed: 3, refused: 1, observed: 1 } },
    ]);
  });

  test('a function that fails is an error, and a missing limit is named', async () => {
    const { probe, resilience } = await limited({ limit: () => 'many' });
    expect(await probe()).toBe(500);
    expect(() => resilience.concurrencyLimit({ name: 'other' })).toThrow('limit is missing');
  });
});

test('a response without locals or a close event frees its place when it ends', async () => {
  const limit = instance().resilience.concurrencyLimit({ name: 'jobs', limit: 1 });
  async function start() {
    const res = { statusCode: 200, on() {}, setHeader() {}, end() {} };
    await limit({ headers: {} }, res, () => undefined);
    return res;
  }
  const [first, second] = [await start(), await start()];
  first.end();
  expect([first, second, await start()].map(({ statusCode }) => statusCode)).toEqual([200, 429, 200]);
});
