import { ServerResponse } from 'node:http';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exposeHeaders } from './cross-origin.ts';

const FIELD = 'Access-Control-Expose-Headers';
const list = fc.string({ unit: fc.constantFrom('ETag', 'RateLimit', '*', ',', ', ', ' ', '\t') });

test("the application's exposed headers are kept, and ours join them once, however its list was written", () => {
  fc.assert(
    fc.property(fc.oneof(list, fc.array(list)), (earlier) => {
      const res = new ServerResponse({}).setHeader(FIELD, earlier);
      exposeHeaders(res, 'Retry-After, RateLimit');
      exposeHeaders(res, 'Retry-After, RateLimit');

      const theirs = String(earlier)
        .split(/[, \t]/)
        .filter(Boolean);
      expect(res.getHeader(FIELD).split(', ')).toEqual([...new Set([...theirs, 'Retry-After', 'RateLimit'])]);
    }),
  );
});
