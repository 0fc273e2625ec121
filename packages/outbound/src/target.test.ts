import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InvalidRequestError } from './invalid-request.ts';
import { Target } from './target.ts';

const ORIGIN = 'https://shipping.test';
const target = new Target('shipping', new URL(`${ORIGIN}/v1/`));

test.each([
  ['', '/v1'],
  ['/', '/v1/'],
  ['rates', '/v1/rates'],
  ['?a=1', '/v1?a=1'],
  ['/a b/é#part', '/v1/a%20b/%C3%A9'],
  ['/.well-known/a..b?up=../x', '/v1/.well-known/a..b?up=../x'],
  ['/.\t./a ', '/v1/.%09./a%20'],
  ['/messages:send', '/v1/messages:send'],
  ['//other.test', '/v1//other.test'],
  [`${ORIGIN}/v2/next?page=2`, '/v2/next?page=2'],
])('%j is sent as %s', (path, sent) => expect(target.resolve(path)).toBe(sent));

test.each(['..', '/a/./b', '/a/%2E%2e', '/a\\..\\b', '/a/..?b', 'http://shipping.test/', `${ORIGIN}@other.test/`])(
  '%j is refused',
  (path) => expect(() => target.resolve(path)).toThrow(InvalidRequestError),
);

test("any path is refused, or stays under baseUrl's path in a form that no parser would change", () => {
  const pieces = [...'/\\.?#@:% \t\n\0aé', '..', '%2e', '%2E', '\ud800', '\u2028', '。', 'other.test'];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces) }), (path) => {
      let sent = '';
      try {
        sent = target.resolve(path);
      } catch (error) {
        return void expect(error).toBeInstanceOf(InvalidRequestError);
      }
      expect(sent).toMatch(/^\/v1(?:[/?][!-~]*)?$/);
      expect(new URL(ORIGIN + sent).href).toBe(ORIGIN + sent);
    }),
    { numRuns: 3000 },
  );
});

test('an encoded ID stays one segment, and a query comes back as it was given', () => {
  const text = fc.string({ unit: 'grapheme' });
  const id = text.filter((value) => !/^\.{0,2}$/.test(value));
  fc.assert(
    fc.property(id, text, fc.array(text), (id, name, values) => {
      const url = new URL(ORIGIN + target.resolve(`/users/${encodeURIComponent(id)}/orders`, { [name]: values }));
      expect(url.pathname.split('/').map(decodeURIComponent)).toEqual(['', 'v1', 'users', id, 'orders']);
      expect([...url.searchParams]).toEqual(values.map((value) => [name, value]));
    }),
  );
});
