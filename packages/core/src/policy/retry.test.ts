import fc from 'fast-check';
import { expect, test } from 'vitest';
import { backoffMs } from './retry.ts';

const duration = fc.oneof(fc.nat(5000), fc.integer({ min: 0, max: 300_000_000_000 }));
const draws = fc.array(fc.double({ min: 0, max: 1, maxExcluded: true, noNaN: true }), { maxLength: 99, size: 'max' });

test.each([
  ['none', ({ ceiling }) => [ceiling, ceiling]],
  ['full', ({ ceiling }) => [0, ceiling]],
  ['equal', ({ ceiling }) => [ceiling / 2, ceiling]],
  ['decorrelated', ({ baseMs, maxMs, previousMs }) => [Math.min(baseMs, maxMs), 3 * Math.max(baseMs, previousMs) + 1]],
])('with jitter %s, every wait is within its range and never above maxMs', (jitter, range) => {
  fc.assert(
    fc.property(duration, duration, draws, (baseMs, maxMs, randoms) => {
      let previousMs = 0;
      let ceiling = Math.min(baseMs, maxMs);
      for (const [index, random] of randoms.entries()) {
        const [least, most] = range({ baseMs, maxMs, ceiling, previousMs });
        previousMs = backoffMs({ baseMs, maxMs, jitter }, index + 1, previousMs, () => random);
        expect(previousMs).toBeGreaterThanOrEqual(least);
        expect(previousMs).toBeLessThanOrEqual(Math.min(most, maxMs));
        ceiling = Math.min(2 * ceiling, maxMs);
      }
    }),
  );
});

test.each([
  ['full', 200],
  ['equal', 300],
  ['decorrelated', 500],
])('with jitter %s, a middling draw gives the middle of the range', (jitter, waitMs) => {
  expect(backoffMs({ baseMs: 100, maxMs: 2000, jitter }, 3, 300, () => 0.5)).toBe(waitMs);
});
