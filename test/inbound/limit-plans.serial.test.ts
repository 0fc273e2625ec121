import express from 'express';
import { describe, expect, test, vi } from 'vitest';
import { controlled } from '../control/support.ts';
import { send, statuses } from '../support/callers.ts';
import { serve } from '../support/harness.ts';
import { describeWith } from '../support/programs.ts';
import { startRedis } from '../support/redis.ts';

const HOUR = 3_600_000;

function plans(open) {
  async function limited(options) {
    const { resilience, ...rest } = await open();
    const limit = resilience.rateLimit({ name: 'api', limit: 100, windowMs: HOUR, ...options });
    const app = express().use(limit, async (req, res) => {
      for (const cost of req.query.charge?.split(',') ?? []) await limit.charge(req, Number(cost));
      res.end();
    });
    return {
      ...rest,
      limit,
      override: (settings) =>
        rest.set(Object.fromEntries(Object.entries(settings).map(([key, value]) => [`limits.api.${key}`, value]))),
      undo: () => rest.change({ command: 'undo', all: true }),
      url: await serve(app),
      used: async () => (await limit.getKey('127.0.0.1'))?.totalHits ?? 0,
    };
  }

  test.each([
    ['an address', '127.0.0.1', undefined],
    ['a key', 7, () => 7],
  ])('consume shares the quota of %s with its requests', async (_what, key, keyGenerator) => {
    const { limit, url } = await limited({ keyGenerator });
    await send(url);
    expect(await limit.consume(key, 98)).toEqual({ isAllowed: true, remaining: 1, retryAfterMs: 0 });
    expect(await limit.consume(key, 2)).toEqual({
      isAllowed: false,
      remaining: 1,
      retryAfterMs: expect.closeTo(HOUR, -5),
    });
    expect((await limit.consume(key)).remaining).toBe(0);
    expect((await send(url)).status).toBe(429);
  });

  test.each([0, 1])('charge puts a client into debt, at a cost of %i for each request', async (cost) => {
    const { url, used } = await limited({ cost });
    expect(await statuses(3, `${url}?charge=70`)).toEqual([200, 200, 429]);
    expect(await used()).toBe(140 + 2 * cost);
    expect(Number((await send(url)).headers['retry-after'])).toBeGreaterThan(3500);
  });

  test('a negative charge refunds, and makes no credit', async () => {
    const { url, used } = await limited({ cost: 30 });
    await statuses(2, `${url}?charge=-10`);
    expect(await used()).toBe(40);
    await send(`${url}?charge=-25,-25`);
    expect(await used()).toBe(20);
    await send(`${url}?charge=-500`);
    expect(await used()).toBe(0);
  });

  test('blockMs locks a client out until resetKey', async () => {
    const { url, limit } = await limited({ limit: 1, blockMs: 5 * HOUR });
    await send(url);
    expect(await send(url)).toMatchObject({ status: 429, headers: { 'retry-after': '18000' } });
    await limit.resetKey('127.0.0.1');
    expect((await send(url)).status).toBe(200);
  });

  test.each([{ limit: 1 }, { scale: 0.1 }, { ceiling: 1 }, { 'perClient.127.0.0.1': 1 }, { cost: 3 }])(
    'a lockout ends with the override %j that caused it, and does not come back',
    async (settings) => {
      const { url, override, undo, limit } = await limited({ limit: 5, blockMs: 5 * HOUR });
      await override(settings);
      expect(await statuses(2, url)).toEqual([200, 429]);
      await undo();
      expect((await limit.getKey('127.0.0.1')).resetTime - Date.now()).toBeLessThan(2 * HOUR);
      expect((await send(url)).status).toBe(200);
      await override(settings);
      expect((await limit.getKey('127.0.0.1')).resetTime - Date.now()).toBeLessThan(2 * HOUR);
    },
  );

  test('a lockout outlasts an override that did not cause it, and raising the limit ends it', async () => {
    const { url, override, undo } = await limited({ limit: 2, blockMs: 5 * HOUR });
    await statuses(3, url);
    await override({ limit: 1 });
    await send(url);
    await undo();
    expect(Number((await send(url)).headers['retry-after'])).toBeGreaterThan(17_000);
    await override({ limit: 3 });
    expect(await statuses(2, url)).toEqual([200, 429]);
  });

  return limited;
}

describe('in memory', () => {
  const limited = plans(controlled);

  test('getKey shows a lockout that has outlasted its count', async () => {
    const { url, limit, clock } = await limited({ limit: 1, blockMs: 5 * HOUR });
    await statuses(2, url);
    await clock.advance(2 * HOUR);
    expect((await limit.getKey('127.0.0.1')).resetTime - Date.now()).toBeCloseTo(3 * HOUR, -5);
  });

  test('consume waits out a leaky bucket, and refuses nothing while observing', async () => {
    const { limit, clock } = await limited({ algorithm: 'leaky-bucket', limit: 1, windowMs: 1000 });
    const times = Promise.all([1, 2].map(() => limit.consume('job').then(() => clock.now())));
    await clock.advance(0);
    await clock.advance(1000);
    expect(await times).toEqual([0, 1000]);
    expect((await (await limited({ limit: 0, mode: 'observe' })).limit.consume('job')).isAllowed).toBe(true);
  });

  test('a mistake is named, and charges nothing', async () => {
    const { url, limit, logs, used } = await limited({ limit: () => 10 });
    await expect(limit.consume(undefined)).rejects.toThrow('needs a key');
    await expect(limit.consume('ann', -1, 10)).rejects.toThrow('needs a cost');
    await expect(limit.consume('ann')).rejects.toThrow('needs a limit');
    expect((await limit.consume('ann', 1, 10)).remaining).toBe(9);

    await send(`${url}?charge=many`);
    expect(await used()).toBe(1);
    expect(JSON.stringify(logs)).toContain('charge() needs a request and a finite number');
  });
});

describeWith('redis-server')('in Redis', () => {
  const limited = plans(async () => {
    const server = await startRedis();
    const opened = await controlled({ redis: server.url });
    await vi.waitFor(async () => expect((await opened.status()).redis).toBe('up'), { timeout: 10_000 });
    return { ...opened, server };
  });

  test('while Redis is down, a lockout stands, and charges and new lockouts are kept in memory', async () => {
    const { url, limit, server } = await limited({ blockMs: 5 * HOUR });
    await limit.consume('ann', 100);
    await limit.consume('ann');
    await server.kill();

    expect(await statuses(3, `${url}?charge=70`)).toEqual([200, 200, 429]);
    expect((await send(url)).headers['retry-after']).toBe('18000');
    expect((await limit.consume('ann')).retryAfterMs).toBeGreaterThan(4 * HOUR);
  });
});
