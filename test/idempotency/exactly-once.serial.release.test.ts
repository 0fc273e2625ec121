import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { instance, nextEvent, serve } from '../support/harness.ts';
import { startService } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { seededRandom } from '../support/random.ts';
import { eventually, startRedis } from '../support/redis.ts';
import { gate, till } from './till.ts';

async function startPayments(redis, env) {
  const start = () => startService(new URL('payment-service.mjs', import.meta.url), { REDIS: redis.url, ...env });
  const fleet = await Promise.all([start(), start()]);
  onTestFinished(() => Promise.all(fleet.map((service) => service.stop())));
  await Promise.all(fleet.map((service) => service.waitFor(/Redis is available/)));
  return fleet;
}

function post(service, key, body, headers) {
  headers = { 'content-type': 'application/json', 'idempotency-key': key, ...headers };
  return fetch(`${service.url}/charges`, { method: 'POST', headers, body });
}

const chargesOf = (fleet) =>
  fleet.flatMap(({ output }) => [...output.matchAll(/^charged (\d+)$/gm)].map(([, order]) => Number(order)));

/** Drops requests, drops replies, delays past the client's timeout, and duplicates to both instances. */
function lossyProxy(fleet, mischief) {
  const random = seededRandom(7);
  return createServer(async (req, res) => {
    const body = await text(req);
    const forward = async (service) => {
      const reply = await post(service, req.headers['idempotency-key'], body);
      return { reply, body: await reply.text() };
    };
    const [first, second] = random() < 0.5 ? fleet : fleet.toReversed();
    const fault = ['dropRequest', 'dropReply', 'delay', 'duplicate'][Math.floor(random() * 16)];
    if (fault) mischief[fault] = (mischief[fault] ?? 0) + 1;
    if (fault === 'dropRequest') return res.destroy();
    if (fault === 'delay') await sleep(1000);
    if (fault === 'duplicate') forward(second).catch(() => {});
    const answer = await forward(first).catch(() => undefined);
    if (answer === undefined || fault === 'dropReply') return res.destroy();
    res.writeHead(answer.reply.status, Object.fromEntries(answer.reply.headers)).end(answer.body);
  });
}

