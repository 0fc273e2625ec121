import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isHttpUrl, isRedisUrl } from './urls.ts';

const password = fc.string({ unit: fc.constantFrom(...'a1/?#@:%=&\\ é', '%25'), minLength: 1, maxLength: 6 });

test.each([
  ['redis', isRedisUrl],
  ['http', isHttpUrl],
])('a %s URL may hold any encoded password, and none that would fail to decode later', (scheme, isAccepted) => {
  fc.assert(
    fc.property(password, (text) => {
      expect(isAccepted(`${scheme}://app:${encodeURIComponent(text)}@db:6379/0`)).toBe(true);
      const bare = `${scheme}://app:${text}@db:6379/0`;
      if (isAccepted(bare)) expect(() => decodeURIComponent(new URL(bare).password)).not.toThrow();
    }),
    { numRuns: 1000 },
  );
});

test('a Redis URL is refused when a bare password would make it name another host', () => {
  fc.assert(
    fc.property(password, (text) => {
      // With both, the URL is also a valid one that has an option in its query.
      fc.pre(!/\?.*=/.test(text));
      const url = `redis://app:${text}@db:6379/0`;
      if (isRedisUrl(url)) expect(new URL(url).host).toBe('db:6379');
    }),
    { numRuns: 3000 },
  );
});
