import { expect, test } from 'vitest';
import { generate, replayOf } from './scenarios.ts';
import { latencyScenario, unsaturated } from './unsaturated.ts';

const steady = (seed, fault) => ({
  ...generate(seed, { width: 'latency', periodMs: 2000, ...fault }),
  perSecond: 100,
  latencyMs: 50,
  routes: 1,
});

test.each([
  ...[1, 2].map((seed) => ['steps from 50 to 800 ms', steady(seed, { shape: 'sudden', slowMs: 800 })]),
  ...[1, 2].map((seed) => ['drifts between 50 and 250 ms', steady(seed, { shape: 'drifting', slowMs: 250 })]),
  ...[4, 72, 162].map((seed) => [`changes as in seed ${seed}`, latencyScenario(seed)]),
])('a dependency with no limit of capacity that %s has nothing refused', async (_, scenario) => {
  const { refused, longestWaitMs } = await unsaturated(scenario);
  expect(refused, replayOf(scenario)).toBe(0);
  expect(longestWaitMs, replayOf(scenario)).toBeLessThan(3 * scenario.fault.slowMs);
});
