import { expect, test } from 'vitest';
import { dbPolicy, errorOf, hang, heldWork, untilAborted } from '../support/dependencies.ts';

test('by default 256 calls run, 1,024 wait and the rest are refused', async () => {
  const { db } = dbPolicy();
  const controller = new AbortController();
  const { runs, work } = heldWork();
  const calls = Array.from({ length: 1281 }, () => errorOf(db.run(work, { signal: controller.signal })));
  expect(await calls[1280]).toMatchObject({ code: 'BULKHEAD_FULL' });
  controller.abort();
  expect(await calls[1279]).toMatchObject({ code: 'CANCELLED' });
  expect(runs).toHaveLength(256);
});

test('queued calls start in order, and their timeout starts with them', async () => {
  const { db, clock } = dbPolicy({ bulkhead: { concurrency: 1 } });
  const started = [];
  const calls = [0, 1, 2].map((id) =>
    errorOf(db.run((context) => started.push([id, clock.now()]) && untilAborted(context))),
  );
  await clock.advance(6000);
  await Promise.all(calls);
  expect(started).toEqual([
    [0, 0],
    [1, 2000],
    [2, 4000],
  ]);
});

test('a call leaves the queue at its deadline, never started', async () => {
  const { db, clock } = dbPolicy({ deadlineMs: 3000, bulkhead: { concurrency: 1 } });
  const calls = [0, 1, 2].map(() => errorOf(db.run(untilAborted)));
  await clock.advance(3000);
  expect(await calls[2]).toMatchObject({ code: 'TIMEOUT', scope: 'call', attempts: 0, mayHaveApplied: false });
  expect(await db.run(() => 'free again')).toBe('free again');
});

test('queued calls are not sent once the breaker has opened', async () => {
  const { db } = dbPolicy({ bulkhead: { concurrency: 1 }, breaker: { consecutiveFailures: 1 } });
  const { runs, work } = heldWork();
  const calls = [0, 1, 2].map(() => errorOf(db.run(work)));
  runs[0].reject(new Error('down'));
  expect((await Promise.all(calls)).map(({ code }) => code)).toEqual([undefined, 'CIRCUIT_OPEN', 'CIRCUIT_OPEN']);
});

test('a call that is waiting to retry holds no place', async () => {
  const { db, clock } = dbPolicy({ bulkhead: { concurrency: 1, queue: 0 }, retry: { jitter: 'none' } });
  const retried = db.run(({ attempt }) => (attempt === 1 ? Promise.reject(new Error('down')) : 'second try'));
  await clock.advance(1);
  expect(await db.run(() => 'meanwhile')).toBe('meanwhile');
  await clock.advance(99);
  expect(await retried).toBe('second try');
});

test('work that ignores its signal keeps its place past the timeout, until it ends', async () => {
  const { db, clock } = dbPolicy({ timeoutMs: 50, deadlineMs: 5000, breaker: false, bulkhead: { concurrency: 2 } });
  let [running, most, ended] = [0, 0, 0];
  const slow = async () => {
    most = Math.max(most, ++running);
    await new Promise((resolve) => clock.setTimer(resolve, 300));
    running--;
    ended++;
  };
  const calls = Array.from({ length: 12 }, () => errorOf(db.run(slow)));
  await clock.advance(1800);
  expect((await Promise.all(calls)).map(({ scope }) => scope)).toEqual(Array(12).fill('attempt'));
  expect([most, ended]).toEqual([2, 12]);
});

test('work that never ends gives its place up ten seconds after its timeout', async () => {
  const { db, clock } = dbPolicy({ bulkhead: { concurrency: 1, queue: 0 } });
  const hung = errorOf(db.run(hang));
  await clock.advance(11_999);
  expect(await hung).toMatchObject({ code: 'TIMEOUT' });
  expect(await errorOf(db.run(() => 1))).toMatchObject({ code: 'BULKHEAD_FULL' });
  await clock.advance(1);
  expect(await db.run(() => 'free again')).toBe('free again');
});
