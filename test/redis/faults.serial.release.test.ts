import { expect, test } from 'vitest';
import { background, countByStatus } from '../support/load.ts';
import { describeWith } from '../support/programs.ts';
import { eventually, startCluster, startRedis, startSentinel } from '../support/redis.ts';
import { loginsAdmitted, startFleet, untilConnected } from './fleet.ts';

const LOST = /Redis is unavailable/g;

function startTraffic(fleet) {
  return background((index) => ({ url: `${fleet[index % 2].url}/login`, headers: { 'x-user': `crowd${index >> 2}` } }));
}

async function expectOnlyAnswers(traffic) {
  expect(Object.keys(countByStatus(await traffic.stop()))).toEqual(['200', '429']);
}

const untilLost = (fleet) => Promise.all(fleet.map((service) => service.waitFor(/Redis is unavailable/)));

/** Several users in a row, so that every node of a Cluster is heard from. */
function untilShared(fleet) {
  return eventually(async () => {
    for (let user = 0; user < 8; user++) expect(await loginsAdmitted(fleet)).toBe(3);
    for (const { output } of fleet) expect(output.trimEnd()).toMatch(/Redis is available"}$/);
  }, 40_000);
}

describeWith('redis-server')('two instances under load', { timeout: 90_000 }, () => {
  test.each([
    ['frozen', (redis) => redis.freeze(), (redis) => redis.thaw()],
    ['killed and restarted', (redis) => redis.kill(), (redis) => redis.start()],
    [
      'out of memory',
      (redis) => redis.call('CONFIG', 'SET', 'maxmemory', 1),
      (redis) => redis.call('CONFIG', 'SET', 'maxmemory', 0),
    ],
    [
      'read-only',
      (redis) => redis.call('CONFIG', 'SET', 'min-replicas-to-write', 1),
      (redis) => redis.call('CONFIG', 'SET', 'min-replicas-to-write', 0),
    ],
  ])('answer everyone and go on limiting while Redis is %s, say so once, and recover', async (_, fail, mend) => {
    const redis = await startRedis();
    const fleet = await startFleet(2, redis.url);
    await untilConnected(fleet);
    const traffic = startTraffic(fleet);

    await fail(redis);
    await untilLost(fleet);
    expect(await loginsAdmitted(fleet)).toBe(6);
    await mend(redis);
    await untilShared(fleet);

    await expectOnlyAnswers(traffic);
    for (const { output } of fleet) expect(output.match(LOST)).toHaveLength(1);
  });

  test('hold a limited request for at most 100 ms while Redis is frozen, however long it froze before', async () => {
    const redis = await startRedis();
    const [service] = await startFleet(1, redis.url);
    let freezes = 0;

    // The machine's own pauses only add to the time, so the best of several freezes is Muruna's.
    await eventually(async () => {
      await untilShared([service]);
      redis.freeze();
      const timesMs = [];
      for (let login = 0; login < 5; login++) {
        const startedAt = performance.now();
        await (await fetch(`${service.url}/exact`)).text();
        timesMs.push(performance.now() - startedAt);
      }
      redis.thaw();
      expect(++freezes).toBeGreaterThan(1);
      expect(Math.max(...timesMs)).toSatisfy((ms) => ms > 80 && ms <= 100);
    }, 60_000);
  });

  test('do not notice that scripts were flushed', async () => {
    const redis = await startRedis();
    const fleet = await startFleet(2, redis.url);
    await untilConnected(fleet);
    const traffic = startTraffic(fleet);

    for (let flush = 0; flush < 5; flush++) {
      await redis.call('SCRIPT', 'FLUSH');
      expect(await loginsAdmitted(fleet)).toBe(3);
    }

    await expectOnlyAnswers(traffic);
    for (const { output } of fleet) expect(output).not.toMatch(LOST);
  });

  test('start without Redis, and share their limits once it appears', async () => {
    const redis = await startRedis();
    await redis.kill();
    const fleet = await startFleet(2, redis.url);
    const traffic = startTraffic(fleet);

    expect(await loginsAdmitted(fleet)).toBe(6);
    await untilLost(fleet);
    await redis.start();
    await untilShared(fleet);

    await expectOnlyAnswers(traffic);
    for (const { output } of fleet) expect(output.match(LOST)).toHaveLength(1);
  });

  test.each(['kill', 'freeze'])('follow a Sentinel failover after a %s, with their counts', async (fault) => {
    const { master, options } = await startSentinel();
    const fleet = await startFleet(2, options);
    await untilConnected(fleet);
    expect(await loginsAdmitted(fleet, 'guesser')).toBe(3);
    const traffic = startTraffic(fleet);
    await master.call('WAIT', 1, 1000);

    await master[fault]();
    await untilLost(fleet);
    await untilShared(fleet);

    expect(await loginsAdmitted(fleet, 'guesser')).toBe(0);
    await expectOnlyAnswers(traffic);
  });

  test.each(['kill', 'freeze'])('follow a Cluster failover after a %s', async (fault) => {
    const { nodes, url } = await startCluster(1);
    const fleet = await startFleet(2, url);
    await untilConnected(fleet);
    await untilShared(fleet);
    const traffic = startTraffic(fleet);

    await nodes[fault === 'kill' ? 0 : 1][fault]();
    await untilLost(fleet);
    await untilShared(fleet);

    await expectOnlyAnswers(traffic);
    await Promise.all(nodes.map((node) => node.kill()));
  });
});
