import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InvalidReplyError, parseData, parseErrorData } from './reply-body.ts';

const parse = (type, text) => parseData('shipping', Buffer.from(text), { 'content-type': type });

test.each([
  ['APPLICATION/JSON ; charset="utf-8"', 1],
  ['application/vnd.api+json;v=2', 1],
  [['application/json', 'text/plain'], 1],
  ['text/plain; was=application/json', '1'],
  ['application/atom+xml', '1'],
  ['application/json-seq', Buffer.from('1')],
  ['application/x-ndjson', Buffer.from('1')],
])('the body 1 of type %j is read as %o', (type, data) => expect(parse(type, '1')).toEqual(data));

test('any JSON comes back as it was written', () => {
  fc.assert(
    fc.property(fc.json({ stringUnit: 'grapheme' }), (json) => {
      expect(JSON.stringify(parse('application/json', json))).toBe(JSON.stringify(JSON.parse(json)));
    }),
  );
});

test('any type and body give a value or an InvalidReplyError, and an error page always gives a value', () => {
  const pieces = [
    ...';/+" ,',
    'text/',
    'json',
    ';charset=',
    'utf-16le',
    'replacement',
    'gzip',
    '__proto__',
    'constructor',
  ];
  const header = fc.oneof(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 5 }), fc.string({ unit: 'binary' }));
  fc.assert(
    fc.property(fc.oneof(header, fc.array(header)), fc.uint8Array({ minLength: 1 }), (value, body) => {
      const [bytes, headers] = [Buffer.from(body), { 'content-type': value }];
      expect(parseErrorData('shipping', bytes, headers)).toBeDefined();
      try {
        parseData('shipping', bytes, headers);
      } catch (error) {
        expect(error).toBeInstanceOf(InvalidReplyError);
      }
    }),
    { numRuns: 1000 },
  );
});