describeWith('redis-server')('two payment instances on one Redis', { timeout: 90_000 }, () => {
  test('charge each of 1,000 payments exactly once through a proxy that drops, delays and duplicates', async () => {
    const fleet = await startPayments(await startRedis());
    const mischief = {};
    const baseUrl = await serve(lossyProxy(fleet, mischief));
    const payment = instance({ clock: undefined }).resilience.client({
      name: 'payment',
      baseUrl,
      timeoutMs: 800,
      deadlineMs: 60_000,
      // On a busy machine the first calls all time out, which must not end the retries.
      retry: { attempts: 10, baseMs: 10, budget: false },
      breaker: false,
      bulkhead: { concurrency: 50 },
    });
    const orders = Array.from({ length: 1000 }, (_, order) => order);
    const waiting = orders.values();

    await Promise.all(
      Array.from({ length: 50 }, async () => {
        for (const order of waiting) {
          const { data } = await payment.post('/charges', { json: { order }, idempotencyKey: true });
          expect(data.order).toBe(order);
        }
      }),
    );

    await eventually(() => expect(chargesOf(fleet).sort((a, b) => a - b)).toEqual(orders));
    for (const fault of ['dropRequest', 'dropReply', 'delay', 'duplicate']) expect(mischief[fault]).toBeGreaterThan(40);
  });

  test('hold a key past its lease while its handler lives, and under rerun: failed hand it over once it has died', async () => {
    const fleet = await startPayments(await startRedis(), { LEASE_MS: 200, RERUN: 'failed' });
    const retry = () => post(fleet[1], 'k', '{"order":1}');
    post(fleet[0], 'k', '{"order":1}', { 'x-work-ms': 60_000 }).catch(() => {});
    await fleet[0].waitFor(/charged 1/);

    // Redis keeps real time, so the lease and its notice have to really pass.
    for (const until = Date.now() + 4000; Date.now() < until; await sleep(100))
      expect((await retry()).status).toBe(409);
    await fleet[0].stop();

    await eventually(async () => expect(await (await retry()).json()).toEqual({ order: 1, pid: fleet[1].child.pid }));
  });

  test.each([
    ['', 'SIGKILL'],
    ['unsent', 'SIGKILL'],
    ['', 'SIGSTOP'],
  ])('with rerun %j, give a final answer after %s, and the real one if its owner comes back', async (RERUN, signal) => {
    const fleet = await startPayments(await startRedis(), { LEASE_MS: 200, RERUN });
    const retry = () => post(fleet[1], 'k', '{"order":1}');
    post(fleet[0], 'k', '{"order":1}', { 'x-work-ms': 3000 }).catch(() => {});
    await fleet[0].waitFor(/charged 1/);
    fleet[0].child.kill(signal);

    await eventually(async () => {
      const reply = await retry();
      expect(await reply.json()).toMatchObject({
        code: 'IDEMPOTENT_REPLY_LOST',
        detail: expect.stringMatching(/look/),
      });
      expect([reply.headers.get('retry-after'), reply.headers.get('x-should-retry')]).toEqual([null, 'false']);
    });
    if (signal === 'SIGSTOP') {
      fleet[0].child.kill('SIGCONT');
      await eventually(async () => expect(await (await retry()).json()).toEqual({ order: 1, pid: fleet[0].child.pid }));
    }
    expect(chargesOf(fleet)).toEqual([1]);
  });

  test('free a key that Redis granted after its request had been refused', async () => {
    const redis = await startRedis();
    const fleet = await startPayments(redis, { LEASE_MS: 200 });
    await eventually(async () => expect((await post(fleet[0], 'loads the script', '{"order":1}')).status).toBe(201));
    await redis.freeze();
    for (let tries = 0; tries < 5; tries++) expect((await post(fleet[0], 'k', '{"order":2}')).status).toBe(503);
    await redis.thaw();
    await eventually(async () => expect((await post(fleet[1], 'k', '{"order":2}')).status).toBe(201));
  });

  test.each([
    ['frozen for longer than the lease', (redis) => redis.freeze(), (redis) => redis.thaw()],
    [
      'out of memory',
      (redis) => redis.call('CONFIG', 'SET', 'maxmemory', 1),
      (redis) => redis.call('CONFIG', 'SET', 'maxmemory', 0),
    ],
  ])('run nothing new while Redis is %s, and store afterwards what finished meanwhile', async (_, fail, mend) => {
    const redis = await startRedis();
    const fleet = await startPayments(redis, { LEASE_MS: 200 });
    const first = post(fleet[0], 'k', '{"order":1}', { 'x-work-ms': 1000 });
    await fleet[0].waitFor(/charged 1/);

    await fail(redis);
    const refused = await post(fleet[1], 'other', '{"order":2}');
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([503, '1']);
    expect((await first).status).toBe(201);
    await mend(redis);

    await eventually(async () => {
      expect(await (await post(fleet[1], 'k', '{"order":1}')).json()).toEqual({ order: 1, pid: fleet[0].child.pid });
    });
    await eventually(async () => expect((await post(fleet[1], 'other', '{"order":2}')).status).toBe(201));
    await eventually(() => expect(chargesOf(fleet)).toEqual([1, 2]));
  });

  test('store a record in the documented format, with an expiry and nothing of the caller or key in its name', async () => {
    const [redis, begun, held] = [await startRedis(), gate(), gate()];
    const handler = (_req, res) => {
      begun.open();
      held.then(() => res.status(201).type('text').end('paid'));
    };
    const service = await till(handler, { redis: redis.url });
    const paying = service.pay({ key: 'order-1' });
    await begun;
    const key = 'muruna:v1:test:idempotency:pay:{o}YqZhcRI1VQMkjkDEsfgz4j1npVAsjrMCw8MWkS9_Yc';
    expect(await redis.call('KEYS', '*idempotency*')).toEqual([key]);
    expect((await redis.call('HKEYS', key)).sort()).toEqual(['fingerprint', 'leaseEndsAt', 'owner', 'renewBy']);
    held.open();
    await paying;

    expect(await redis.call('HMGET', key, 'fingerprint', 'reply')).toEqual([
      'K-kHp6AHz6mS-c6h_5vLgElZRnXblIiiZk1YJOruByI',
      '{"version":1,"status":201,"headers":{"content-type":"text/plain; charset=utf-8"}}\npaid',
    ]);
    expect(await redis.call('PTTL', key)).toSatisfy((ttl) => ttl > 86_300_000 && ttl <= 86_400_000);
  });

  test('say so when a reply is finished after close(), and do not go on trying to store it', async () => {
    const [begun, held] = [gate(), gate()];
    const handler = (_req, res) => {
      begun.open();
      held.then(() => res.end());
    };
    const service = await till(handler, { redis: (await startRedis()).url });
    const paying = service.pay();
    await begun;
    await service.resilience.close();

    const warned = nextEvent(service.resilience, 'warning');
    held.open();
    await paying;
    expect((await warned).message).toMatch(/could not store a reply/);
  });

  test('warn at start-up when Redis may evict their records', async () => {
    const redis = await startRedis('--maxmemory', '100mb', '--maxmemory-policy', 'allkeys-lru');
    const { resilience } = instance({ redis: redis.url });
    resilience.idempotency({ name: 'pay', scope: () => 'shop' });
    expect((await nextEvent(resilience, 'warning')).message).toMatch(/allkeys-lru.*noeviction/);
  });
});
