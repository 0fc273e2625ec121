import { describe, expect, test } from 'vitest';
import { simulate } from './simulation.ts';
import { TARGETS } from './targets.ts';

describe.each([1, 2, 5])('with seed %i, shed() meets its target for', (seed) => {
  test.each(Object.entries(TARGETS))('%s', async (_, target) => {
    const values = await simulate(target, seed);
    for (const [index, { name, atLeast = -Infinity, atMost = Infinity }] of target.figures.entries()) {
      expect(values[index], name).toBeGreaterThanOrEqual(atLeast);
      expect(values[index], name).toBeLessThanOrEqual(atMost);
    }
  });
});
