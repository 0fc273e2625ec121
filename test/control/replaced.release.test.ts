import { expect, test } from 'vitest';
import { describeWith } from '../support/programs.ts';
import { eventually, startRedis } from '../support/redis.ts';
import { startShop, startShops } from './support.ts';

describeWith('redis-server')('in a fleet', () => {
  test('an instance that was killed is missed only until another has started', async () => {
    const redis = await startRedis();
    const [a, b] = await startShops({ REDIS: redis.url }, { REDIS: redis.url });
    b.child.kill('SIGKILL');
    await eventually(async () => expect((await a.status()).absent).toHaveLength(1));
    expect(await a.run('limit api 5')).toContain('Applied on 1 of 2');
    await startShop({ REDIS: redis.url });
    expect(await a.run('limit api 6')).toContain(
      'Applied on all 2 instances. Not counted, because they stopped reporting',
    );
  });
});
