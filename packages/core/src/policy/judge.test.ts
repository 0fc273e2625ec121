import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judge } from './judge.ts';

const OUTAGE = { cause: 'outage', retry: 'yes' };

test.each([
  ['silence for the whole time', 2000, 2000, 'failure'],
  ['silence for nine tenths of it', 1800, 1800, 'failure'],
  ['silence for a shortened time', 300, 300, 'neutral'],
  ['an error as a shortened time runs out', 300, 299, 'neutral'],
  ['an error early in a shortened time', 300, 10, 'failure'],
])('%s is judged by the time that the attempt had', (_, allowedMs, usedMs, outcome) => {
  expect(judge(OUTAGE, { fullMs: 2000, allowedMs, usedMs, hasUnrepeatableWrite: false }).outcome).toBe(outcome);
});

test('only an outage is ever a failure, and nothing is retried after an unrepeatable write', () => {
  const diagnosis = fc.record({
    cause: fc.constantFrom('answer', 'outage', 'no-outage', 'caller'),
    retry: fc.constantFrom('yes', 'no', 'forbidden'),
  });
  const time = fc.nat(3000);
  const facts = fc.record({ fullMs: time, allowedMs: time, usedMs: time, hasUnrepeatableWrite: fc.boolean() });
  fc.assert(
    fc.property(diagnosis, facts, (given, known) => {
      const { outcome, retry } = judge(given, known);
      expect(outcome !== 'failure' || given.cause === 'outage').toBe(true);
      expect(retry === 'yes').toBe(given.retry === 'yes' && !known.hasUnrepeatableWrite);
    }),
  );
});
