import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { announcedQuota, retryAfterMs, shouldRetry } from './reply-headers.ts';

const NOW = Date.UTC(2030, 0, 6, 8, 49, 0);

const PIECES = [
  ...'-.,;= "?:(0',
  '9'.repeat(400),
  '1e9',
  'r=',
  't=',
  '"a"',
  'reset=',
  'Sun, ',
  '06 Jan ',
  '08:49:37',
  'GMT',
];
const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...PIECES) }));
const hostile = fc.oneof(text, fc.array(text, { minLength: 1 }), fc.constant(undefined));
const isWait = (ms) => ms >= 0 && ms <= Number.MAX_SAFE_INTEGER;

test.each([
  '37',
  ' 37 ',
  'Sun, 06 Jan 2030 08:49:37 GMT',
  'Sunday, 06-Jan-30 08:49:37 GMT',
  'Sun Jan  6 08:49:37 2030',
])('Retry-After "%s" is 37 s in any time zone', (value) => {
  vi.stubEnv('TZ', 'Asia/Tokyo');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(retryAfterMs({ 'retry-after': value }, NOW)).toBe(37_000);
});

test.each(['', '-1', '1e3', '0x10', 'soon', '2030-01-06', 'Sun, 99 Foo 2030 08:49:37 GMT'])(
  'Retry-After "%s" is ignored',
  (value) => expect(retryAfterMs({ 'retry-after': value }, NOW)).toBeUndefined(),
);

test.each([-3600, 3600])(
  "a time in a reply is measured from its Date, when the upstream's clock is off by %i s",
  (off) => {
    const at = (seconds) => new Date(NOW + (off + seconds) * 1000);
    const date = at(0).toUTCString();
    expect(retryAfterMs({ date, 'retry-after': at(5).toUTCString() }, NOW)).toBe(5000);
    const quota = { date, 'ratelimit-remaining': '0', 'ratelimit-reset': String(at(5).getTime() / 1000) };
    expect(announcedQuota(quota, NOW).forMs).toBe(5000);
  },
);

test('any HTTP date gives the time until then, and none that has passed gives less than 0', () => {
  fc.assert(
    fc.property(fc.integer({ min: -1e9, max: 1e9 }), (seconds) => {
      const value = new Date(NOW + seconds * 1000).toUTCString();
      expect(retryAfterMs({ 'retry-after': value }, NOW)).toBe(Math.max(0, seconds * 1000));
    }),
  );
});

test.each([
  [{ ratelimit: '"api";r=5;t=30' }],
  [{ ratelimit: '"api";a=5;w=30' }],
  [{ ratelimit: ['"day";r=900;t=8000', '"minute";r=5;t=30, "second";r=5;t=1'] }],
  [{ ratelimit: 'limit=100, remaining=5, reset=30' }],
  [{ 'ratelimit-remaining': '5', 'ratelimit-reset': '30' }],
  [{ 'ratelimit-remaining': '5', 'ratelimit-reset': String(NOW / 1000 + 30) }],
])('%j announces 5 calls for 30 s', (headers) => {
  expect(announcedQuota(headers, NOW)).toEqual({ remaining: 5, forMs: 30_000 });
});

test.each([
  [{}],
  [{ ratelimit: '"api";r=5' }],
  [{ ratelimit: '"api";r=-1;t=30' }],
  [{ ratelimit: '"api";r="0";t=30' }],
  [{ ratelimit: '"api;r=0;t=30' }],
  [{ 'ratelimit-remaining': '', 'ratelimit-reset': '30' }],
])('%j announces nothing', (headers) => expect(announcedQuota(headers, NOW)).toBeUndefined());

test('no header can throw, or give a wait that is negative, infinite or not a number', () => {
  const names = [
    'retry-after',
    'ratelimit',
    'ratelimit-remaining',
    'ratelimit-reset',
    'x-should-retry',
    'retry-after-ms',
    ...['', '-requests', '-tokens'].flatMap((kind) => [`x-ratelimit-remaining${kind}`, `x-ratelimit-reset${kind}`]),
  ];
  fc.assert(
    fc.property(fc.record(Object.fromEntries(names.map((name) => [name, hostile]))), (headers) => {
      const { remaining = 0, forMs = 0 } = announcedQuota(headers, NOW) ?? {};
      expect([retryAfterMs(headers, NOW) ?? 0, forMs].every(isWait) && remaining >= 0).toBe(true);
      expect([true, false, undefined]).toContain(shouldRetry(headers));
    }),
    { numRuns: 1000 },
  );
});
