import { InvalidArgumentError } from 'commander';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { collectAssignment, parseDuration, parseNumber, parseShare } from './arguments.ts';
import { parseTarget } from './dashboards/choices.ts';

const parts = ['1', '0', '.', '-', 'e', 'h', 'm', 's', ' ', '%', '=', '{', '}', '"', '__proto__', '9'.repeat(400)];
const hostile = fc.oneof(
  fc.array(fc.constantFrom(...parts), { maxLength: 6 }).map((some) => some.join('')),
  fc.string({ unit: 'binary' }),
);

function attempt(parse, text) {
  try {
    return parse(text);
  } catch (error) {
    expect(error).toBeInstanceOf(InvalidArgumentError);
    return undefined;
  }
}

test.each([
  ['90s', 90_000],
  ['1h30m', 5_400_000],
  ['1.5 hours', 5_400_000],
  ['15', undefined],
  ['1h30', undefined],
  ['-5m', undefined],
  ['0s', undefined],
  ['1mo', undefined],
])('the time %s is %s', (text, ms) => {
  expect(attempt(parseDuration, text)).toBe(ms);
});

test.each([parseDuration, parseNumber, parseShare, parseTarget])(
  '%o gives a finite number or a usage error',
  (parse) => {
    fc.assert(
      fc.property(hostile, (text) => {
        const number = attempt(parse, text) ?? 0;
        expect(Number.isFinite(number) && number >= 0).toBe(true);
      }),
      { numRuns: 1000 },
    );
  },
);

test('an assignment gives one key of its own, or a usage error', () => {
  fc.assert(
    fc.property(hostile, hostile, (path, value) => {
      const settings = attempt(collectAssignment, `${path}=${value}`);
      if (settings === undefined) return;
      expect(Object.keys(settings)).toHaveLength(1);
      expect(Object.getPrototypeOf(settings)).toBe(Object.prototype);
    }),
    { numRuns: 1000, examples: [['__proto__', '{"a":1}']] },
  );
});
