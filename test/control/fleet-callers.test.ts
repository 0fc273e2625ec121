import express from 'express';
import { expect, test } from 'vitest';
import { serve } from '../support/harness.ts';
import { describeWith } from '../support/programs.ts';
import { eventually, startRedis } from '../support/redis.ts';
import { controlled } from './support.ts';

const SECRET = 'sk_live_51Hx';

describeWith('redis-server')('across a fleet', () => {
  test('top adds up the instances, a look-up knows the plan, and a block reaches all', async () => {
    const redis = await startRedis();
    const join = () => controlled({ service: 'shop', redis: redis.url, clock: undefined });
    const [a, b, worker] = await Promise.all([join(), join(), join()]);
    const [atA, atB] = await Promise.all(
      [a, b].map(async ({ resilience }) => {
        const options = { limit: () => 2, windowMs: 600_000, blockMs: 900_000, keyGenerator: (req) => req.query.key };
        const limit = resilience.rateLimit({ name: 'api', ...options });
        const url = await serve(express().use(limit, (_req, res) => res.end()));
        return async (key) => (await fetch(`${url}?key=${key}`)).status;
      }),
    );
    await eventually(async () => {
      expect((await worker.status()).instances.flatMap(({ limits }) => limits)).toHaveLength(2);
    });
    for (const call of [atA, atB, atA, atB, atB]) await call(SECRET);
    for (let turn = 0; turn < 3; turn++) await atB('ann');

    const { body: top } = await worker.api('top', { limit: 'api' });
    expect(top).toMatchObject({ instances: 2, missing: [], requests: 8, refused: 4, spread: { refused: 'one' } });
    expect(top.busiest[0]).toMatchObject({ requests: 5, refused: 3, quota: 2 });
    expect(JSON.stringify(await worker.status())).not.toContain('key:');

    const { body: count } = await a.api('counts', { limit: 'api', client: 'ann' });
    expect(count).toMatchObject({ used: 2, quota: 2, remaining: 0 });
    expect(count.lockedOutMs).toBeGreaterThan(800_000);

    await worker.api('counts', { limit: 'api', client: SECRET, clear: true });
    const { body } = await worker.change({ command: 'limit', name: 'api', limit: 0, client: top.busiest[0].client });
    expect(body.reach.applied).toHaveLength(3);
    expect([await atA(SECRET), await atB(SECRET), await atA('bob')]).toEqual([429, 429, 200]);
    expect(String(await redis.call('LRANGE', 'muruna:v1:shop:{control}:audit', 0, -1))).not.toContain(SECRET);
  }, 60_000);
});
