import { expect, test } from 'vitest';
import { countByStatus, send } from '../support/load.ts';
import { describeWith } from '../support/programs.ts';
import { startCluster, startRedis } from '../support/redis.ts';
import { startFleet, untilConnected } from './fleet.ts';

describeWith('redis-server')('four processes and 10,000 concurrent requests against a limit of 1,000', () => {
  test.each([
    ['standalone Redis', 'sliding-window', startRedis],
    ['standalone Redis', 'token-bucket', startRedis],
    ['a three-node Cluster', 'sliding-window', startCluster],
  ])('admit exactly 1,000 on %s with a %s', { timeout: 90_000 }, async (_, algorithm, startStore) => {
    const fleet = await startFleet(4, (await startStore()).url, { ALGORITHM: algorithm });
    await untilConnected(fleet);

    const request = (index) => ({ url: `${fleet[index % 4].url}/exact` });
    const results = await send({ total: 10_000, concurrency: 10_000, request });

    expect(countByStatus(results)).toEqual({ 200: 1000, 429: 9000 });
  });
});
