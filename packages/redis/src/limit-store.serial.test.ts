import { Events, MemoryLimitStore } from '@muruna/core';
import { ManualClock } from '@muruna/testing';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { describeWith } from '../../../test/support/programs.ts';
import { startRedis } from '../../../test/support/redis.ts';
import { RedisConnection } from './connection.ts';
import { RedisLimitStore } from './limit-store.ts';
import { Script } from './script.ts';

const ALGORITHMS = ['sliding-window', 'fixed-window', 'token-bucket', 'leaky-bucket'];
const MINUTE = 60_000;
let scopes = 0;

/** Three requests fit at once under every algorithm. */
function ruleFor(algorithm, more) {
  const fixed = { limit: 3, windowMs: MINUTE, burst: 3, maxWaitMs: 40_000, maxKeys: 1000, onStoreFailure: 'refuse' };
  return { scope: `limit:${scopes++}`, algorithm, ...fixed, ...more };
}

/** Runs the real scripts in the real Redis, but at the manual clock's time. */
function onClock(connection, clock) {
  const limits = {
    grouping: 'any',
    mayReach: () => true,
    async run({ source }, keys, args) {
      const now = clock.now();
      const body = /local function run\(\)\n(.*)\nend\nreturn/s
        .exec(source)[1]
        .replace(/'PX', .*\)$/gm, "'PX', 600000)");
      const { value } = await connection.limits.run(new Script(`local now = tonumber(ARGV[#ARGV])\n${body}`), keys, [
        ...args,
        now,
      ]);
      return { now, value };
    },
  };
  return { keys: connection.keys, limits };
}

