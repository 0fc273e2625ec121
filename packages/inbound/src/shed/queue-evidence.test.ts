import fc from 'fast-check';
import { expect, test } from 'vitest';
import { QueueEvidence } from './queue-evidence.ts';

const SEEDED = { seed: 1, numRuns: 200 };
const concurrencies = fc.uniqueArray(fc.integer({ min: 1, max: 500 }), { minLength: 6, maxLength: 100 });
const milliseconds = fc.integer({ min: 1, max: 5000 });

function showsQueue(samples) {
  const evidence = new QueueEvidence(0);
  for (const [index, { latencyMs, concurrency }] of samples.entries()) evidence.add(latencyMs, concurrency, index);
  return evidence.showsQueue;
}

test('latency in proportion to concurrency is a queue, in any order', () => {
  fc.assert(
    fc.property(concurrencies, milliseconds, (all, eachMs) =>
      showsQueue(all.map((concurrency) => ({ concurrency, latencyMs: eachMs * concurrency }))),
    ),
    SEEDED,
  );
});

test('latency that barely follows concurrency is no queue, however high', () => {
  fc.assert(
    fc.property(
      concurrencies,
      milliseconds,
      (all, ms) => !showsQueue(all.map((concurrency) => ({ concurrency, latencyMs: ms * (1 + concurrency / 1000) }))),
    ),
    SEEDED,
  );
});

test('four requests, or any number at one concurrency, prove nothing', () => {
  expect(showsQueue([1, 2, 3, 4].map((concurrency) => ({ concurrency, latencyMs: 50 * concurrency })))).toBe(false);
  expect(showsQueue([1, 2, 3, 4, 5, 6, 7].map((step) => ({ concurrency: 5, latencyMs: 50 * step })))).toBe(false);
});
