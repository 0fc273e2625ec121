import { InvalidArgumentError } from 'commander';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRunbookUrl } from './dashboards/choices.ts';
import { Failure } from './failure.ts';
import { baseUrl } from './service.ts';

const address = fc
  .tuple(
    fc.constantFrom('', '/', 'http://', 'https://ops/', 'file://', 'javascript:'),
    fc.string({ unit: fc.constantFrom(...'ab1/:@?#.%[]"\'\\{}$<` \n', 'console'), maxLength: 6 }),
  )
  .map((parts) => parts.join(''));

/** `check` sees what `parse` accepts. All else must be refused with a `Refusal`. */
function forAnyAddress(parse, Refusal, check) {
  const property = fc.property(address, (text) => {
    let result;
    try {
      result = parse(text);
    } catch (error) {
      expect(error).toBeInstanceOf(Refusal);
      return;
    }
    check(result);
  });
  fc.assert(property, { numRuns: 2000 });
}

test("a service's address is an HTTP folder with no credentials, query or fragment, or a usage error", () => {
  const parse = (url) => baseUrl({ optsWithGlobals: () => ({ url }) });
  forAnyAddress(parse, Failure, ({ href }) => expect(href).toMatch(/^https?:\/\/[^/@?#]+\/(?:[^?#]*\/)?$/));
});

test("the runbooks' address holds nothing that JSON, YAML or a template would act on, or is a usage error", () => {
  forAnyAddress(parseRunbookUrl, InvalidArgumentError, (url) =>
    expect(url).toMatch(/^(?:https?:\/\/|\/(?!\/))[^\s"'\\{}$<`#?]+$/),
  );
});
