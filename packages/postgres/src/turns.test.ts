import { createRuntime } from '@muruna/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HandlerPlaces } from './turns.ts';

test('no caller gets every place, and no place stays free while a handler that may have it waits', async () => {
  const step = fc.oneof(fc.constantFrom(...'aaaabc'), fc.nat());
  const alarms = { after: () => ({}), clear() {} };
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 5 }), fc.array(step, { maxLength: 60 }), async (size, steps) => {
      const places = new HandlerPlaces(() => size, alarms);
      const handlers = new Set();
      const running = () => [...handlers].filter(({ giveBack }) => giveBack);
      const share = size < 3 ? size : size - 1;
      for (const callerOrIndex of steps) {
        if (typeof callerOrIndex === 'string') {
          const handler = { caller: callerOrIndex };
          handlers.add(handler);
          void places.take(handler, 1000).then((giveBack) => Object.assign(handler, { giveBack }));
        } else {
          const ending = running()[callerOrIndex % running().length];
          handlers.delete(ending);
          ending?.giveBack();
        }
        await Promise.resolve();
        const heldBy = (caller) => running().filter((handler) => handler.caller === caller).length;
        expect(running().length).toBeLessThanOrEqual(size);
        expect(places.waiting).toBe(handlers.size - running().length);
        for (const { caller, giveBack } of handlers) {
          expect(heldBy(caller)).toBeLessThanOrEqual(share);
          if (!giveBack) expect(running().length === size || heldBy(caller) === share).toBe(true);
        }
      }
    }),
  );
});

test('a full queue refuses the newest handler of the caller that has most', async () => {
  const places = new HandlerPlaces(() => 1, createRuntime().alarms);
  const giveBack = places.tryTake({ caller: 'greedy' });
  const greedy = Array.from({ length: 10_000 }, () => places.take({ caller: 'greedy' }, 60_000));
  const other = places.take({ caller: 'ada' }, 60_000);
  await expect(greedy.pop()).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' });
  giveBack();
  for (const next of [greedy.shift(), other, ...greedy]) (await next)();
  expect(places.waiting).toBe(0);
});
