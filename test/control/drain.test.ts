import { get } from 'node:http';
import express from 'express';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../support/harness.ts';
import { startService } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { eventually, startRedis } from '../support/redis.ts';
import { controlled, startShop, TOKEN } from './support.ts';

async function member(redis, isWorker = false) {
  const parts = await controlled({ redis: redis?.url, clock: undefined });
  const isReady = async () => (await fetch(`${parts.opsUrl}/readyz`)).ok;
  await isReady();
  const [{ id }] = (await parts.status()).instances;
  if (isWorker) return { ...parts, id, isReady };
  const url = await serve(express().use(parts.resilience.middleware(), (_req, res) => res.end()));
  const connection = () => new Promise((resolve) => get(url, (res) => resolve(res.resume().headers.connection)));
  return { ...parts, id, isReady, connection };
}

async function pair() {
  const redis = await startRedis();
  const [a, b] = await Promise.all([member(redis), member(redis)]);
  await eventually(async () =>
    expect((await a.status()).instances).toMatchObject([{}, { serving: { takesRequests: true } }]),
  );
  return { redis, a, b };
}

test('the only instance cannot be drained, and a mistyped one is refused with the nearest name', async () => {
  const { cli, id } = await member();
  expect((await cli('drain', id)).stderr).toContain('no other instance is known to be serving');
  expect((await cli('drain', `x${id}`)).stderr).toContain(`Did you mean ${id}?`);
});

describeWith('redis-server')('a drain', () => {
  test('fails readiness and ends kept-alive connections on that instance, until it is undone', async () => {
    const { a, b } = await pair();

    expect(await a.run('drain', b.id)).toMatch(/replace an instance that is not ready.*Applied on all 2/s);

    expect([await a.isReady(), await a.connection()]).toEqual([true, 'keep-alive']);
    expect([await b.isReady(), await b.connection()]).toEqual([false, 'close']);
    expect((await a.cli('drain', a.id)).stderr).toContain('no other instance is known to be serving');
    await a.run('undo');
    expect([await b.isReady(), await b.connection()]).toEqual([true, 'keep-alive']);
  });

  test('lapses while only a worker is left, holds again beside a new instance, and lapses without Redis', async () => {
    const { redis, a, b } = await pair();
    await member(redis, true);
    await a.run('drain', b.id);

    await a.resilience.close();

    await eventually(async () => expect(await b.isReady()).toBe(true));
    expect((await b.status()).overrides[0].caveats).toMatchObject([{ kind: 'ignored', instances: [b.id] }]);
    await member(redis);
    await eventually(async () => expect(await b.isReady()).toBe(false));
    await redis.kill();
    await eventually(async () => expect(await b.isReady()).toBe(true));
  });

  test("covers all of a cluster's workers, which do not count as serving in each other's place", async () => {
    const env = { REDIS: (await startRedis()).url, UPSTREAM: 'http://127.0.0.1:1', MURUNA_TOKEN: TOKEN };
    const [workers, other] = await Promise.all([
      startService(new URL('shop-cluster.mjs', import.meta.url), env),
      startShop(env),
    ]);
    onTestFinished(() => workers.stop());
    await eventually(async () => expect((await other.status()).instances).toHaveLength(3));
    const [own, worker] = (await other.status()).instances;
    const drained = async () => (await other.status()).instances.map(({ serving }) => serving.isDrained);

    await other.run('drain', worker.id);
    expect(await drained()).toEqual([false, true, true]);

    await other.run('undo', worker.id);
    await other.run('drain', own.id);
    expect(await drained()).toEqual([true, false, false]);
    expect((await other.cli('drain', worker.id)).stderr).toContain('no other instance');
  });

  test('of both instances at once leaves one serving', async () => {
    const { a, b } = await pair();
    await Promise.all([a, b].map(({ change, id }) => change({ command: 'drain', name: id })));
    expect([await a.isReady(), await b.isReady()]).toContain(true);
  });
});
