import { expect, test } from 'vitest';
import { KnownKeys } from './known-keys.ts';

test('a flood of new keys makes it forget only those that have gone quiet', () => {
  const keys = new KnownKeys();
  for (const key of ['regular', 'gone']) keys.isKnown(key, 0);
  for (let count = 0; count < 20_000; count++) keys.isKnown(count % 1000 === 0 ? 'regular' : `made-up-${count}`, 500);
  for (let count = 0; count < 100; count++) keys.isKnown(`more-${count}`, 500);

  expect(['regular', 'gone', 'more-1'].map((key) => keys.isKnown(key, 1000))).toEqual([true, false, false]);
});
