import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AdmissionQueue, PRIORITIES } from './admission-queue.ts';

const waiter = (priority, since, client = 'one') => ({ priority, since, client, limit: undefined });

function queueOf(...waiters) {
  const queue = new AdmissionQueue();
  for (const each of waiters) queue.add(each);
  return queue;
}

test('every waiter leaves exactly once, none starts ahead of a higher priority, and none without room', () => {
  const limits = [undefined, { hasRoom: () => true }, { hasRoom: () => false }];
  const action = fc.constantFrom(...PRIORITIES, 'take', 'expire', 'wait');
  const step = fc.tuple(action, fc.constantFrom(...limits), fc.constantFrom(...'aaab'));
  fc.assert(
    fc.property(fc.array(step, { maxLength: 200, size: 'max' }), (steps) => {
      const queue = new AdmissionQueue();
      const waiting = new Set();
      let now = 0;
      for (const [action, limit, client] of steps) {
        if (action === 'wait') now += 70;
        else if (action === 'expire') {
          for (const late of queue.takeOverdue(100, false, now)) {
            expect([now - late.since >= 100, waiting.delete(late)]).toEqual([true, true]);
          }
          for (const { since } of waiting) expect(now - since).toBeLessThan(1000);
        } else if (action === 'take') {
          const ready = [...waiting].filter((other) => other.limit?.hasRoom() ?? true);
          const best = PRIORITIES.find((priority) => ready.some((other) => other.priority === priority));
          const next = queue.takeNext(now);
          expect([next?.priority, ready.includes(next)]).toEqual([best, best !== undefined]);
          waiting.delete(next);
        } else {
          const added = { ...waiter(action, now, client), limit };
          waiting.add(added);
          queue.add(added);
        }
        expect(queue.size).toBe(waiting.size);
      }
    }),
  );
});

test('waits out a burst oldest first, and in an overload refuses early and serves the newest', () => {
  const queue = queueOf(...[0, 1, 850, 950, 960, 970].map((since) => waiter('normal', since)));

  expect(queue.takeOverdue(100, false, 999)).toEqual([]);
  expect(queue.takeNext(999).since).toBe(0);
  expect(queue.takeOverdue(100, false, 1001)).toMatchObject([{ since: 1 }]);
  expect(queue.takeOverdue(100, false, 1002)).toMatchObject([{ since: 850 }]);
  expect(queue.takeNext(1002).since).toBe(970);
  expect(queue.takeNext(2002).since).toBe(950);
});

test('a full queue gives up a request of the lowest priority, and of its heaviest client', () => {
  const lows = [waiter('low', 0, 'quiet'), waiter('low', 1, 'loud'), waiter('low', 2, 'loud')];
  const queue = queueOf(...lows, ...Array.from({ length: 9997 }, () => waiter('normal', 3)));

  expect([1, 2, 3].map(() => queue.add(waiter('critical', 4)))).toEqual([lows[2], lows[0], lows[1]]);
  expect(queue.add(waiter('low', 5))).toEqual(waiter('low', 5));
  expect(queue.size).toBe(10_000);
});

test('critical requests wait as in a burst, until they are themselves being refused', () => {
  const queue = queueOf(...[0, 900].map((since) => waiter('critical', since)));

  expect(queue.takeOverdue(100, true, 999)).toEqual([]);
  expect(queue.takeOverdue(100, true, 1000)).toMatchObject([{ since: 0 }]);
  expect(queue.takeOverdue(100, true, 1001)).toMatchObject([{ since: 900 }]);
});

test('beside a heavy client, a light one waits as in a burst', () => {
  const light = waiter('normal', 800, 'quiet');
  const queue = queueOf(waiter('normal', 0), light, ...Array.from({ length: 20 }, () => waiter('normal', 801)));

  expect(queue.takeOverdue(100, false, 1500)).toHaveLength(21);
  expect(queue.takeNext(1500)).toBe(light);
});

test('a flood that would take over 3 s to serve is refused from the start, and a smaller one waits', () => {
  const refusedOf = (count) => {
    const queue = queueOf(...Array.from({ length: count }, () => waiter('normal', 0)));
    for (let now = 5; now <= 200; now += 5) queue.takeNext(now);
    return queue.takeOverdue(100, false, 200).length;
  };
  expect([refusedOf(600), refusedOf(700)]).toEqual([0, 660]);
});

test('a limit with no evidence refuses nothing, though the ceiling does', () => {
  const queue = queueOf({ ...waiter('normal', 0), limit: { hasRoom: () => false, onlyDelays: true } });

  expect(queue.takeOverdue(100, false, 5000)).toEqual([]);
  expect(queue.takeOverdue(100, true, 5000)).toHaveLength(1);
});

test('a line that has not been empty for 1.5 s is overloaded, though no request has waited a second', () => {
  const queue = queueOf(...[0, 1300].map((since) => waiter('normal', since)));
  queue.takeNext(1300);

  expect(queue.takeOverdue(100, false, 1499)).toEqual([]);
  expect(queue.takeOverdue(100, false, 1500)).toHaveLength(1);
});
