import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Redis } from 'ioredis';
import { createResilience } from 'muruna';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { describeWith } from '../support/programs.ts';
import { eventually, startRedis } from '../support/redis.ts';
import { controlled, startShop, startShops } from './support.ts';

const KEY = 'muruna:v1:shop:{control}:';

function connect(redis) {
  const client = new Redis(redis.url);
  onTestFinished(() => client.disconnect());
  return client;
}

/** How often each command was run during `work`, those inside scripts included. */
async function commandsDuring(client, work) {
  await client.config('RESETSTAT');
  await work();
  const lines = [...(await client.info('commandstats')).matchAll(/cmdstat_(\w+):calls=(\d+)/g)];
  return Object.fromEntries(lines.filter(([, name]) => name !== 'config').map(([, name, calls]) => [name, +calls]));
}

const idOf = async (shop) => (await shop.status()).instances[0].id;

describeWith('redis-server')('a fleet', () => {
  test.concurrent.for([1, 6])('of %i with 200 overrides sends at most 2 commands a second each', async (size) => {
    const redis = await startRedis();
    const client = new Redis(redis.url);
    const record = (path) => ({ id: 'a', action: 'set', path, value: 1, stamp: 1, expiresAt: 9e12, keepUntil: 9e12 });
    const paths = Array.from({ length: 200 }, (_, index) => `limits.l${index}.limit`);
    await client.hset(`${KEY}overrides`, Object.fromEntries(paths.map((path) => [path, JSON.stringify(record(path))])));
    const fleet = Array.from({ length: size }, () =>
      createResilience({ service: 'shop', redis: redis.url, logger: pino({ level: 'silent' }) }),
    );
    await eventually(async () => expect(await client.hget(`${KEY}overrides`, '#v1:fleetSize')).toBe(`${size}`));
    await sleep(1000);

    const startedAt = performance.now();
    const commands = await commandsDuring(client, () => sleep(10_000));
    const seconds = (performance.now() - startedAt) / 1000;

    await Promise.all(fleet.map((resilience) => resilience.close()));
    client.disconnect();
    const total = Object.values(commands).reduce((sum, calls) => sum + calls);
    expect(total / size / seconds, JSON.stringify(commands)).toBeLessThanOrEqual(2);
    expect(commands.evalsha).toBeUndefined();
  });

  test('of 500 instances with 50 clients is listed whole, and a change reads none of their reports', async () => {
    const redis = await startRedis();
    const client = connect(redis);
    const one = await controlled({ service: 'shop', redis: redis.url });
    for (let index = 0; index < 50; index++)
      one.resilience.client({ name: `c${index}`, baseUrl: 'http://127.0.0.1:1' });
    await eventually(async () => expect((await one.status()).redis).toBe('up'));
    const id = await idOf(one);
    const { value: member } = JSON.parse(await client.hget(`${KEY}members`, id));
    const { value: report } = JSON.parse(gunzipSync(await client.getBuffer(`${KEY}report:${id}`)));
    const ahead = { seenAt: Date.now() + 60_000, revision: 9e15 };
    for (let index = 1; index < 500; index++) {
      const copy = (value) => JSON.stringify({ version: 1, value: { ...value, id: `host${index}-1-abcd` } });
      await client.set(`${KEY}report:host${index}-1-abcd`, gzipSync(copy(report)));
      await client.hset(`${KEY}members`, `host${index}-1-abcd`, copy({ ...member, ...ahead }));
    }

    const status = await one.status();
    const commands = await commandsDuring(client, async () => {
      expect((await one.set({ 'clients.c7.timeoutMs': 100 })).body.reach.summary).toContain('all 500 instances');
    });

    expect([status.redis, status.fleetSize, status.instances.length]).toEqual(['up', 500, 500]);
    expect(status.instances.at(-1).dependencies).toHaveLength(50);
    expect(commands.get).toBeUndefined();
  });

  test('gives fresh reports to whoever looks', async () => {
    const redis = await startRedis();
    const [a, b] = await startShops({ REDIS: redis.url }, { REDIS: redis.url });
    await sleep(2500);
    await b.get('/api?user=ann');

    await eventually(async () => expect((await a.status()).instances[1].limits[0].lastMinute.allowed).toBe(1), 2400);
  });

  test('lists those that died, froze, restarted or shut down while nobody looked, as they last were', async () => {
    const redis = await startRedis();
    const env = { REDIS: redis.url };
    const [watcher, killed, frozen, stopped] = await startShops(env, env, env, env);
    const ids = await Promise.all([killed, frozen, stopped].map(idOf));
    await killed.get('/api?user=ann');
    await sleep(8000);

    await killed.stop();
    await startShop(env);
    const successor = (await watcher.status()).instances.at(-1).id;
    await frozen.status();
    frozen.child.kill('SIGSTOP');
    stopped.child.kill('SIGINT');

    const { instances, absent, fleetSize } = await eventually(async () => {
      const status = await watcher.status();
      expect(status.absent).toHaveLength(3);
      return status;
    });
    expect([instances.length, fleetSize]).toEqual([2, 2]);
    expect(ids.map((id) => absent.find((instance) => instance.id === id))).toMatchObject([
      { state: 'restarted', replacedBy: successor, traffic: expect.arrayContaining([expect.anything()]) },
      { state: 'silent', replacedBy: null, events: expect.arrayContaining([expect.anything()]) },
      { state: 'stopped' },
    ]);
    frozen.child.kill('SIGCONT');
    await eventually(async () => expect((await watcher.status()).instances).toHaveLength(3));
  }, 60_000);
});
