import { expect, test } from 'vitest';
import { compare, generate, play } from './scenarios.ts';

test('a scenario is plain data, and gives the same results when it is replayed', async () => {
  const scenario = { ...generate(1, { width: 'endpoint' }), perSecond: 10 };
  const results = await play(scenario);
  expect(new Set(results.map(({ outcome }) => outcome))).toEqual(new Set(['served', 'failed']));
  expect(await play(JSON.parse(JSON.stringify(scenario)))).toEqual(results);
});

test('a steady service loses nothing to the shed', async () => {
  const scenario = { ...generate(1, { width: 'latency', slowMs: 50 }), latencyMs: 50, perSecond: 10 };
  const results = await compare(scenario, { shed: true });
  expect(new Set(results.map(({ outcome }) => outcome))).toEqual(new Set(['served']));
});
