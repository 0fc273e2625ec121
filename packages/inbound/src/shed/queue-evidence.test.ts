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

test('a delay that grows with concurrency is a queue, in any order', () => {
  fc.assert(fc.property(concurrencies, amount, (all, each) => showsQueue(all, (met) => ({ delay: each * met }))));
});

test.each([
  ['is level, however high', (delay) => () => ({ delay })],
  ['differs only between routes', (delay) => (met) => ({ route: met > 250, delay: met > 250 ? 2 * delay : delay })],
  ['is shortest for the last to come', (each) => (met) => ({ delay: each * met, startedAt: -met })],
])('a delay that %s is no queue', (_, samplesFor) => {
  fc.assert(fc.property(concurrencies, amount, (all, size) => !showsQueue(all, samplesFor(size))));
});

test('eight requests prove nothing', () => {
  expect(showsQueue([1, 2, 3, 4, 5, 6, 7, 8], (met) => ({ delay: 50 * met }))).toBe(false);
});
