import { expect, test } from 'vitest';
import { Writes } from './writes.ts';

test('work that keeps starting its own successor still counts in its request and in the work around it', () => {
  const request = new Writes();
  let around = request;
  for (let turn = 0; turn < 100_000; turn++) around = new Writes(around);
  const latest = new Writes(around);
  latest.count({ to: 'bank', isRepeatable: false, isWatched: false });
  expect([request.mayHaveApplied, around.unrepeatable?.to, latest.wouldRepeat]).toEqual([true, 'bank', false]);
});
