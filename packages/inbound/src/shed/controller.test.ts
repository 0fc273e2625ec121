import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOLD_MS, IDLE_MS, limitOf, OPEN, step, WATCH_MS } from './controller.ts';

const amount = fc.oneof(fc.constant(0), fc.double({ min: 0.01, max: 5000, noNaN: true }));
const moment = fc.record({
  afterMs: fc.oneof(fc.nat(100), fc.nat(2 * WATCH_MS)),
  inFlight: fc.nat(5000),
  isDelayed: fc.constantFrom(true, true, true, false),
  showsQueue: fc.boolean(),
  inheritedLimit: fc.option(fc.integer({ min: 1, max: 5000 }), { nil: undefined, freq: 2 }),
  isLimitMet: fc.constantFrom(true, true, false),
  round: fc.option(fc.record({ fit: amount, unused: amount, isOverTarget: fc.boolean() }), { nil: undefined }),
});

const NEXT = {
  open: ['holding', 'limiting'],
  holding: ['open', 'watching', 'limiting'],
  watching: ['open', 'limiting'],
  limiting: ['open'],
};

test('every change has a reason, a limit needs proof, and no state outlives its cause', () => {
  fc.assert(
    fc.property(fc.array(moment, { maxLength: 60, size: 'max' }), (moments) => {
      let [state, now, limitMetAt, since] = [OPEN, 0, 0, 0];
      for (const { afterMs, isLimitMet, ...facts } of moments) {
        now += afterMs;
        if (isLimitMet) limitMetAt = now;
        const reading = Object.freeze({ ...facts, now, limitMetAt });
        const next = step(Object.freeze(state), reading);
        const { name } = next.state;

        expect(step(state, reading)).toEqual(next);
        expect(next.reason !== undefined).toBe(name !== state.name);
        expect(limitOf(next.state)).toBeGreaterThanOrEqual(1);
        if (name !== state.name) {
          since = now;
          expect(NEXT[state.name]).toContain(name);
          if (name === 'limiting' && !reading.inheritedLimit)
            expect(reading).toMatchObject({ isDelayed: true, showsQueue: true });
          if (name === 'holding') expect(limitOf(next.state)).toBeGreaterThanOrEqual(reading.inFlight);
        } else if (name === 'limiting') {
          expect(now - limitMetAt).toBeLessThan(IDLE_MS);
          expect(reading.round?.fit).not.toBe(0);
        }
        if (name === 'holding') expect(now - since).toBeLessThan(HOLD_MS);
        if (name === 'watching') expect(now - since).toBeLessThan(WATCH_MS);
        if (next.resetsBaselines) expect(name).toBe('open');
        state = next.state;
      }
    }),
  );
});

test.each([
  ['stays while the fit is level', [16, 12, 18, 11, 16], 'limiting'],
  ['is lifted when every cut loses throughput', [16, 10, 7, 5], 'open'],
  ['is lifted when one request at a time is too slow', [0.9], 'open'],
])('over target, a limit %s', (_, fits, name) => {
  let state = { name: 'limiting', limit: 16, cutFrom: 0 };
  for (const fit of fits)
    state = step(state, { now: 0, limitMetAt: 0, round: { fit, unused: 0, isOverTarget: true } }).state;
  expect(state.name).toBe(name);
});
