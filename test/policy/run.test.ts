import { describe, expect, test, vi } from 'vitest';
import { collect, dbPolicy, errorOf, fail, hang, shippingClient } from '../support/dependencies.ts';

test('work is not retried unless retry is given, and its own error comes back untouched', async () => {
  const { db } = dbPolicy();
  const error = Object.freeze(new Error('down'));
  const work = vi.fn(() => {
    throw error;
  });
  expect(await errorOf(db.run(work))).toBe(error);
  expect(work).toHaveBeenCalledTimes(1);
});

test('a business error is not retried, trips nothing and gets no fallback', async () => {
  const isFailure = (error) => error.code !== 'DUPLICATE';
  const { db } = dbPolicy({ isFailure, retry: true, breaker: { consecutiveFailures: 1 } });
  const work = vi.fn(() => Promise.reject({ code: 'DUPLICATE' }));
  for (const _ of [1, 2]) expect(await errorOf(db.run(work, { fallback: 1 }))).toEqual({ code: 'DUPLICATE' });
  expect(work).toHaveBeenCalledTimes(2);
});

test('a timeout, and an error that isFailure itself trips over, are outages', async () => {
  const { db, clock } = dbPolicy({ isFailure: (error) => error.code === 'ECONNRESET' });
  const slow = db.run(hang, { fallback: 'slow' });
  await clock.advance(2000);
  expect(await slow).toBe('slow');
  expect(await db.run(() => Promise.reject(undefined), { fallback: 'odd' })).toBe('odd');
});

test('a listener that throws harms no call', async () => {
  const { db, resilience } = dbPolicy();
  for (const name of ['attempt', 'call']) resilience.on(name, () => JSON.parse('{'));
  expect(await db.run(() => 1)).toBe(1);
});

describe('a fallback', () => {
  test('runs once, after the last attempt, and is given its error', async () => {
    const { db } = dbPolicy({ retry: { baseMs: 0 } });
    const fallback = vi.fn(({ message }) => message);
    expect(await db.run(({ attempt }) => Promise.reject(new Error(`try ${attempt}`)), { fallback })).toBe('try 3');
    expect(fallback).toHaveBeenCalledTimes(1);
  });

  test.each([null, 0, false, ''])('may be %o', async (fallback) => {
    expect(await dbPolicy().db.run(fail, { fallback })).toBe(fallback);
  });

  test('that throws fails the call with its own error', async () => {
    const fallback = () => Promise.reject(new Error('no cache either'));
    expect((await errorOf(dbPolicy().db.run(fail, { fallback }))).message).toBe('no cache either');
  });

  test('that hangs is given up after timeoutMs', async () => {
    const { db, clock } = dbPolicy();
    const failure = errorOf(db.run(fail, { fallback: hang }));
    await clock.advance(2000);
    expect(await failure).toMatchObject({
      code: 'TIMEOUT',
      dependency: 'db',
      message: 'The fallback for db timed out after 2000 ms (timeoutMs)',
    });
  });
});

describe('work that calls a client', () => {
  async function nested(options) {
    const parts = await shippingClient(options);
    const outer = parts.resilience.policy({ name: 'quotes', retry: { baseMs: 0 } });
    const attempts = collect(parts.resilience, 'attempt');
    const outcomes = () => attempts.filter(({ dependency }) => dependency.name === 'quotes').map((one) => one.outcome);
    return { ...parts, outer, outcomes };
  }

  test('is not retried again once the client has retried', async () => {
    const { outer, shipping, upstream } = await nested();
    upstream.always(503);
    await errorOf(outer.run(() => shipping.get('/')));
    expect(upstream.count).toBe(3);
  });

  test('is not blamed for a 404, a 429 or an invalid call', async () => {
    const { outer, shipping, upstream, outcomes } = await nested();
    upstream.script(404, 429);
    for (const path of ['/', '/', '/..']) await errorOf(outer.run(() => shipping.get(path)));
    expect(outcomes()).toEqual(['success', 'neutral', 'neutral']);
  });

  test("keeps to the upstream's Retry-After", async () => {
    const { outer, shipping, upstream } = await nested({ retry: false });
    upstream.always({ status: 503, retryAfter: 3600 });
    await errorOf(outer.run(() => shipping.get('/')));
    expect(upstream.count).toBe(1);
  });
});
