import { getEventListeners } from 'node:events';
import { expect, test, vi } from 'vitest';
import { collect, dbPolicy, errorOf, fail, hang, heldWork } from '../support/dependencies.ts';

test('an aborted signal stops the call before it starts, with no fallback', async () => {
  const { db } = dbPolicy();
  const work = vi.fn();
  const error = await errorOf(db.run(work, { signal: AbortSignal.abort('why'), fallback: 1 }));
  expect(error).toMatchObject({ code: 'CANCELLED', cause: 'why', attempts: 0, mayHaveApplied: false });
  expect(work).not.toHaveBeenCalled();
});

test('an abort during backoff ends the call at once', async () => {
  const { db, clock } = dbPolicy({ retry: { baseMs: 1000, jitter: 'none' } });
  const controller = new AbortController();
  const work = vi.fn(fail);
  const failure = errorOf(db.run(work, { signal: controller.signal }));
  await clock.advance(1);
  controller.abort();
  expect(await failure).toMatchObject({ code: 'CANCELLED' });
  await clock.advance(10_000);
  expect(work).toHaveBeenCalledTimes(1);
});

test('a cancelled call never counts against the breaker, however late', async () => {
  const { db, resilience, clock } = dbPolicy();
  const outcomes = collect(resilience, 'attempt', ({ outcome }) => outcome);
  const controller = new AbortController();
  const failure = errorOf(db.run(hang, { signal: controller.signal }));
  await clock.advance(1999);
  controller.abort();
  await failure;
  expect(outcomes).toEqual(['neutral']);
});

test("one call's timeout aborts neither the caller's signal nor another call that shares it", async () => {
  const { db, clock } = dbPolicy();
  const { signal } = new AbortController();
  const { runs, work } = heldWork();
  const first = errorOf(db.run(work, { signal }));
  await clock.advance(1000);
  const second = db.run(work, { signal });
  await clock.advance(1000);
  await first;
  expect([signal.aborted, runs[1].signal.aborted]).toEqual([false, false]);
  runs[1].resolve('second');
  expect(await second).toBe('second');
});

test('a long-lived signal has one listener while calls run, and none however they end', async () => {
  const { db, clock } = dbPolicy({ bulkhead: { concurrency: 20, queue: 20 }, retry: true });
  const { signal } = new AbortController();
  const calls = Array.from({ length: 60 }, (_, index) =>
    db.run([() => 1, fail, hang][index % 3], { signal, fallback: index % 2 ? 0 : undefined }).catch(() => undefined),
  );
  expect(getEventListeners(signal, 'abort')).toHaveLength(1);
  await clock.advance(10_000);
  await Promise.all(calls);
  expect(getEventListeners(signal, 'abort')).toHaveLength(0);
});

test('one abort cancels every call that shares the signal, running or queued', async () => {
  const { db } = dbPolicy({ bulkhead: { concurrency: 2 } });
  const controller = new AbortController();
  const { runs, work } = heldWork();
  const calls = Array.from({ length: 5 }, () => errorOf(db.run(work, { signal: controller.signal })));
  controller.abort();
  expect((await Promise.all(calls)).map(({ code }) => code)).toEqual(Array(5).fill('CANCELLED'));
  expect(runs).toHaveLength(2);
  for (const run of runs) await run.resolve();
  const later = [db.run(work), db.run(work)];
  expect(runs).toHaveLength(4);
  for (const run of runs) run.resolve();
  await Promise.all(later);
});
