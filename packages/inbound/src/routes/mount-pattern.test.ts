import express from 'express';
import { expect, test } from 'vitest';
import { matchOf, patternOf } from './mount-pattern.ts';

/** Express 5.0 to 5.2 match in the same way as later versions, but do not give the pattern. */
function patternsOf(mount, paths) {
  const layer = express().use(mount, express.Router()).router.stack.at(-1);
  return paths.map((path) => patternOf(layer, { ...matchOf(layer, path), pattern: undefined }));
}

test.each([
  [/^\/t\d+/, ['/t1', '/t98'], '/*'],
  [/^\/users\/[^/]+/, ['/users/ada@example.com', '/users/e', `/users/${'x'.repeat(500)}`], '/users/*'],
  [/^\/[A-Z]+-shop\/([a-z]+)/, ['/ADA-shop/x', '/BOB-shop/y'], '/*/:0'],
  [/^\/keys\/[0-9a-f]{4}/, ['/keys/abcd', '/keys/0000'], '/keys/*'],
  ['/v9/feed/:shop', ['/v9/feed/1', '/V9/FEED/2'], '/v9/feed/:shop'],
  [['/v1', '/v2', '/v9'], ['/v1'], '/v1'],
])(
  "without Express's own pattern, the mount %s keeps its fixed text and none of a caller's",
  (mount, paths, pattern) => {
    expect(patternsOf(mount, paths)).toEqual(paths.map(() => pattern));
  },
);
