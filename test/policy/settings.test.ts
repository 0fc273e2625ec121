import { ConfigError } from 'muruna';
import { expect, test } from 'vitest';
import { dbPolicy, errorOf } from '../support/dependencies.ts';

test.each([
  [{ name: undefined }, /name must be .* missing/],
  [{ timeoutMs: -1 }, /timeoutMs must be a number of milliseconds.* -1/],
  [{ timeoutMs: '2s' }, /timeoutMs must be/],
  [{ timeoutMs: Infinity }, /timeoutMs must be/],
  [{ deadlineMs: Number.NaN }, /deadlineMs must be/],
  [{ timeout: 100 }, /timeout is not a setting.*timeoutMs/],
  [{ retry: 3 }, /retry must be false, or an object with attempts/],
  [{ retry: { attempts: 0 } }, /retry\.attempts must be/],
  [{ retry: { jitter: true } }, /retry\.jitter must be one of "full"/],
  [{ breaker: { failureRatio: 50 } }, /such as 0\.5 for 50%/],
  [{ breaker: { failures: 5, consecutiveFailures: 5 } }, /both consecutiveFailures and failures/],
  [{ breaker: { windowMs: 1000, windowCalls: 10 } }, /both windowCalls and windowMs/],
  [{ breaker: { consecutiveFailures: 5, windowMs: 1000 } }, /windowMs has no meaning/],
  [{ breaker: { failures: 11, windowCalls: 10 } }, /could never open/],
  [{ breaker: { minCalls: 11, windowCalls: 10 } }, /could never open/],
  [{ bulkhead: { concurrency: 0 } }, /bulkhead\.concurrency must be/],
  [{ pace: { limit: 5 } }, /pace needs both limit and windowMs/],
  [{ isFailure: true }, /isFailure must be a function/],
  [{ staleIfErrorMs: 1000 }, /staleIfErrorMs is not a setting/],
])('policy(%o) fails at start-up and names the setting', (options, message) => {
  expect(() => dbPolicy(options)).toThrow(ConfigError);
  expect(() => dbPolicy(options)).toThrow(message);
});

test('a name is used once for each kind', () => {
  const { resilience } = dbPolicy();
  expect(() => resilience.policy({ name: 'db' })).toThrow(/"db" is already in use/);
  expect(resilience.client({ name: 'db', baseUrl: 'http://127.0.0.1' })).toHaveProperty('get');
});

test.each([
  [[Promise.resolve()], /takes a function/],
  [[() => 1, null], /object of options/],
  [[() => 1, { timeoutMs: 1 }], /no option "timeoutMs"/],
  [[() => 1, { signal: new AbortController() }], /must be an AbortSignal/],
  [[() => 1, { access: 'delete' }], /"read" or "write"/],
])('a wrong run() rejects with the cause (%#)', async (args, message) => {
  expect((await errorOf(dbPolicy().db.run(...args))).message).toMatch(message);
});
