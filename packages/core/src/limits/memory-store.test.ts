import { ManualClock } from '@muruna/testing';
import { expect, test } from 'vitest';
import { MemoryLimitStore } from './memory-store.ts';

const rule = { scope: 'limit:api', algorithm: 'sliding-window', limit: 2, windowMs: 1000, burst: 2, maxKeys: 100 };

function flood(store, count, prefix = 'flood', floodRule = rule) {
  return Array.from({ length: count }, (_, index) => store.decide(`${prefix}${index}`, 1, floodRule));
}

test.each([1, 2])(
  'a flood of new keys neither passes the cap nor frees a refused client, at a limit of %i',
  (limit) => {
    const store = new MemoryLimitStore(new ManualClock());
    const tight = { ...rule, limit };
    for (let request = 0; request <= limit; request++) store.decide('attacker', 1, tight);

    expect(flood(store, 5000, 'flood', tight).every(({ isAllowed }) => isAllowed)).toBe(true);

    expect(store.localKeys(rule.scope)).toBe(100);
    expect(store.decide('attacker', 1, tight).isAllowed).toBe(false);
  },
);

test('newcomers share one quota while the table is full of refused clients', async () => {
  const clock = new ManualClock();
  const store = new MemoryLimitStore(clock);
  for (let round = 0; round < 3; round++) flood(store, 100);

  expect(flood(store, 50, 'new').filter(({ isAllowed }) => isAllowed)).toHaveLength(2);
  expect(flood(store, 100).some(({ isAllowed }) => isAllowed)).toBe(false);

  await clock.advance(1000);
  expect(flood(store, 50, 'new').every(({ isAllowed }) => isAllowed)).toBe(true);
});

test('new keys clear out expired ones, with no timer', async () => {
  const clock = new ManualClock();
  const store = new MemoryLimitStore(clock);
  for (let second = 0; second < 50; second++) {
    flood(store, 100, `second${second}-`, { ...rule, maxKeys: 1_000_000 });
    await clock.advance(1000);
  }

  expect(store.localKeys(rule.scope)).toBeLessThan(400);
});
