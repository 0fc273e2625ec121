import { expect, it } from 'vitest';
import { UsualWait } from './usual-wait.ts';

/** Each spell is so many answers that took so long. */
function after(...spells) {
  const usual = new UsualWait();
  for (let at = 0; at < spells.length; at += 2)
    for (let turn = 0; turn < spells[at]; turn++) usual.noteAnswer(spells[at + 1]);
  return usual;
}

it.each([
  ['no answer yet', [], true],
  ['quick answers', [100, 20], true],
  ['a long poll that often answers at once', [10, 20, 1, 30_000], false],
  ['one slow answer among many', [1, 30_000, 100, 20], true],
  ['a hang of 25 s in the first minute, which ended in answers', [43, 20, 100, 25_000, 60, 20], true],
  ['answers that have been slow for hours', [300, 20, 100_000, 8000], true],
])('after %s, decides whether 6 s is a hang', (_name, spells, isHang) => {
  expect([after(...spells).isStuck(6000), after(...spells).isAbandoned(6000)]).toEqual([isHang, isHang]);
});

it('finds a hang in a long poll too', () => {
  expect(after(5, 30_000).isStuck(60_000)).toBe(true);
});

it('ignores a caller that leaves before an answer was due', () => {
  expect([after(50, 400).isAbandoned(500), after(50, 400).isAbandoned(1500)]).toEqual([false, true]);
});

it('calls nothing slow until it knows what is usual, and follows a gradual change', () => {
  expect([after(19, 5).isSlow(4000), after(20, 5).isSlow(4000)]).toEqual([false, true]);
  expect(after(200, 200, 200, 500, 200, 1200).isSlow(2000)).toBe(false);
});
