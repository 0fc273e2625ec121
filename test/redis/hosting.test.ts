import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import express from 'express';
import { Cluster, Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { controlled } from '../control/support.ts';
import { latch, send } from '../support/callers.ts';
import { fakeUpstream, metric, serve } from '../support/harness.ts';
import { freePort } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { eventually, startCluster, startRedis } from '../support/redis.ts';

const [, ACL] = /^ACL SETUSER checkout (.*)$/m.exec(readFileSync('docs/reference/redis.md', 'utf8'));
const ALGORITHMS = ['sliding-window', 'fixed-window', 'token-bucket', 'leaky-bucket'];
const keyGenerator = () => 'ada';

async function startShop(redis, held) {
  const shop = await controlled({ service: 'checkout', redis, clock: undefined });
  const { resilience } = shop;
  const limit = (name, options) => resilience.rateLimit({ name, limit: 2, windowMs: 864e5, keyGenerator, ...options });
  const limits = [...ALGORITHMS.map((algorithm) => limit(algorithm, { algorithm })), limit('lock', { blockMs: 1e5 })];
  const app = express()
    .get('/refunded', limit('refunded', { skipSuccessfulRequests: true }), (_req, res) => res.end())
    .get('/charged', limits[0], (req, res) => limits[0].charge(req, 5).then(() => res.end()))
    .get('/held', resilience.concurrencyLimit({ name: 'held', limit: 1, keyGenerator }), async (_req, res) => {
      held.entered.open();
      res.end(await held.finish);
    })
    .post('/pay', resilience.idempotency({ name: 'pay', scope: keyGenerator }), (_req, res) =>
      res.end('x'.repeat(2e4)),
    );
  await eventually(async () => expect(await metric(resilience, 'muruna_store_healthy')).toBe(1));
  return { ...shop, limits, url: await serve(app) };
}

async function startTwoShops(redis) {
  const held = { entered: latch(), finish: latch() };
  return [await startShop(redis, held), await startShop(redis, held), held];
}

/** Uses each thing that is kept in Redis through one instance, and sees it through another. */
async function expectAllShared(redis) {
  const [a, b, held] = await startTwoShops(redis);
  for (const [index, limit] of a.limits.entries()) {
    for (let count = 0; count < (index === 3 ? 1 : 3); count++) await limit.consume('bob');
    expect((await b.limits[index].consume('bob')).isAllowed).toBe(false);
    await limit.resetKey('bob');
  }
  await send(`${a.url}/refunded`);
  await send(`${a.url}/charged`);
  expect((await send(`${b.url}/charged`)).status).toBe(429);

  const first = send(`${a.url}/held`);
  await held.entered;
  expect((await send(`${b.url}/held`)).status).toBe(429);
  held.finish.open();
  await first;

  const pay = ({ url }) => send(`${url}/pay`, { method: 'POST', headers: { 'idempotency-key': 'order' } });
  await pay(a);
  await eventually(async () => expect((await pay(b)).headers['idempotent-replayed']).toBe('true'));

  const paced = { name: 'mail', baseUrl: (await fakeUpstream()).url, pace: { limit: 1, windowMs: 864e5 } };
  await a.resilience.client(paced).get('/');
  await expect(b.resilience.client(paced).get('/')).rejects.toMatchObject({ code: 'QUOTA_EXHAUSTED' });

  await eventually(async () => expect((await a.status()).instances).toHaveLength(2));
  expect((await a.set({ 'limits.lock.limit': 1 })).body.reach.applied).toHaveLength(2);
  await a.api('counts', { limit: 'lock', client: 'bob', clear: true });
  await b.change({ command: 'undo' });
  expect((await b.api('audit')).body.entries).toHaveLength(3);
  await b.resilience.close();
  expect((await a.status()).instances).toHaveLength(1);
  await a.resilience.close();
}

async function startOneNodeCluster() {
  const redis = await startRedis('--cluster-enabled', 'yes', '--cluster-port', await freePort());
  await redis.call('CLUSTER', 'ADDSLOTSRANGE', 0, 16_383);
  await eventually(async () => expect(await redis.call('CLUSTER', 'INFO')).toContain('cluster_state:ok'));
  return redis;
}

/** Sends commands to `route.port`, one of `ports`, and gives the refusal of keys in several slots in other words. */
async function rewording(ports, words, route = { port: ports[0] }) {
  const proxy = createServer((caller) => {
    caller.on('error', () => {});
    for (const port of ports) {
      const redis = connect(port, '127.0.0.1').on('error', () => caller.destroy());
      caller.on('data', (bytes) => port === route.port && redis.write(bytes)).on('close', () => redis.destroy());
      const reword = (text) => text.replace(/-CROSSSLOT.*/g, `-${words}`);
      redis.setEncoding('latin1').on('data', (text) => caller.write(reword(text), 'latin1'));
    }
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => void proxy.close());
  return `redis://127.0.0.1:${proxy.address().port}`;
}

describeWith('redis-server')('Redis as it is hosted', () => {
  async function startWithAcl(rules) {
    const redis = await startRedis();
    await redis.call('ACL', 'SETUSER', 'checkout', ...rules.split(' '));
    return { redis, url: `redis://checkout:PASSWORD@127.0.0.1:${redis.port}` };
  }

  test("every feature works under the manual's ACL", async () => {
    const { redis, url } = await startWithAcl(ACL);
    await expectAllShared(url);
    expect(await redis.call('ACL', 'LOG')).toEqual([]);
  });

  test('a command that the ACL lacks gets one warning, and harms no other feature', async () => {
    const [a, b, held] = await startTwoShops((await startWithAcl(`${ACL} -@sortedset`)).url);
    held.finish.open();
    for (let count = 0; count < 4; count++) await send(`${a.url}/held`);

    await send(`${a.url}/charged`);
    expect((await send(`${b.url}/charged`)).status).toBe(429);
    expect(a.logs.map(({ msg }) => msg)).toEqual(['Redis is available', expect.stringContaining('ACL LOG')]);
  });

  test('every feature works on a Cluster of one node, and behind a sharded proxy whatever its words', async () => {
    const { url, port, call } = await startOneNodeCluster();
    expect((await call('CLUSTER', 'SLOTS'))[0][2][0]).toBe('');
    const proxies = ['ERR CROSSSLOT Keys differ', "ERR 'EVAL' command keys must in same slot"];
    for (const target of [url, ...(await Promise.all(proxies.map((words) => rewording([port], words))))]) {
      await expectAllShared(target);
      await call('FLUSHALL');
    }
  });

  test('limits are shared again after the endpoint is sharded under an open connection', async () => {
    const ports = [(await startRedis()).port, (await startOneNodeCluster()).port];
    const route = { port: ports[0] };
    const shops = await startTwoShops(await rewording(ports, 'ERR keys must in same slot', route));
    route.port = ports[1];

    let round = 0;
    await eventually(async () => {
      const users = Array.from({ length: 12 }, (_, user) => `${user}-${round++}`);
      const useAll = ({ limits }) => Promise.all(users.map((user) => limits[0].consume(user, 2)));
      await useAll(shops[0]);
      expect((await useAll(shops[1])).filter(({ isAllowed }) => isAllowed)).toEqual([]);
    });
  });

  test('every feature works with a client that maps replies as RESP3', async () => {
    const options = { protocol: 3, replyMapping: 'resp3' };
    await expectAllShared(new Redis((await startRedis()).url, { ...options, lazyConnect: true }));
    await expectAllShared(new Cluster([(await startCluster()).url], { redisOptions: options, lazyConnect: true }));
  });
});
