import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fingerprintOf, parseKey, recordKey } from './identity.ts';

const request = (originalUrl = '/pay', method = 'POST') => ({ originalUrl, method });
const fingerprint = (content) => fingerprintOf(request(), content);

const validKey = fc.string({ unit: 'grapheme-ascii', minLength: 1, maxLength: 255, size: 'medium' });
const awkward = fc.constantFrom(
  '"',
  '\\',
  ';',
  '=',
  ',',
  ':',
  '%',
  '%2F',
  '%ff',
  '/',
  '?',
  '\n',
  '\0',
  ' ',
  'a',
  'é',
  '\ud800',
  'k'.repeat(254),
);
const hostile = fc.oneof(fc.string({ unit: awkward }), fc.string({ unit: 'binary' }));
const name = fc.oneof(fc.constantFrom('__proto__', 'constructor', 'toJSON', '0', '10', ''), hostile);
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, 0, 1, '1', Infinity),
    hostile,
    fc.array(tie('json'), { maxLength: 3 }),
    fc.dictionary(name, tie('json'), { maxKeys: 3, noNullPrototype: true }),
  ),
}));

function reversed(value) {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(reversed);
  return Object.fromEntries(
    Object.entries(value)
      .map(([key, inner]) => [key, reversed(inner)])
      .reverse(),
  );
}

test('any header gives 1 to 255 printable characters or nothing, and never throws', () => {
  fc.assert(
    fc.property(fc.constantFrom('', '"'), hostile, fc.constantFrom('', '"'), (...parts) => {
      expect(parseKey(parts.join('')) ?? 'refused').toMatch(/^[ -~]{1,255}$/);
    }),
    { numRuns: 1000 },
  );
});

test('a key is itself whether quoted or bare', () => {
  fc.assert(
    fc.property(validKey, (key) => {
      expect(parseKey(JSON.stringify(key))).toBe(key);
      if (!key.startsWith('"')) expect(parseKey(key)).toBe(key);
    }),
  );
});

test('no text moves between the caller, the path and the key to reach the record of another', () => {
  fc.assert(
    fc.property(hostile, hostile, hostile, (caller, moved, key) => {
      fc.pre(moved !== '');
      const keys = [
        recordKey(caller + moved, request(), key),
        recordKey(caller, request(), moved + key),
        recordKey(caller, request(`/pay${moved}`), key),
      ];
      expect(new Set(keys).size).toBe(3);
    }),
  );
});

test('a fingerprint ignores the order of keys, and changes with any value', () => {
  fc.assert(
    fc.property(
      json,
      name,
      fc.constantFrom([null, Infinity], [1, '1'], [[], {}], ['\ud800', '\ud801']),
      (body, key, [a, b]) => {
        expect(fingerprint(reversed(body))).toBe(fingerprint(body));
        expect(fingerprint([body, { [key]: a }])).not.toBe(fingerprint([body, { [key]: b }]));
      },
    ),
  );
});

test.each([
  ['Map', (text) => new Map([['file', text]])],
  ['Set', (text) => new Set([text])],
  ['URLSearchParams', (text) => new URLSearchParams({ text })],
  ['ArrayBuffer', (text) => new TextEncoder().encode(text).buffer],
  ['Buffer', (text) => Buffer.from(text)],
  ['BigInt', BigInt],
  ['Date', (text) => new Date(Number(text))],
])("a fingerprint sees what is in an application's %s", (_, make) => {
  for (const wrap of [make, (text) => ({ inner: make(text) })]) {
    expect(fingerprint(wrap('1'))).toBe(fingerprint(wrap('1')));
    expect(fingerprint(wrap('1'))).not.toBe(fingerprint(wrap('2')));
  }
});
