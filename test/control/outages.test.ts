import { expect, test } from 'vitest';
import { describeWith } from '../support/programs.ts';
import { eventually, startCluster, startRedis } from '../support/redis.ts';
import { cable } from './cable.ts';
import { startShop, startShops } from './support.ts';

describeWith('redis-server')('overrides', () => {
  test('are in force on a late instance by the time that it is ready, even if Redis is slow to connect', async () => {
    const redis = await startRedis();
    const [first] = await startShops({ REDIS: redis.url });
    await first.run('feature off suggestions');
    await first.stop();

    const late = await startShop({ REDIS: (await cable(redis, 700)).url });

    expect(await late.suggests()).toBe(false);
  });

  test('stay on an instance that loses Redis, which is named as unconfirmed and later catches up', async () => {
    const redis = await startRedis();
    const link = await cable(redis);
    const [a, b] = await startShops({ REDIS: redis.url }, { REDIS: link.url });
    const [{ id }] = (await b.status()).instances;
    await a.run('feature off suggestions');

    link.cut();
    const { reach } = (await a.change({ command: 'undo' })).body;

    expect(reach.summary).toBe(`Applied on 1 of 2 instances, and stored in Redis. Not confirmed by: ${id}.`);
    expect([await a.suggests(), await b.suggests()]).toEqual([true, false]);
    link.mend();
    await eventually(async () => expect(await b.suggests()).toBe(true));
    expect((await a.status()).overrides).toEqual([]);
  });

  test('apply to the instance reached while Redis is down, say so, and spread when it is back', async () => {
    const redis = await startRedis();
    const [a, b] = await startShops({ REDIS: redis.url }, { REDIS: redis.url });
    await redis.kill();

    expect(await a.run('feature off suggestions')).toMatch(/Applied on this instance only .*Redis is unavailable/);

    expect([await a.suggests(), await b.suggests()]).toEqual([false, true]);
    expect(await a.run('status')).toContain('REDIS IS UNAVAILABLE');
    expect(await a.run('audit')).toMatch(/true -> false.*only what this instance has seen/s);
    expect((await fetch(`${a.opsUrl}/readyz`)).status).toBe(200);
    await redis.start();
    await eventually(async () => expect(await b.suggests()).toBe(false));
  });

  test('are put back in a Redis that restarts empty, and an undone one stays undone', async () => {
    const redis = await startRedis();
    const [a] = await startShops({ REDIS: redis.url });
    await a.set({ 'features.suggestions.enabled': false, 'limits.api.limit': 1 });
    await a.change({ command: 'undo', id: 'limits.api.limit' });

    await redis.kill();
    await redis.start();
    await eventually(async () =>
      expect(await redis.call('HKEYS', 'muruna:v1:shop:{control}:overrides')).toContain('limits.api.limit'),
    );

    const late = await startShop({ REDIS: redis.url });
    expect((await late.status()).overrides).toMatchObject([{ path: 'features.suggestions.enabled' }]);
  });

  test('do not claim to have reached everyone when another instance has yet to find a restarted Redis', async () => {
    const redis = await startRedis();
    const link = await cable(redis);
    const [a] = await startShops({ REDIS: redis.url }, { REDIS: link.url });
    link.cut();
    await redis.kill();
    await a.waitFor(/Redis is unavailable/);
    await redis.start();
    await eventually(async () => expect((await a.status()).redis).toBe('up'));

    const { reach } = (await a.set({ 'limits.api.limit': 1 })).body;

    expect(reach.summary).toContain('Applied on 1 of 2 instances');
  });

  test('can be made on an instance that started without Redis, which is ready and can free a client', async () => {
    const redis = await startRedis();
    await redis.kill();
    const shop = await startShop({ REDIS: redis.url });
    await shop.run('limit api 1');
    await shop.get('/api?user=ann');
    expect((await shop.get('/api?user=ann')).status).toBe(429);

    expect(await shop.run('count api ann --clear')).toContain('Applied on this instance only');

    expect((await shop.get('/api?user=ann')).status).toBe(200);
  });

  test('reach every instance through a Cluster', async () => {
    const { url } = await startCluster();
    const [a, b] = await startShops({ REDIS: url }, { REDIS: url });

    expect(await a.run('feature off suggestions')).toContain('Applied on all 2 instances.');

    expect(await b.suggests()).toBe(false);
    expect(await (await startShop({ REDIS: url })).suggests()).toBe(false);
    expect((await b.api('audit')).body.entries).toHaveLength(1);
    await b.run('undo');
    expect(await a.suggests()).toBe(true);
  });
});
