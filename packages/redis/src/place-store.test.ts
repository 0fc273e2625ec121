import { Events, MemoryPlaceStore } from '@muruna/core';
import { ManualClock } from '@muruna/testing';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { describeWith } from '../../../test/support/programs.ts';
import { eventually, startRedis } from '../../../test/support/redis.ts';
import { RedisConnection } from './connection.ts';
import { RedisPlaceStore } from './place-store.ts';
import { Script } from './script.ts';

const RULE = { scope: 'concurrency:api', limit: 2, onStoreFailure: 'local' };

describeWith('redis-server')('places in Redis', () => {
  /** Stores on one connection, so that their calls keep their order. The scripts run at the manual clock's time. */
  async function fleet() {
    const [server, events, clock] = [await startRedis(), new Events(), new ManualClock()];
    const connection = new RedisConnection(server.url, 'test', events);
    onTestFinished(() => connection.close());
    await new Promise((resolve) => events.on('store', resolve));
    const run = ({ source }, keys, args) => {
      const body = /local function run\(\)\n(.*)\nend\nreturn/s.exec(source)[1];
      const script = new Script(`local now = tonumber(ARGV[#ARGV])\n${body}`);
      return connection.limits.run(script, keys, [...args, clock.now()]);
    };
    const store = () => new RedisPlaceStore({ keys: connection.keys, limits: { run } }, clock);
    const stores = [store(), store()];
    const allowed = async (index, rule = RULE) => (await stores[index].take('ann', rule)).isAllowed;
    // Redis learns the scripts first, since a call that must be sent again loses its turn.
    (await stores[0].take('warm', RULE)).release();
    await eventually(async () => expect(await server.call('KEYS', '*concurrency*')).toEqual([]));
    return { server, clock, stores, allowed };
  }

  test('two instances decide together as one memory store does', async () => {
    const { stores } = await fleet();
    const steps = fc.record({
      instance: fc.nat(1),
      key: fc.constantFrom('ann', 'bob'),
      limit: fc.constantFrom(0, 1, 3, 3),
      release: fc.option(fc.nat(), { freq: 2 }),
    });
    let runs = 0;
    const property = fc.asyncProperty(fc.array(steps, { maxLength: 30, size: 'max' }), async (sequence) => {
      const [memory, held, scope] = [new MemoryPlaceStore(), [], `concurrency:${runs++}`];
      for (const { instance, key, limit, release } of sequence) {
        const rule = { ...RULE, scope, limit };
        const pair = [memory.take(key, rule), await stores[instance].take(key, rule)];
        expect(pair[1].isAllowed).toBe(pair[0].isAllowed);
        if (pair[0].isAllowed) held.push(pair);
        if (release !== null) for (const place of held.splice(release % 4, 1).flat()) place.release();
      }
    });
    await fc.assert(property, { numRuns: 30 });
  });

  test('a place lasts while its instance lives, and comes back 10 s after it dies', async () => {
    const { server, clock, stores, allowed } = await fleet();
    const key = 'muruna:v1:test:concurrency:api:{a}nn';
    await Promise.all([allowed(0), allowed(0)]);
    for (let round = 0; round < 5; round++) {
      await clock.advance(3000);
      await eventually(async () => expect(await server.call('ZCOUNT', key, clock.now() + 9000, '+inf')).toBe(2));
    }
    expect(await allowed(1)).toBe(false);

    stores[0].close();
    await clock.advance(9999);
    expect(await allowed(1)).toBe(false);
    await clock.advance(1);
    expect(await allowed(1)).toBe(true);
    expect(await server.call('PTTL', key)).toBeGreaterThan(0);
  });

  test('while Redis is down, places already held still count, and onStoreFailure decides', async () => {
    const { server, stores, allowed } = await fleet();
    await allowed(0);
    await server.kill();

    expect([await allowed(0), await allowed(0)]).toEqual([true, false]);
    expect(await allowed(0, { ...RULE, onStoreFailure: 'allow' })).toBe(true);
    const refusal = await stores[1].take('ann', { ...RULE, onStoreFailure: 'refuse' });
    expect(refusal).toMatchObject({ isAllowed: false, source: 'none' });
    expect([await allowed(1), await allowed(1)]).toEqual([true, true]);
  });
});
