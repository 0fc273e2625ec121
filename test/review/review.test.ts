import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { muruna } from '../control/support.ts';
import { scratchFolder } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { END } from './history.ts';
import { ODD_JOB, ODD_NAME, week } from './week.ts';

describeWith('prometheus', 'promtool')('muruna review, on a week with an outage', () => {
  let review;
  let services;
  const verdictsOf = (name) => {
    const { findings } = services.find(({ service }) => service === name);
    return Object.fromEntries(findings.map(({ guard, setting, verdict }) => [`${guard.name}.${setting}`, verdict]));
  };
  const allBut = (verdicts, ...left) =>
    Object.fromEntries(Object.entries(verdicts).filter(([, verdict]) => !left.includes(verdict)));

  beforeAll(async () => {
    const url = await week().serve();
    review = (...args) => muruna(['review', '--prometheus', url, '--until', new Date(END).toISOString(), ...args]);
    const { stdout, stderr } = await review('--since', '7d', '--json');
    expect(stderr).toBe('');
    ({ services } = JSON.parse(stdout));
  }, 120_000);

  test('it finds each planted mistake, and no other', () => {
    expect(allBut(verdictsOf('live/shop'), 'sound', 'cannot tell')).toEqual({
      'patient.timeoutMs': 'too loose',
      'patient.retry': 'too loose',
      'patient.bulkhead': 'too loose',
      'hasty.timeoutMs': 'too tight',
      'hasty.deadlineMs': 'too tight',
      'jumpy.breaker': 'too tight',
      'jumpy.retry': 'doing nothing',
      'db.bulkhead': 'too tight',
      'rare.breaker': 'too loose',
      'blind.breaker': 'doing nothing',
      'tight.limit': 'too tight',
      'loose.limit': 'too loose',
      'watching.limit': 'doing nothing',
    });
  });

  test('sound settings are called sound, through an outage, a flood and an override, and in each namespace', () => {
    expect(verdictsOf('live/shop')).toMatchObject({
      'sound.limit': 'sound',
      'hangs.timeoutMs': 'sound',
      'tuned.timeoutMs': 'sound',
    });
    expect(Object.values(verdictsOf('staging/shop'))).toEqual(Array(5).fill('sound'));
  });

  test('it does not judge a dependency with few successes, a new value, an unused bucket, or a limit that a scraper hits', () => {
    expect(verdictsOf('live/shop')).toMatchObject({
      'rare.timeoutMs': 'cannot tell',
      'just-changed.timeoutMs': 'cannot tell',
      'refusing.timeoutMs': 'cannot tell',
      'bucket.limit': 'cannot tell',
      'scraped.limit': 'cannot tell',
    });
  });

  test('the changes are a policy file that passes muruna check, with 250 ms for successes of 74 ms', async () => {
    const file = join(scratchFolder(), 'policy.yaml');
    writeFileSync(file, (await review('--service', 'live/shop', '--policy')).stdout);
    const { code, stdout } = await muruna(['check', file, '--json']);
    expect(code).toBe(0);
    expect(JSON.parse(stdout).settings).toEqual({
      'clients.patient': { timeoutMs: 250, retry: { attempts: 3 }, bulkhead: { concurrency: 256 } },
      'clients.hasty': { timeoutMs: 1000, deadlineMs: 2000 },
      'clients.jumpy': { retry: { attempts: 2 }, breaker: { failureRatio: 0.5, minCalls: 20, windowCalls: 100 } },
      'clients.rare': { breaker: { consecutiveFailures: 5 } },
      'clients.blind': { breaker: { consecutiveFailures: 5 } },
      'policies.db': { bulkhead: { concurrency: 8 } },
      'limits.tight': { limit: 200 },
      'limits.loose': { limit: 3000 },
      'limits.watching': { mode: 'enforce' },
    });
  });

  test('a policy file with no changes is valid too', async () => {
    const file = join(scratchFolder(), 'policy.yaml');
    writeFileSync(file, services.find(({ service }) => service === 'staging/shop').policyFile);
    expect(await muruna(['check', file])).toMatchObject({ code: 0 });
  });

  test('with a day of history it says that there is too little, and changes nothing', async () => {
    const { stdout } = await review('--since', '1d', '--service', 'live/shop');
    expect(stdout).toMatch(/(\d+) settings, 0 to look at, \1 not judged/);
    expect(stdout).toContain('Too little data');
    expect(stdout).not.toContain('version: 1');
  });

  test('names stay text in queries, the terminal and YAML', async () => {
    const { stdout } = await review('--service', ODD_JOB);
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
    expect(stdout).toContain(`clients.${ODD_NAME}.timeoutMs is too loose. A hang holds each attempt for 5000 ms`);
    expect(parse(stdout.split('\n---\n')[1])).toEqual({ version: 1, clients: { [ODD_NAME]: { timeoutMs: 250 } } });
  });

  test.each([
    [['--policy', '--service', 'shop'], 2, /one service.*live\/shop, staging\/shop/],
    [['--service', 'shpo'], 1, /no service shpo.*live\/shop/],
    [['--until', '2020-01-01T00:00Z'], 1, /no metrics from Muruna/],
  ])('%j gets a clear error', async (args, code, message) => {
    expect(await review(...args)).toEqual({ code, stdout: '', stderr: expect.stringMatching(message) });
  });
});
