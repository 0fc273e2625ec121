import express from 'express';
import { ConfigError } from 'muruna';
import { expect, test } from 'vitest';
import { limitedApp, send } from '../support/callers.ts';
import { instance } from '../support/harness.ts';

const store = () => ({ increment() {}, decrement() {}, resetKey() {} });

test.each([
  [{ limit: 'ten' }, /"api": limit must be a number.*"ten"/],
  [{ limit: Number.NaN }, /limit must be a number/],
  [{ limit: -1 }, /limit must be a number, 0 or more/],
  [{ limit: undefined }, /limit is missing\. Give the number/],
  [{ name: undefined }, /name must be a name/],
  [{ windowMs: 0 }, /windowMs must be a number of milliseconds/],
  [{ windowMs: '1m' }, /windowMs must be a number of milliseconds/],
  [{ windowMS: 1000 }, /windowMS is not a setting.*windowMs/],
  [{ algorithm: 'sliding' }, /algorithm must be one of "sliding-window"/],
  [{ burst: 10 }, /burst needs algorithm: 'token-bucket'/],
  [{ maxWaitMs: 10 }, /maxWaitMs needs algorithm: 'leaky-bucket'/],
  [{ keyGenerator: 'ip' }, /keyGenerator must be a function/],
  [{ store: { incr() {} } }, /store must be an express-rate-limit store/],
  [{ store: store(), cost: 2 }, /cost needs Muruna's own store/],
  [{ store: store(), onStoreFailure: 'local' }, /'local' needs Muruna's own store/],
])('rateLimit(%j) fails at start-up with the setting and the cure', (options, message) => {
  const make = () => instance().resilience.rateLimit({ name: 'api', limit: 1, ...options });
  expect(make).toThrow(ConfigError);
  expect(make).toThrow(message);
});

test('two limits may share neither a name nor a third-party store', () => {
  const { resilience } = instance();
  const shared = store();
  resilience.rateLimit({ name: 'api', limit: 1, store: shared });
  expect(() => resilience.rateLimit({ name: 'api', limit: 1 })).toThrow(/"api" is already in use/);
  expect(() => resilience.rateLimit({ name: 'login', limit: 1, store: shared })).toThrow(/already counts for "api"/);
});

test.each([
  [{ deadlineMs: -1 }, /deadlineMs must be a number of milliseconds/],
  [{ deadline: 100 }, /deadline is not a setting.*deadlineMs/],
])('middleware(%j) fails at start-up', (options, message) => {
  expect(() => instance().resilience.middleware(options)).toThrow(message);
});

test.each([
  ['limit', 'ten', 'string'],
  ['limit', undefined, 'undefined'],
  ['cost', -1, '-1'],
  ['cost', Number.NaN, 'NaN'],
  ['keyGenerator', { secret: 1 }, 'object'],
  ['retryAfter', 'soon', 'string'],
  ['ipv6Subnet', 200, '200'],
])('a %s function that returns %j fails the request, and never turns limiting off', async (option, value, shown) => {
  const { url, app, errors } = await limitedApp(express, { limit: 0, [option]: () => value });
  app.set('trust proxy', 1);
  expect((await send(url, { headers: { 'x-forwarded-for': '2001:db8::1' } })).status).toBe(500);
  expect(errors[0].message).toMatch(new RegExp(`the ${option} function must return .* but returned ${shown}\\.$`));
});
