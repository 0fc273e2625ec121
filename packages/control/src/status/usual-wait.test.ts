import { expect, it } from 'vitest';
import { UsualWait } from './usual-wait.ts';

/** Each spell is one answer a second, for so many seconds, that took so long. */
function after(...spells) {
  const usual = new UsualWait();
  let now = 0;
  for (const [seconds, waitedMs] of spells)
    for (let turn = 0; turn < seconds; turn++) usual.noteAnswer(1000 * now++, waitedMs);
  return usual;
}

it.each([
  ['no answer yet', [], true],
  ['quick answers', [[100, 20]], true],
  [
    'a long poll that often answers at once',
    [
      [10, 20],
      [1, 30_000],
    ],
    false,
  ],
  [
    'one slow answer among many',
    [
      [1, 30_000],
      [100, 20],
    ],
    true,
  ],
  [
    'an earlier hang that ended in answers',
    [
      [300, 20],
      [60, 30_000],
    ],
    true,
  ],
  [
    'answers that have been slow for minutes',
    [
      [300, 20],
      [200, 30_000],
    ],
    false,
  ],
])('after %s, decides whether 6 s is a hang', (_name, spells, isHang) => {
  expect([after(...spells).isStuck(6000), after(...spells).isAbandoned(6000)]).toEqual([isHang, isHang]);
});

it('finds a hang in a long poll too', () => {
  expect(after([5, 30_000]).isStuck(60_000)).toBe(true);
});

it('ignores a caller that leaves before an answer was due', () => {
  expect([after([50, 400]).isAbandoned(500), after([50, 400]).isAbandoned(1500)]).toEqual([false, true]);
});
