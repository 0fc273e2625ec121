import fc from 'fast-check';
import { expect, test } from 'vitest';
import { till } from './till.ts';

const NAMES = ['Link', 'link', 'X-Note', 'X-NOTE', 'constructor', '0'];
const value = fc.oneof(fc.constantFrom('a', 'b, c', '"', 'link'), fc.nat(9));
const pairs = fc.array(
  fc.tuple(fc.constantFrom(...NAMES), fc.oneof(value, fc.array(value, { minLength: 1, maxLength: 2 }))),
);
const given = fc.oneof(
  pairs.map(Object.fromEntries),
  pairs.map((list) => list.flat()),
);

test('a replay has the headers that Node.js sent, however they were given to writeHead', async () => {
  let write;
  const service = await till((_req, res) => write(res));
  const headersOf = async (key) => {
    const reply = await service.pay({ key });
    await reply.arrayBuffer();
    return [reply.status, ...NAMES.map((name) => reply.headers.get(name))];
  };

  await fc.assert(
    fc.asyncProperty(given, fc.boolean(), fc.boolean(), async (headers, hasMessage, isSetBefore) => {
      write = (res) => {
        if (isSetBefore) res.setHeader('Link', 'earlier');
        res.writeHead(201, ...(hasMessage ? ['Made'] : []), headers).end();
      };
      const key = crypto.randomUUID();
      const first = await headersOf(key);
      expect(first[0]).toBe(201);
      expect(await headersOf(key)).toEqual(first);
    }),
  );
});
