import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pathOf } from './route-template.ts';

const textOf = (characters) => fc.string({ unit: fc.constantFrom(...characters) });

test("a target's path comes without its credentials, query or fragment", () => {
  const origin = fc.oneof(
    fc.constant(''),
    fc.tuple(fc.mixedCase(fc.constantFrom('http', 'https')), textOf('a:@%')).map(([s, user]) => `${s}://${user}@shop`),
  );
  const tail = fc.oneof(
    fc.constant(''),
    fc.tuple(fc.constantFrom('?', '#'), textOf('a/?#:@\n')).map((parts) => parts.join('')),
  );
  fc.assert(
    fc.property(origin, textOf('a/:@%.'), tail, (before, path, after) => {
      expect(pathOf({ originalUrl: `${before}/${path}${after}` })).toBe(`/${path}`);
    }),
    { numRuns: 1000 },
  );
});
