import express from 'express';
import { expect, test, vi } from 'vitest';
import { instance, metric, nextEvent, serve } from '../support/harness.ts';

/** No middleware(), and a guard between idempotency() and a handler that answers when told to. */
async function guardedInside(makeGuard) {
  const { resilience, clock } = instance();
  const running = [];
  const once = resilience.idempotency({ name: 'pay', scope: () => 'ada' });
  const url = await serve(express().post('/', once, makeGuard(resilience), (_req, res) => running.push(res)));
  const pay = (key, signal) => fetch(url, { method: 'POST', headers: { 'idempotency-key': key }, signal });
  const untilRunning = (count) => vi.waitFor(() => expect(running).toHaveLength(count), 10_000);
  pay('first').catch(() => {});
  await untilRunning(1);
  return { resilience, clock, running, pay, untilRunning };
}

const GUARDS = {
  shed: (resilience) => resilience.shed({ name: 'api', maxConcurrency: 1 }),
  'leaky bucket': (resilience) =>
    resilience.rateLimit({ name: 'api', algorithm: 'leaky-bucket', limit: 1, windowMs: 50 }),
};

test('a refusal by a limit further in is not stored, without middleware() too', async () => {
  const { clock, running, pay, untilRunning } = await guardedInside((resilience) =>
    resilience.rateLimit({ name: 'api', limit: 1 }),
  );
  expect((await pay('second')).status).toBe(429);
  await clock.advance(60_000);

  const retry = pay('second');
  await untilRunning(2);
  for (const res of running) res.status(201).end();
  expect((await retry).status).toBe(201);
});

test.each(Object.keys(GUARDS))('a caller that leaves while a %s holds it can use its key again', async (guard) => {
  const { resilience, clock, running, pay, untilRunning } = await guardedInside(GUARDS[guard]);
  const caller = new AbortController();
  pay('second', caller.signal).catch(() => {});
  await vi.waitFor(async () => expect(await metric(resilience, 'muruna_queue_depth')).toBe(1), 10_000);
  const released = nextEvent(resilience, 'idempotency', ({ outcome }) => outcome === 'released');
  caller.abort();
  await clock.advance(guard === 'shed' ? 100 : 0);
  await released;
  running[0].end();
  await clock.advance(100);

  const retry = pay('second');
  await untilRunning(2);
  running[1].status(201).end();
  expect((await retry).status).toBe(201);
});
