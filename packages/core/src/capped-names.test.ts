import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CappedNames } from './capped-names.ts';

function names(max) {
  const clock = { ms: 0, now: () => clock.ms };
  return { clock, capped: new CappedNames(max, clock) };
}

test('a real name that comes in the middle of a long flood of made-up ones gets a place, and earlier ones keep theirs', () => {
  const { clock, capped } = names(20);
  capped.labelFor('early');
  let late = 'other';
  for (let i = 0; i < 60_000; i++) {
    clock.ms += 10;
    capped.labelFor(`made-up-${i}`);
    if (i > 48_000 && i % 100 === 0) late = capped.labelFor('late');
  }
  expect([capped.labelFor('early'), late]).toEqual(['early', 'late']);
});

test('repeating made-up names takes one place a minute at most', () => {
  const { clock, capped } = names(20);
  for (let i = 0; i < 20_000; i++) {
    clock.ms += 10;
    capped.labelFor(`made-up-${Math.floor(i / 10)}`);
  }
  const labels = new Set(Array.from({ length: 2000 }, (_, n) => capped.labelFor(`made-up-${n}`)));
  expect(labels.size - 1).toBe(10 + 3);
});

test('labels never pass the cap, and a name that had a place keeps it', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(12), fc.nat(40_000)), { minLength: 200, maxLength: 400 }), (uses) => {
      const { clock, capped } = names(6);
      const placed = new Set();
      for (const [n, afterMs] of uses) {
        clock.ms += afterMs;
        const label = capped.labelFor(`n${n}`);
        if (label === 'other') expect(placed.has(`n${n}`)).toBe(false);
        else placed.add(label);
      }
      expect(placed.size).toBeLessThanOrEqual(6);
    }),
  );
});

test.each(['a\nb', '\u001b[2J', 'x'.repeat(101), '"}', '\ud800'])('%j is no label', (name) => {
  expect(names(10).capped.labelFor(name)).toBe('other');
});
