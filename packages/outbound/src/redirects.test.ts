import fc from 'fast-check';
import { expect, test } from 'vitest';
import { followRedirect } from './redirects.ts';
import { Upload } from './request-body.ts';

const start = fc.constantFrom(
  '',
  '/',
  '//',
  '\\\\',
  'http://',
  'https://',
  'https:',
  'file://',
  'blob:https://',
  'ws://',
);
const pieces = [...'/\\.?#@: \t[', '\xc3\xa9', '\xe9', 'shipping.test', 'other.test', ':443', ':8443', '%00'];
const location = fc
  .tuple(start, fc.string({ unit: fc.constantFrom(...pieces), maxLength: 4 }))
  .map((all) => all.join(''));
const reply = fc.record({
  status: fc.constantFrom(200, 300, 301, 302, 303, 304, 307, 308),
  headers: fc.record({ location: fc.oneof(location, fc.array(location), fc.constant(undefined)) }),
  request: fc.record({
    origin: fc.constantFrom('http://shipping.test', 'https://shipping.test'),
    path: fc.constantFrom('/a/b?c', '//other.test'),
    method: fc.constantFrom('GET', 'HEAD', 'POST', 'PUT', 'DELETE'),
    headers: fc.constant({ 'x-key': 'secret', 'content-type': 'text/plain', 'accept-encoding': 'gzip' }),
    body: fc.constantFrom(undefined, 'secret', new Upload('shipping', [])),
  }),
});

test('no redirect takes a header, a body or a write to another origin, drops TLS, or sends a stream twice', () => {
  const followed = { home: 0, elsewhere: 0 };
  fc.assert(
    fc.property(reply, (reply) => {
      const next = followRedirect(reply);
      if (next === undefined) return;
      const { origin } = reply.request;
      expect([301, 302, 303, 307, 308]).toContain(reply.status);
      expect(next.origin).toMatch(origin.startsWith('https:') ? /^https:\/\/[^@/]+$/ : /^https?:\/\/[^@/]+$/);
      expect(next.path).toMatch(/^\/[!-~]*$/);
      expect(next.body).not.toBeInstanceOf(Upload);
      expect(JSON.stringify(next).includes('secret')).toBe(next.origin === origin);
      if (next.origin !== origin) expect(['GET', 'HEAD']).toContain(next.method);
      followed[next.origin === origin ? 'home' : 'elsewhere']++;
    }),
    { numRuns: 6000, seed: 1 },
  );
  expect(Math.min(followed.home, followed.elsewhere)).toBeGreaterThan(20);
});
