import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeReply, replayReply } from './stored-reply.ts';

const text = fc.string({ unit: fc.constantFrom(...'a\n\r"\\{}\0é\u2028') });
const bytes = fc.uint8Array().map((array) => Buffer.from(array));

test('a replay gives back the status, headers and bytes that were stored, whatever they hold', async () => {
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 200, max: 599 }), text, text, bytes, async (status, note, start, rest) => {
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
