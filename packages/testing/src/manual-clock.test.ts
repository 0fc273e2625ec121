import { expect, test } from 'vitest';
import { ManualClock } from './manual-clock.ts';

test('timers fire in order and at their own time, those set by awaiting code included', async () => {
  const clock = new ManualClock(1_000_000);
  const fired = [];
  const sleep = (ms) => new Promise((resolve) => clock.setTimer(resolve, ms)).then(() => fired.push(clock.now()));
  sleep(30);
  sleep(10).then(() => sleep(10));
  sleep(51);
  clock.setTimer(() => fired.push('cancelled'), 5).cancel();
  await clock.advance(50);
  expect(fired).toEqual([10, 20, 30]);
  expect([clock.now(), clock.epochMs()]).toEqual([50, 1_000_050]);
});

test.each([-1, Number.NaN, Infinity, '5', undefined])('it refuses to advance by %o', async (ms) => {
  await expect(new ManualClock().advance(ms)).rejects.toThrow(RangeError);
});
