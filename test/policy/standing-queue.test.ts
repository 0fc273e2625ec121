import { expect, test } from 'vitest';
import { dbPolicy } from '../support/dependencies.ts';

test.each([
  ['bulkhead', { bulkhead: { concurrency: 3 } }, 'BULKHEAD_FULL'],
  ['pace', { pace: { limit: 10, windowMs: 950 } }, 'QUOTA_EXHAUSTED'],
])('at twice what its %s allows, every call that is sent has time to finish', async (_, settings, refusal) => {
  const { db, clock } = dbPolicy({ deadlineMs: 3000, ...settings });
  const write = () => new Promise((resolve) => clock.setTimer(() => resolve('done'), 300));
  const calls = [];
  for (let sent = 0; sent < 400; sent++) {
    calls.push(db.run(write, { access: 'write' }).catch(({ code, mayHaveApplied }) => (mayHaveApplied ? 'cut' : code)));
    await clock.advance(50);
  }
  await clock.advance(3000);

  const results = await Promise.all(calls);
  expect(new Set(results)).toEqual(new Set(['done', refusal]));
  expect(results.filter((result) => result === 'done').length).toBeGreaterThanOrEqual(200);
});

test('a call that has not had to wait is sent, however slow the others were', async () => {
  const { db, clock } = dbPolicy({ deadlineMs: 2000, pace: { limit: 10, windowMs: 1000 } });
  const slow = db.run(() => new Promise((resolve) => clock.setTimer(resolve, 1900)));
  await clock.advance(1900);
  await slow;

  expect(await Promise.all([db.run(() => 1), db.run(() => 2)])).toEqual([1, 2]);
});
