import { expect, test } from 'vitest';
import { controlled } from '../control/support.ts';
import { nextEvent } from '../support/harness.ts';
import { describeWith } from '../support/programs.ts';
import { eventually, startRedis } from '../support/redis.ts';
import { slowLink } from '../support/slow-link.ts';

const HOUR = 3_600_000;

/** Instances that know of each other, each with a paced policy. */
async function pacedFleet(size, redis, pace, settings) {
  const fleet = [];
  while (fleet.length < size) {
    const member = await controlled({ redis, clock: undefined });
    const maps = member.resilience.policy({ name: 'maps', pace, bulkhead: false, ...settings });
    fleet.push({ ...member, call: (signal) => maps.run(async () => 'ran', { signal }).catch(({ code }) => code) });
    for (const { status } of fleet) {
      await eventually(async () => expect(await status()).toMatchObject({ redis: 'up', fleetSize: fleet.length }));
    }
  }
  return fleet;
}

/** How many ran, of `count` calls that each instance makes at once. The quota must have refused the rest. */
async function ranOf(fleet, count) {
  const results = await Promise.all(fleet.flatMap((member) => Array.from({ length: count }, () => member.call())));
  expect(results.filter((result) => result !== 'ran' && result !== 'QUOTA_EXHAUSTED')).toEqual([]);
  return results.filter((result) => result === 'ran').length;
}

const lose = (redis, fleet) =>
  Promise.all([...fleet.map(({ resilience }) => nextEvent(resilience, 'store')), redis.kill()]);

describeWith('redis-server')('a pace on Redis', { timeout: 60_000 }, () => {
  test('holds across instances, and wastes none of the quota', async () => {
    const fleet = await pacedFleet(2, (await startRedis()).url, { limit: 50, windowMs: HOUR });
    expect([await ranOf(fleet, 10), await ranOf(fleet, 100)]).toEqual([20, 30]);
  });

  test('of 1,000 a second is reached with Redis 20 ms away', async () => {
    const link = await slowLink((await startRedis()).port, { roundTripMs: 20 });
    const fleet = await pacedFleet(1, link.url, { limit: 1000, windowMs: 1000 }, { deadlineMs: 10_000 });
    const startedAt = performance.now();

    // At one call a round trip, these would take 50 s.
    expect(await ranOf(fleet, 2500)).toBe(2500);
    expect(performance.now() - startedAt).toBeGreaterThan(2000);
  });

  test('gives back what it took for calls that were cancelled meanwhile', async () => {
    const link = await slowLink((await startRedis()).port, { roundTripMs: 20 });
    const fleet = await pacedFleet(1, link.url, { limit: 10, windowMs: HOUR });
    const controller = new AbortController();
    const [first, second] = [fleet[0].call(), fleet[0].call()];
    const cancelled = Array.from({ length: 5 }, () => fleet[0].call(controller.signal));

    await first;
    controller.abort();
    await Promise.all([second, ...cancelled]);

    expect(await ranOf(fleet, 10)).toBe(8);
  });

  test('gives each instance its share while Redis is down, less what it has used', async () => {
    const redis = await startRedis();
    const fleet = await pacedFleet(3, redis.url, { limit: 32, windowMs: HOUR });
    expect(await ranOf([fleet[0]], 4)).toBe(4);

    await lose(redis, fleet);

    expect(await Promise.all(fleet.map((member) => ranOf([member], 32)))).toEqual([6, 10, 10]);
  });
});
