import { injectFault } from 'muruna/testing';
import { expect, test } from 'vitest';
import { controlled } from '../control/support.ts';
import { nextEvent } from '../support/harness.ts';
import { describeWith } from '../support/programs.ts';
import { startRedis } from '../support/redis.ts';

const outcomeOf = (db) => db.run(() => 'worked', { fallback: 'failed' });

async function withPolicy(options) {
  const parts = await controlled({ allowFaults: true, ...options });
  return { ...parts, db: parts.resilience.policy({ name: 'db', breaker: false }) };
}

describeWith('redis-server')('with a shared Redis', () => {
  test('a fault from injectFault() reaches no other instance', async () => {
    const options = { redis: (await startRedis()).url, clock: undefined };
    const [own, other] = [await withPolicy(options), await withPolicy(options)];

    const arrived = nextEvent(other.resilience, 'override', ({ value }) => value === 1234);

    injectFault(own.db, { kind: 'error' });

    // Overrides arrive in order, so once this one has, the fault would have too.
    await own.set({ 'policies.db.timeoutMs': 1234 });
    await arrived;
    expect([await outcomeOf(own.db), await outcomeOf(other.db)]).toEqual(['failed', 'worked']);
  }, 30_000);
});

test('a fault from injectFault() ends after forMs, or by the command that status suggests', async () => {
  const { db, clock, run } = await withPolicy();
  injectFault(db, { forMs: 1000 });
  await clock.advance(999);
  expect(await outcomeOf(db)).toBe('failed');
  await clock.advance(1);
  expect(await outcomeOf(db)).toBe('worked');

  injectFault(db, {});
  await run('fault off db');
  expect(await outcomeOf(db)).toBe('worked');
});
