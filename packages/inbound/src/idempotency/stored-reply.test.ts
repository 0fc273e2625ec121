import { ServerResponse } from 'node:http';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { encodeReply, replayReply } from './stored-reply.ts';

const text = fc.string({ unit: fc.constantFrom(...'a\n\r"\\{}\0é\u2028') });
const bytes = fc.uint8Array().map((array) => Buffer.from(array));

test('a replay gives back the status, headers and bytes that were stored, whatever they hold', async () => {
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 200, max: 399 }), text, text, bytes, async (status, note, start, rest) => {
      const body = Buffer.concat([Buffer.from(start), rest]);
      const sent = {};
      const res = {
        setHeader: (name, value) => Object.assign(sent, { [name]: value }),
        end: (payload) => Object.assign(sent, { status: res.statusCode, body: payload }),
      };

      await replayReply({ acceptsEncodings: () => false }, res, encodeReply({ status, headers: { note }, body }));

      expect(sent).toEqual({ status, note, body, 'idempotent-replayed': 'true' });
    }),
  );
});

test('a problem that 0.1.0 stored with Retry-After is replayed as final, and says what to do', async () => {
  const stored =
    '{"version":1,"status":503,"headers":{"retry-after":"5","content-type":"application/problem+json"}}\n' +
    '{"type":"https://iana.org/assignments/http-problem-types#temporary-reduced-capacity","title":"Service Unavailable","status":503,"detail":"A service that this request needs is unavailable for now.","code":"CIRCUIT_OPEN"}';
  const res = new ServerResponse({ method: 'POST' });
  const end = vi.spyOn(res, 'end');

  await replayReply({ acceptsEncodings: () => false }, res, Buffer.from(stored));

  expect([res.getHeader('retry-after'), res.getHeader('x-should-retry')]).toEqual([undefined, 'false']);
  expect(JSON.parse(end.mock.calls[0][0]).detail).toMatch(/for now\. This answer is final/);
});
