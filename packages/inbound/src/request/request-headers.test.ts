import { validateHeaderValue } from 'node:http';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { callerWaitsMs, incomingId } from './request-headers.ts';

const pieces = fc.constantFrom(
  'a',
  '1',
  '0',
  '-',
  '.',
  'e',
  'x',
  '\n',
  '\r',
  ' ',
  '"',
  '\\',
  '<',
  ',',
  '٣',
  '9'.repeat(70),
);
const hostile = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string({ unit: pieces, maxLength: 4 }),
  fc.array(fc.string()),
);

test('an accepted ID is short, unchanged, and needs no escaping in a header, JSON or HTML', () => {
  fc.assert(
    fc.property(hostile, fc.constantFrom('x-id', 'x-request-id'), (value, header) => {
      const id = incomingId({ [header]: value }, 'x-id');
      if (id === undefined) return;
      expect(id).toBe(value);
      expect(id).toMatch(/^[^\s"'\\<>&,]{1,128}$/);
      validateHeaderValue('x-id', id);
    }),
    { numRuns: 2000 },
  );
});

test('UUIDs, ULIDs and base64 IDs are accepted', () => {
  fc.assert(
    fc.property(fc.oneof(fc.uuid(), fc.ulid(), fc.base64String({ minLength: 4, maxLength: 128 })), (id) => {
      expect(incomingId({ 'x-id': id }, 'x-id')).toBe(id);
    }),
  );
});

test("any text gives a caller's wait that is whole milliseconds, or none", () => {
  fc.assert(
    fc.property(hostile, hostile, (ours, envoys) => {
      const waitMs = callerWaitsMs({ 'x-request-timeout-ms': ours, 'x-envoy-expected-rq-timeout-ms': envoys });
      expect(waitMs === Infinity || (Number.isSafeInteger(waitMs) && waitMs >= 0)).toBe(true);
    }),
    { numRuns: 2000 },
  );
});

test('the shorter of two waits holds', () => {
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1 }), (ours, envoys) => {
      const headers = { 'x-request-timeout-ms': `${ours}`, 'x-envoy-expected-rq-timeout-ms': `${envoys}` };
      expect(callerWaitsMs(headers)).toBe(Math.min(ours, envoys));
    }),
  );
});
