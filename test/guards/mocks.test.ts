import { expect, test } from 'vitest';
import { fakeUpstream } from '../support/harness.ts';
import { run } from '../support/processes.ts';

// Each mock patches Node.js in its own way, so each has a process to itself.
test.each(['nock13', 'nock', 'msw'])(
  'tests that use %s pass once guarded, and reach no real server',
  async (mock) => {
    const [real, allowed] = [await fakeUpstream(), await fakeUpstream()];
    const env = { ...process.env, NODE_ENV: 'test' };
    const script = 'test/guards/mocked-application.ts';
    const result = await run(process.execPath, ['--import', 'tsx', script, mock, real.url, allowed.url], { env });
    expect(result).toEqual({ code: 0, output: expect.stringContaining('passed') });
    expect([real.count, allowed.requests.map(({ body }) => body)]).toEqual([0, ['through']]);
  },
  30_000,
);
