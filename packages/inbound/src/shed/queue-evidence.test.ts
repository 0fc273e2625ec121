import fc from 'fast-check';
import { expect, test } from 'vitest';
import { QueueEvidence } from './queue-evidence.ts';

const concurrencies = fc.uniqueArray(fc.integer({ min: 1, max: 500 }), { minLength: 9, maxLength: 100 });
const amount = fc.integer({ min: 1, max: 5000 });

function showsQueue(all, sampleOf) {
  const evidence = new QueueEvidence();
  for (const concurrency of all) {
    const { route = 'one', ...sample } = sampleOf(concurrency);
    evidence.add(route, { concurrency, startedAt: concurrency, ...sample });
  }
  return evidence.showsQueue;
}

test('latency that grows with concurrency is a queue, in any order', () => {
  fc.assert(fc.property(concurrencies, amount, (all, each) => showsQueue(all, (met) => ({ latencyMs: each * met }))));
});

test.each([
  ['is level, however high', (latencyMs) => () => ({ latencyMs })],
  [
    'differs only between routes',
    (latencyMs) => (met) => ({ route: met > 250, latencyMs: met > 250 ? 2 * latencyMs : latencyMs }),
  ],
  ['is shortest for the last to come', (each) => (met) => ({ latencyMs: each * met, startedAt: -met })],
])('latency that %s is no queue', (_, samplesFor) => {
  fc.assert(fc.property(concurrencies, amount, (all, size) => !showsQueue(all, samplesFor(size))));
});

test('eight requests prove nothing', () => {
  expect(showsQueue([1, 2, 3, 4, 5, 6, 7, 8], (met) => ({ latencyMs: 50 * met }))).toBe(false);
});
