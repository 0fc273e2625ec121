import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plain, showJson } from './format.ts';

const CONTROLS = ['\x1b', '\x9b', '\x07', '\x7f', '\r', '\u202e', '\u2028'];
const hostile = fc.string({ unit: fc.constantFrom(...CONTROLS, ...'a\n"\\[😀') });

test('no text reaches the terminal as a control code, and JSON still parses to the same text', () => {
  fc.assert(
    fc.property(hostile, (text) => {
      const json = showJson({ [text]: text });
      expect(CONTROLS.filter((code) => (plain(text) + json).includes(code))).toEqual([]);
      expect(JSON.parse(json)).toEqual({ [text]: text });
    }),
  );
});
