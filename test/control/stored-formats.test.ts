import { gunzipSync } from 'node:zlib';
import { Redis } from 'ioredis';
import { expect, test } from 'vitest';
import { describeWith } from '../support/programs.ts';
import { eventually, startRedis } from '../support/redis.ts';
import { startShop } from './support.ts';

const KEY = 'muruna:v1:shop:{control}:';
const PATH = 'features.suggestions.enabled';
const DAY_MS = 86_400_000;

describeWith('redis-server')('what control keeps in Redis', () => {
  test('has the keys, fields and lifetimes that the manual gives', async () => {
    const redis = await startRedis();
    const shop = await startShop({ REDIS: redis.url });

    const { changes, reach } = (await shop.set({ [PATH]: false }, { who: 'sam', reason: 'slow', forMs: 60_000 })).body;

    const [{ id, expiresAt }] = changes;
    const at = expiresAt - 60_000;
    const record = JSON.parse(await redis.call('HGET', `${KEY}overrides`, PATH));
    expect(record).toEqual({
      ...{ id, action: 'set', path: PATH, value: false, previous: true, who: 'sam', reason: 'slow' },
      ...{ at, expiresAt, stamp: expect.closeTo(at, -2), keepUntil: at + DAY_MS },
    });
    expect((await redis.call('LRANGE', `${KEY}audit`, 0, -1)).map((json) => JSON.parse(json))).toEqual([record]);
    const [instance] = reach.applied;
    const client = new Redis(redis.url);
    const report = JSON.parse(gunzipSync(await client.getBuffer(`${KEY}report:${instance}`)));
    client.disconnect();
    expect(report).toMatchObject({ version: 1, value: { overrideIds: [id] } });
    expect(JSON.parse(await redis.call('HGET', `${KEY}members`, instance))).toMatchObject({
      version: 1,
      value: { id: instance, revision: Number(await redis.call('HGET', `${KEY}overrides`, '#v1:revision')) },
    });
    const lifetimes = {
      overrides: 90 * DAY_MS,
      audit: 90 * DAY_MS,
      members: 3_600_000,
      [`report:${instance}`]: 600_000,
    };
    expect(await redis.call('KEYS', `${KEY}*`)).toHaveLength(4);
    for (const [name, ms] of Object.entries(lifetimes)) {
      const leftMs = await redis.call('PTTL', KEY + name);
      expect(leftMs, name).toBeLessThanOrEqual(ms);
      expect(leftMs, name).toBeGreaterThan(Math.max(0, ms - DAY_MS));
    }
  });

  test('is read whatever junk lies beside it', async () => {
    const redis = await startRedis();
    const stored = `{"id":"0a1b2c3d","action":"set","path":"${PATH}","value":false,"previous":true,"who":"sam","reason":"","at":1,"expiresAt":9000000000000,"stamp":1,"keepUntil":9000000300000}`;
    await redis.call('HSET', `${KEY}overrides`, PATH, stored, 'limits.api.limit', '20', 'note', 'not JSON');

    const shop = await startShop({ REDIS: redis.url });

    expect(await shop.suggests()).toBe(false);
    expect(await shop.status()).toMatchObject({ redis: 'up', overrides: [{ id: '0a1b2c3d' }] });
  });

  test('is read again when 0.1.0 writes an override, which raises no revision but drops every other field', async () => {
    const redis = await startRedis();
    const shop = await startShop({ REDIS: redis.url });
    const record = { id: 'a', action: 'set', path: PATH, value: false, stamp: 1, expiresAt: 9e12, keepUntil: 9e12 };

    await redis.call('HSET', `${KEY}overrides`, PATH, JSON.stringify(record));
    await redis.call('HDEL', `${KEY}overrides`, '#v1:revision', '#v1:fleetSize');

    await eventually(async () => expect(await shop.suggests()).toBe(false));
  });

  test('holds the newest 1,000 audit entries', async () => {
    const redis = await startRedis();
    const old = Array.from({ length: 1000 }, (_, at) => JSON.stringify({ id: `${at}`, action: 'clear', at }));
    await redis.call('LPUSH', `${KEY}audit`, ...old);
    const shop = await startShop({ REDIS: redis.url });

    await shop.set({ [PATH]: false });

    const { entries } = (await shop.api('audit')).body;
    expect(await redis.call('LLEN', `${KEY}audit`)).toBe(1000);
    expect([entries[0].path, entries.at(-1).id]).toEqual([PATH, '1']);
  });
});