function conformance(makeStore) {
  test("does not take a sliding window's expired charge out of the one just after it", async () => {
    const clock = new ManualClock();
    const [store, rule] = [makeStore(clock), ruleFor('sliding-window')];
    const sliceMs = MINUTE / 32;
    await clock.advance(2 * sliceMs - (clock.now() % sliceMs) - 100);
    const old = await store.decide('a', 1, rule);
    await clock.advance(200);
    await store.decide('a', 1, rule);
    await clock.advance(MINUTE - 100);

    await store.refund('a', 1, rule, old);
    expect((await store.peek('a', rule)).used).toBe(1);
  });

  describe.each(ALGORITHMS)('%s', (algorithm) => {
    function setUp(more) {
      const clock = new ManualClock();
      const [store, rule] = [makeStore(clock), ruleFor(algorithm, more)];
      const take = async (cost = 1, key = 'a') => store.decide(key, cost, rule);
      return { clock, store, rule, take, used: async () => (await store.peek('a', rule)).used };
    }

    test('admits exactly the limit of requests made at once, and charges nothing for the rest', async () => {
      const { take, used } = setUp();
      const decisions = await Promise.all(Array.from({ length: 100 }, () => take()));
      expect(decisions.slice(0, 4).map(({ isAllowed, remaining }) => [isAllowed, remaining])).toEqual([
        [true, 2],
        [true, 1],
        [true, 0],
        [false, 0],
      ]);
      expect(await used()).toBe(3);
    });

    test('keeps keys and scopes apart', async () => {
      const { store, rule, take } = setUp();
      await take(3);
      expect((await take(1, 'b')).remaining).toBe(2);
      expect((await store.decide('a', 1, { ...rule, scope: `${rule.scope}:other` })).remaining).toBe(2);
    });

    test('gives a refund back, but not once the charge has stopped counting', async () => {
      const { clock, store, rule, take, used } = setUp();
      await store.refund('a', 2, rule, await take(2));
      expect(await used()).toBe(0);

      const old = await take(2);
      await clock.advance(MINUTE);
      await take(3);
      await store.refund('a', 2, rule, old);
      expect(await used()).toBe(3);
    });

    test('keeps the count through a change of limit or of algorithm', async () => {
      const { store, rule, take } = setUp();
      await take(2);
      expect((await store.decide('a', 1, { ...rule, limit: 10, burst: 10 })).used).toBe(3);
      for (const next of ALGORITHMS) expect((await store.peek('a', { ...rule, algorithm: next })).used).toBe(3);
    });

    test('charges into debt, and refunds down to zero but no further', async () => {
      const { clock, store, rule, take, used } = setUp();
      await take();
      await store.charge('a', 9, rule);
      expect(await used()).toBe(10);
      await clock.advance((await take()).retryAfterMs);
      // At another cost, since a store remembers the refusal for a moment of real time.
      expect((await take(0.5)).isAllowed).toBe(true);
      await store.charge('a', -50, rule);
      expect(await used()).toBe(0);
    });

    test('locks out a client that goes over, for blockMs however often it asks, or until it is reset', async () => {
      const { clock, store, rule, take, used } = setUp({ blockMs: 10 * MINUTE });
      const goOver = async () => [await take(), await take(), await take(), await take()].at(-1);
      expect(await goOver()).toMatchObject({ isAllowed: false, retryAfterMs: 10 * MINUTE });
      await clock.advance(9 * MINUTE);
      expect(await take(2)).toMatchObject({ isAllowed: false, remaining: 0, retryAfterMs: MINUTE });
      expect([await used(), (await take(1, 'b')).isAllowed]).toEqual([0, true]);
      await clock.advance(MINUTE);
      expect((await take()).isAllowed).toBe(true);

      await goOver();
      await store.reset('a', rule);
      expect((await take()).isAllowed).toBe(true);
    });

    test('ends a lockout with a refund of a charge that led to it', async () => {
      const { store, rule, take } = setUp({ blockMs: 10 * MINUTE });
      const [first] = [await take(), await take(), await take(), await take()];
      await store.refund('a', 1, rule, first);
      expect((await take()).isAllowed).toBe(true);
      expect((await take()).retryAfterMs).toBe(10 * MINUTE);
    });

    test('forgets a key that is reset, refused or not', async () => {
      const { store, rule, take } = setUp();
      await take(3);
      expect((await take()).isAllowed).toBe(false);
      await store.reset('a', rule);
      expect((await take()).remaining).toBe(2);
    });

    test('lets a free request through when the quota is spent, and nothing under a limit of 0', async () => {
      const { store, rule, take } = setUp();
      await take(3);
      expect((await take(0)).isAllowed).toBe(true);
      expect((await store.decide('b', 1, { ...rule, limit: 0 })).isAllowed).toBe(false);
    });
  });
}

describe('the memory store', () => conformance((clock) => new MemoryLimitStore(clock)));

