import { expect, test } from 'vitest';
import { startService } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { startRedis } from '../support/redis.ts';
import { fixture } from './support.ts';

describeWith('redis-server')("under OpenTelemetry's ioredis instrumentation", () => {
  test.each(['a URL', 'a client'])("with %s, only the application's commands have spans", async (given) => {
    const { url } = await startRedis();

    const { spans, replayed } = await startService(fixture('redis-spans.cjs'), { REDIS: url, GIVEN: given });

    expect(replayed).toBe('true');
    expect(spans).toEqual(['get in-listener', 'get in-handler', expect.stringMatching(/^client KILL/)]);
  });
});
