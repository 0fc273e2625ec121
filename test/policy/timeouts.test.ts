import { policy } from 'muruna/core';
import { ManualClock } from 'muruna/testing';
import { expect, test, vi } from 'vitest';
import { collect, dbPolicy, errorOf, fail, hang, heldWork } from '../support/dependencies.ts';
import { instance } from '../support/harness.ts';

test('an attempt is stopped after 2 s, and its signal says why', async () => {
  const { db, clock } = dbPolicy();
  const { runs, work } = heldWork();
  const failure = errorOf(db.run(work));
  await clock.advance(1999);
  expect(runs[0].signal.aborted).toBe(false);
  await clock.advance(1);
  expect(await failure).toMatchObject({ code: 'TIMEOUT', scope: 'attempt', attempts: 1, mayHaveApplied: true });
  expect(runs[0].signal.reason).toBe(await failure);
});

test('a signal that is first read after the timeout is already aborted', async () => {
  const { db, clock } = dbPolicy();
  const work = vi.fn(hang);
  const failure = errorOf(db.run(work));
  await clock.advance(2000);
  expect(work.mock.calls[0][0].signal.reason).toBe(await failure);
});

test('the deadline, five timeouts by default, ends the call and its retries together', async () => {
  const { db, clock } = dbPolicy({ timeoutMs: 100, retry: { attempts: 100, baseMs: 50, maxMs: 50, jitter: 'none' } });
  const { runs, work } = heldWork();
  const failure = errorOf(db.run(work));
  await clock.advance(500);
  expect(await failure).toMatchObject({ code: 'TIMEOUT', scope: 'call', attempts: 4 });
  await clock.advance(60_000);
  expect(runs.map(({ signal }) => signal.aborted)).toEqual([true, true, true, true]);
});

test('a wait that would pass the deadline is not begun', async () => {
  const { db, resilience } = dbPolicy({ deadlineMs: 100, retry: { baseMs: 100, jitter: 'none' } });
  const denials = collect(resilience, 'retryDenied', ({ reason }) => reason);
  expect((await errorOf(db.run(fail))).message).toBe('down');
  expect(denials).toEqual(['deadline']);
});

test('what work does after its timeout changes nothing', async () => {
  const { db, resilience, clock } = dbPolicy();
  const outcomes = collect(resilience, 'attempt', ({ outcome }) => outcome);
  const { runs, work } = heldWork();
  const fallback = vi.fn(() => 'fallback');
  const result = db.run(work, { fallback });
  await clock.advance(2000);
  runs[0].reject(new Error('late'));
  await clock.advance(10_000);
  expect(await result).toBe('fallback');
  expect(fallback).toHaveBeenCalledTimes(1);
  expect(outcomes).toEqual(['failure']);
});

test('a timeout longer than a timer can hold does not fire early', async () => {
  const slow = policy({ name: 'slow', timeoutMs: 2 ** 32 });
  expect(await slow.run(() => new Promise((resolve) => setTimeout(resolve, 20, 'done')))).toBe('done');
});

test.each([
  ['an answer that came during a stall of the process is read before it is timed out', true, 'answer'],
  ['work that is still silent after a stall times out', false, 'TIMEOUT'],
])('%s', async (_, hasAnswered, expected) => {
  const manual = new ManualClock();
  let stalledMs = 0;
  const clock = {
    now: () => manual.now() + stalledMs,
    epochMs: () => manual.epochMs() + stalledMs,
    setTimer: (callback, ms) => manual.setTimer(callback, ms),
  };
  const { runs, work } = heldWork();
  const call = instance({ clock }).resilience.policy({ name: 'db' }).run(work);
  const result = call.catch(({ code }) => code);

  stalledMs = 500;
  await manual.advance(2000);
  if (hasAnswered) runs[0].resolve('answer');
  await manual.advance(20);
  expect(await result).toBe(expected);
});
