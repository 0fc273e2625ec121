import { expect, test, vi } from 'vitest';
import { collect, dbPolicy, errorOf, fail, shippingClient } from '../support/dependencies.ts';

const times = (count, call) => Promise.all(Array.from({ length: count }, call));

test('retries that keep failing dry up after 100, even in one burst', async () => {
  const { db, resilience } = dbPolicy({ breaker: false, retry: { baseMs: 0 } });
  const denials = collect(resilience, 'retryDenied', ({ reason }) => reason);
  const work = vi.fn(fail);
  await times(500, () => errorOf(db.run(work)));
  expect(work).toHaveBeenCalledTimes(600);
  expect(new Set(denials)).toEqual(new Set(['budget']));
});

test('retries that help never dry up', async () => {
  const { db } = dbPolicy({ breaker: false, retry: { baseMs: 0 } });
  for (let call = 0; call < 500; call++) expect(await db.run(({ attempt }) => attempt > 1 || fail())).toBe(true);
});

test('successes earn an empty budget back, a retry for every ten', async () => {
  const { db } = dbPolicy({ breaker: false, retry: { baseMs: 0 } });
  await times(200, () => errorOf(db.run(fail)));
  await times(11, () => db.run(() => 1));
  const work = vi.fn(fail);
  await errorOf(db.run(work));
  expect(work).toHaveBeenCalledTimes(2);
});

test('without a budget every call gets all its attempts', async () => {
  const { db } = dbPolicy({ breaker: false, retry: { baseMs: 0, budget: false } });
  const work = vi.fn(fail);
  await times(200, () => errorOf(db.run(work)));
  expect(work).toHaveBeenCalledTimes(600);
});

test('a 4xx that keeps asking for another try drains the budget too', async () => {
  const { shipping, upstream } = await shippingClient();
  upstream.always({ status: 409, headers: { 'x-should-retry': 'true' } });
  for (let call = 0; call < 80; call++) await errorOf(shipping.get('/'));
  expect(upstream.count).toBe(180);
});
