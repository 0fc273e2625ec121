import fc from 'fast-check';
import { expect, test } from 'vitest';
import { currentRequest, runInRequest } from '../request-context.ts';
import { Alarms, NOT_SET } from './alarms.ts';
import { systemClock } from './clock.ts';

/** Shows its timers, and like the real one may fire them early. */
function openClock(longestTimerMs = Infinity) {
  const timers = new Set();
  let now = 0;
  return {
    timers,
    now: () => now,
    setTimer(callback, delayMs) {
      const timer = { callback, dueAt: now + Math.min(delayMs, longestTimerMs), isKept: true };
      timers.add(timer);
      return { cancel: () => timers.delete(timer), keepAlive: (isKept) => Object.assign(timer, { isKept }) };
    },
    runUntil(target) {
      for (let [timer] = timers; timer?.dueAt <= target; [timer] = timers) {
        timers.delete(timer);
        now = timer.dueAt;
        timer.callback();
      }
      now = target;
    },
  };
}

const change = fc.record({ id: fc.nat(15), inMs: fc.option(fc.nat(100), { nil: undefined }) });
const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ change, whenDue: fc.option(change, { nil: undefined, freq: 2 }) }) },
  { weight: 1, arbitrary: fc.record({ waitMs: fc.nat(40) }) },
);

test('each alarm rings once, on time, from one timer that holds the process only while an alarm is set', () => {
  const holds = (steps, longestTimerMs) => {
    const clock = openClock(longestTimerMs);
    const alarms = new Alarms(clock);
    const expected = new Map();
    const all = Array.from({ length: 16 }, (_, id) => ({ dueAt: 0, alarmIndex: NOT_SET, onDue: () => ring(id) }));
    const apply = ({ id, inMs }, whenDue) => {
      if (inMs === undefined) {
        alarms.clear(all[id]);
        expected.delete(id);
      } else {
        alarms.set(all[id], clock.now() + inMs);
        expected.set(id, { at: clock.now() + inMs, whenDue });
      }
    };
    const ring = (id) => {
      const { at, whenDue } = expected.get(id);
      expect(clock.now()).toBe(at);
      expected.delete(id);
      if (whenDue) apply(whenDue);
    };
    for (const { change, whenDue, waitMs } of [...steps, { waitMs: 1000 }]) {
      if (change) apply(change, whenDue);
      else clock.runUntil(clock.now() + waitMs);
      expect(clock.timers.size).toBeLessThanOrEqual(1);
      expect([...clock.timers].some(({ isKept }) => isKept)).toBe(expected.size > 0);
    }
    expect(expected.size).toBe(0);
  };
  const steps = fc.array(step, { maxLength: 80, size: 'max' });
  fc.assert(fc.property(steps, fc.constantFrom(7, Infinity), holds), { numRuns: 300 });
});

test('an alarm that throws does not silence the others', () => {
  const clock = openClock();
  const alarms = new Alarms(clock);
  const rung = [];
  alarms.after(1, () => JSON.parse('{'));
  alarms.after(2, () => rung.push(clock.now()));
  expect(() => clock.runUntil(1)).toThrow(SyntaxError);
  clock.runUntil(2);
  expect(rung).toEqual([2]);
});

test('the shared timer belongs to no request', async () => {
  const alarms = new Alarms(systemClock);
  const rung = new Promise((resolve) => runInRequest({}, () => alarms.after(1, () => resolve(currentRequest()))));
  expect(await rung).toBeUndefined();
});