describeWith('redis-server')('the Redis store', () => {
  let server;
  let connection;
  const storeOn = (clock) => new RedisLimitStore(onClock(connection, clock), new MemoryLimitStore(clock));

  beforeAll(async () => {
    server = await startRedis();
    const events = new Events();
    connection = new RedisConnection(server.url, 'test', events);
    await new Promise((resolve) => events.on('store', resolve));
  });
  afterAll(() => connection.close());

  conformance(storeOn);

  test('decides exactly as the memory store does, through refunds, debts, lockouts and changes of rule', async () => {
    const rules = fc.record({
      algorithm: fc.constantFrom(...ALGORITHMS),
      limit: fc.constantFrom(1, 2.5, 7, 500),
      windowMs: fc.constantFrom(1000, 3333),
      burst: fc.constantFrom(1, 10),
      maxWaitMs: fc.constantFrom(0, 900),
      blockMs: fc.constantFrom(0, 0, 200, 2500),
    });
    const steps = fc.record({
      gap: fc.oneof(fc.constantFrom(0, 0.25, 33, 33, 33), fc.integer({ min: 0, max: 1500 })),
      cost: fc.constantFrom(1, 1, 1, 0.1, 3),
      afterwards: fc.oneof({ arbitrary: fc.constant(0), weight: 5 }, fc.constantFrom(-4, -0.5, 0.3, 6)),
      refunds: fc.option(fc.nat(), { freq: 2 }),
      change: fc.oneof({ arbitrary: fc.constant({}), weight: 15 }, { arbitrary: rules, weight: 1 }),
    });
    await fc.assert(
      fc.asyncProperty(rules, fc.array(steps, { maxLength: 90, size: 'max' }), async (first, sequence) => {
        const clock = new ManualClock();
        const memory = new MemoryLimitStore(clock);
        const charges = [];
        let rule = ruleFor(first.algorithm, first);
        for (const { gap, cost, afterwards, refunds, change } of sequence) {
          // A new store each time, since one remembers refusals for a moment of real time.
          const redis = storeOn(clock);
          await clock.advance(gap);
          rule = { ...rule, ...change };
          const [local, shared] = [memory.decide('a', cost, rule), await redis.decide('a', cost, rule)];
          expect(shared).toEqual({ ...local, source: 'shared' });
          if (afterwards !== 0) for (const store of [memory, redis]) await store.charge('a', afterwards, rule);
          expect(await redis.peek('a', rule)).toEqual({ ...memory.peek('a', rule), source: 'shared' });
          if (local.isAllowed) charges.push({ cost, rule, local, shared });
          const [charge] =
            refunds === null || refunds % 3 > 0 ? [] : charges.splice(refunds % (charges.length || 1), 1);
          if (charge === undefined) continue;
          memory.refund('a', charge.cost, charge.rule, charge.local);
          await redis.refund('a', charge.cost, charge.rule, charge.shared);
        }
      }),
    );
  });

  test.each(ALGORITHMS)("keeps a %s's count and its promised wait when Redis's clock steps back", async (algorithm) => {
    let now = 100 * MINUTE;
    const rule = ruleFor(algorithm);
    const take = () => new RedisLimitStore(onClock(connection, { now: () => now }), undefined).decide('a', 1, rule);
    for (let charge = 0; charge < 3; charge++) await take();

    now -= 60 * MINUTE;
    const { isAllowed, retryAfterMs } = await take();
    expect([isAllowed, retryAfterMs <= MINUTE]).toEqual([false, true]);
    now += retryAfterMs;
    expect((await take()).isAllowed).toBe(true);
  });

  test('sends one turn of decisions as one call, and none for a client just refused', async () => {
    const store = new RedisLimitStore(connection, new MemoryLimitStore(new ManualClock()));
    const rule = ruleFor('sliding-window');
    const { run } = connection.limits;
    let calls = 0;
    connection.limits.run = (...args) => ++calls && run.apply(connection.limits, args);
    onTestFinished(() => delete connection.limits.run);

    await Promise.all(Array.from({ length: 20 }, (_, index) => store.decide(`key${index % 2}`, 1, rule)));
    const again = store.decide('key0', 1, rule);

    expect(again).toMatchObject({ isAllowed: false, source: 'shared' });
    expect(calls).toBe(1);
  });

  test.each(ALGORITHMS)('gives a %s key its documented name and format, and an expiry', async (algorithm) => {
    const store = new RedisLimitStore(connection, new MemoryLimitStore(new ManualClock()));
    const rule = ruleFor(algorithm, { scope: `limit:a {b}:${algorithm}` });
    await store.decide('digest', 3, rule);
    const key = `muruna:v1:test:limit:a%20%7Bb%7D%3A${algorithm}:{d}igest`;

    expect(await server.call('PTTL', key)).toSatisfy((ttl) => ttl > MINUTE / 2 && ttl <= MINUTE + 1);
    expect(
      await server.call('EVAL', "return { select(3, struct.unpack('<ddd', redis.call('GET', KEYS[1]))) }", 1, key),
    ).toEqual([3, 25]);
  });
});
