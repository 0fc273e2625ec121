import { isIP } from 'node:net';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addressKey, nearestPublic, parseAddress } from './client-address.ts';

const keyOf = (text) => addressKey(parseAddress(text), 56);
const port = fc.nat(65_535);
const groups = (count) => fc.array(fc.nat(0xffff), { minLength: count, maxLength: count });
const hex = (numbers) => numbers.map((number) => number.toString(16)).join(':');
const pieces = fc.constantFrom(
  '[',
  ']',
  ':',
  '::',
  '%',
  '.',
  ',',
  ' ',
  '/',
  '1',
  'ffff',
  '::ffff:',
  '1.2.3.4',
  '::1',
  'eth0',
  '\n',
);
const hostile = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: pieces }), fc.ipV4Extended(), fc.ipV6());

test('any text gives either nothing or an address that has a key', () => {
  fc.assert(
    fc.property(hostile, (text) => {
      const address = parseAddress(text);
      if (address === undefined) return;
      expect(isIP(address)).not.toBe(0);
      expect(addressKey(address, 56)).toMatch(/^[\d.]+$|^[\da-f:]+\/56$/);
    }),
    { numRuns: 3000 },
  );
});

test('every spelling of an IPv4 address has that address as its key', () => {
  fc.assert(
    fc.property(fc.ipV4(), port, (address, port) => {
      const [a, b, c, d] = address.split('.').map(Number);
      const mapped = [`::ffff:${address}`, `::FFFF:${hex([a * 256 + b, c * 256 + d])}`, `0:0:0:0:0:ffff:${address}`];
      const spellings = [
        address,
        `${address}:${port}`,
        `${mapped[0]}:${port}`,
        ...mapped,
        ...mapped.map((one) => `[${one}]:${port}`),
      ];
      expect(new Set(spellings.map(keyOf))).toEqual(new Set([address]));
    }),
    { examples: [['1.2.3.4', 80]] },
  );
});

test('IPv6 addresses share a key exactly when they share a /56', () => {
  const address = fc.tuple(fc.nat(0x2ff), groups(4));
  fc.assert(
    fc.property(address, address, port, ([oneNet, oneHost], [otherNet, otherHost], port) => {
      const one = hex([0x2001, 0xdb8, 1, oneNet, ...oneHost]);
      const other = hex([0x2001, 0xdb8, 1, otherNet, ...otherHost]);
      for (const spelling of [
        other,
        other.toUpperCase(),
        `[${other}]`,
        `[${other}]:${port}`,
        `${other}:${port}`,
        `${other}%eth0`,
      ]) {
        expect(keyOf(one) === keyOf(spelling)).toBe(oneNet >> 8 === otherNet >> 8);
      }
    }),
  );
});

test('nothing that a public caller writes in X-Forwarded-For changes its address', () => {
  const proxies = fc.array(
    fc.constantFrom('10.1.2.3', '192.168.0.1:8080', '[fd00::1]', '::ffff:172.16.0.1', '::ffff:a00:1'),
  );
  fc.assert(
    fc.property(fc.array(hostile, { maxLength: 50, size: 'max' }), proxies, (claims, proxies) => {
      expect(nearestPublic('10.0.0.1', [...claims, '203.0.113.7', ...proxies].join(', '))).toBe('203.0.113.7');
      expect(nearestPublic('203.0.113.7', claims.join(','))).toBe('203.0.113.7');
    }),
  );
});

test('a claim beyond an entry that is no address is not believed', () => {
  expect(nearestPublic('10.0.0.1', '203.0.113.7, unknown, 10.0.0.2')).toBe('10.0.0.2');
});
