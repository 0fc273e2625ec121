import { expect, test } from 'vitest';
import { LIMITS } from './lane-rules.ts';
import { RoundTrip } from './round-trip.ts';

function waitAfter(...calls) {
  const roundTrip = new RoundTrip();
  for (const [sentAt, answeredAt] of calls) roundTrip.record(sentAt, answeredAt);
  return LIMITS.replyWait(roundTrip.ms, 0).totalMs;
}

const steady = (ms, from = 0) => [0, 1, 2].map((call) => [from + call * ms, from + (call + 1) * ms]);

test.each([
  [1, 85],
  [20, 85],
  [150, 340],
  [3000, 500],
])('with round trips of %i ms, a limit waits %i ms', (roundTripMs, waitMs) => {
  expect(waitAfter(...steady(1), ...steady(roundTripMs, 10))).toBe(waitMs);
});

test('calls that piled up in one pause do not lengthen the wait', () => {
  expect(waitAfter(...steady(1), ...[10, 20, 30, 40].map((sentAt) => [sentAt, 5000]))).toBe(85);
});

test('one quick answer shortens it again', () => {
  expect(waitAfter(...steady(150), [500, 501])).toBe(85);
});
