import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AdmissionQueue, PRIORITIES } from './admission-queue.ts';

test('every waiter leaves exactly once, and none starts ahead of a higher priority', () => {
  const steps = fc.array(fc.constantFrom(...PRIORITIES, 'take', 'expire', 'wait'), { maxLength: 200, size: 'max' });
  fc.assert(
    fc.property(steps, (sequence) => {
      const queue = new AdmissionQueue();
      const waiting = new Set();
      let now = 0;
      for (const step of sequence) {
        if (step === 'wait') now += 30;
        else if (step === 'expire') {
          for (const waiter of queue.takeOverdue(100, now)) {
            expect([now - waiter.since >= 100, waiting.delete(waiter)]).toEqual([true, true]);
          }
          for (const { priority, since } of waiting)
            expect(now - since).toBeLessThan(priority === 'critical' ? 500 : 100);
        } else if (step === 'take') {
          const best = PRIORITIES.find((priority) => [...waiting].some((waiter) => waiter.priority === priority));
          const next = queue.takeNext(now);
          expect([next?.priority, waiting.delete(next)]).toEqual([best, best !== undefined]);
        } else {
          const waiter = { priority: step, since: now };
          waiting.add(waiter);
          queue.add(waiter);
        }
        expect(queue.size).toBe(waiting.size);
      }
    }),
  );
});

test('serves the oldest first, but the newest while it is having to refuse some', () => {
  const queue = new AdmissionQueue();
  for (const since of [0, 1, 50, 60, 70]) queue.add({ priority: 'normal', since });

  expect(queue.takeNext(80).since).toBe(0);
  expect(queue.takeOverdue(100, 101)).toHaveLength(1);
  expect(queue.takeNext(101).since).toBe(70);
  expect(queue.takeNext(400).since).toBe(50);
});

test('a full queue gives up its oldest request of the lowest priority', () => {
  const queue = new AdmissionQueue();
  for (let since = 0; since < 10_000; since++) queue.add({ priority: since === 7 ? 'low' : 'normal', since });

  expect(queue.add({ priority: 'critical', since: 10_000 })).toEqual({ priority: 'low', since: 7 });
  expect(queue.add({ priority: 'low', since: 10_001 })).toEqual({ priority: 'low', since: 10_001 });
  expect(queue.size).toBe(10_000);
});

test('critical requests wait five times as long, until they are themselves being refused', () => {
  const queue = new AdmissionQueue();
  for (const since of [0, 450]) queue.add({ priority: 'critical', since });

  expect(queue.takeOverdue(100, 499)).toEqual([]);
  expect(queue.takeOverdue(100, 500)).toMatchObject([{ since: 0 }]);
  expect(queue.nextDueAt(100, 500)).toBe(550);
});
