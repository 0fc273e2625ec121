import { keyDigest } from '@muruna/core';
import { expect, test } from 'vitest';
import { addressDigest } from './address-digests.ts';

test('an address keeps its own digest among others with the same slot or checksum', () => {
  const addresses = ['Aa', 'BB', ...Array.from({ length: 3000 }, (_, index) => `10.0.${index >> 8}.${index & 255}`)];
  const asked = addresses.flatMap((address) => [address, address, address]);
  expect(asked.map(addressDigest)).toEqual(asked.map((address) => keyDigest(`a${address}`)));
});
