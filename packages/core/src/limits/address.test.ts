import { BlockList } from 'node:net';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bitsOf } from './address.ts';
import { handleOf, mistakeInClient } from './handle.ts';

test.each([
  ['203.0.113.7', ['203.0.113.7/32', ' 203.0.113.7:443', '::FFFF:203.0.113.7', '[::ffff:cb00:7107]:80']],
  ['203.0.113.0/24', ['203.0.113.99/24', '::ffff:203.0.113.0/120']],
  ['2001:db8::1', ['2001:DB8:0:0:0:0:0:1', '[2001:db8::1]:443', '2001:db8::1/128', '2001:db8::1%eth0']],
  ['2001:db8:0:100::/56', ['2001:0db8:0:01ff::9/56']],
  ['::/0', ['2001:db8::/0']],
])('%s is the handle of %j', (handle, spellings) => {
  for (const spelling of [handle, ...spellings]) expect(handleOf(spelling)).toBe(handle);
});

test('a subnet holds the addresses that Node.js says it does, and its handle means the same', () => {
  const pairs = fc.oneof(
    fc.tuple(fc.constant('ipv4'), fc.ipV4(), fc.ipV4(), fc.nat(32)),
    fc.tuple(fc.constant('ipv6'), fc.ipV6(), fc.ipV6(), fc.nat(128)),
  );
  fc.assert(
    fc.property(pairs, ([family, network, other, prefix]) => {
      const bits = bitsOf(`${network}/${prefix}`);
      const list = new BlockList();
      list.addSubnet(network, prefix, family);
      expect(bitsOf(handleOf(`${network}/${prefix}`))).toBe(bits);
      for (const address of [network, other].filter((one) => bitsOf(one)[0] === family[3]))
        expect(bitsOf(address).startsWith(bits)).toBe(list.check(address, family));
    }),
    { numRuns: 1000 },
  );
});

test('any text has a handle, which is its own handle', () => {
  const soup = fc.string({ unit: fc.constantFrom(...'01f:./[]% \n', '::', 'ffff', '1.2.3.4'), maxLength: 9 });
  fc.assert(
    fc.property(soup, (text) => void expect(handleOf(handleOf(text))).toBe(handleOf(text))),
    { numRuns: 5000 },
  );
});

test('a mistyped address is told from a key', () => {
  const typos = [
    '203.0.113.0/33',
    '203.0.113/24',
    '203.0.113.*',
    '203.0.113.1-203.0.113.9',
    '203.0.113.256',
    '::1/129',
  ];
  for (const text of [...typos, '“acme”', '203.0.113.7\u200b']) expect(mistakeInClient(text), text).toBeDefined();
  for (const text of [
    '203.0.113.0/24',
    'acme',
    '1.2.3',
    'o’brien',
    '555-0100',
    '203.0.113.7:/login',
    'aa:bb:cc:dd:ee:ff',
  ])
    expect(mistakeInClient(text), text).toBeUndefined();
});
