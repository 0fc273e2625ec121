import { getEventListeners } from 'node:events';
import { ManualClock } from '@muruna/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MemoryLimitStore } from '../limits/memory-store.ts';
import { createRuntime } from '../runtime.ts';
import { WHOLE_DEPENDENCY } from './place.ts';
import { Policy } from './policy.ts';
import { WorkOperation } from './work-operation.ts';

const RETRY = { attempts: 3, baseMs: 20, maxMs: 50, jitter: 'full', budget: true };
const SETTINGS = { timeoutMs: 100, deadlineMs: 500, retry: RETRY, breakerMode: 'auto' };

function makePolicy(settings) {
  const clock = new ManualClock();
  const runtime = createRuntime(clock, () => 0.5);
  return { clock, runtime, policy: new Policy('policy', 'db', settings, runtime, new MemoryLimitStore(clock)) };
}

const orOff = (group) => fc.constantFrom(group, false);
const settings = fc
  .record({
    retry: orOff(RETRY),
    breaker: orOff({ consecutiveFailures: 3, openMs: 40, probes: 2 }),
    bulkhead: orOff({ concurrency: 2, queue: 3 }),
    hedge: orOff({ afterMs: 30 }),
    pace: orOff({ limit: 3, windowMs: 50 }),
  })
  .map((groups) => ({ ...SETTINGS, ...groups }));
const plan = fc.record({
  startAt: fc.nat(200),
  abortAfterMs: fc.option(fc.nat(200), { nil: undefined, freq: 2 }),
  tries: fc.array(fc.record({ takesMs: fc.nat(130), fails: fc.boolean() }), { minLength: 4, maxLength: 4 }),
});

test('however gates combine and calls overlap, each call ends once, by its deadline, and leaves nothing held', async () => {
  const holds = async (settings, plans) => {
    const { clock, runtime, policy } = makePolicy(settings);
    const [ended, attemptsAt, signals] = [[], [], []];
    let mostRunning = 0;
    let reported = 0;
    runtime.events.on('call', () => reported++);
    for (const { startAt, abortAfterMs, tries } of plans) {
      const controller = new AbortController();
      const work = ({ attempt }) => {
        const { takesMs, fails } = tries[attempt - 1];
        attemptsAt.push(clock.now());
        mostRunning = Math.max(mostRunning, policy.status().running);
        return new Promise((resolve, reject) => clock.setTimer(fails ? reject : resolve, takesMs));
      };
      const operation = new WorkOperation(work, { signal: controller.signal });
      signals.push(controller.signal);
      const noteEnd = () => ended.push(clock.now() - startAt);
      clock.setTimer(() => policy.execute(operation).then(noteEnd, noteEnd), startAt);
      if (abortAfterMs !== undefined) clock.setTimer(() => controller.abort(), startAt + abortAfterMs);
    }
    await clock.advance(2000);

    expect(ended).toHaveLength(plans.length);
    expect(reported).toBe(plans.length);
    expect(Math.max(...ended)).toBeLessThanOrEqual(SETTINGS.deadlineMs);
    expect(mostRunning).toBeLessThanOrEqual(settings.bulkhead ? 2 : Infinity);
    if (settings.pace) expect(attemptsAt.filter((at, index) => at - attemptsAt[index - 3] < 50)).toEqual([]);
    expect(signals.flatMap((signal) => getEventListeners(signal, 'abort'))).toEqual([]);
    expect(policy.status()).toMatchObject({ running: 0, queued: 0, paced: 0 });
    expect(policy.breakers.refusalMs(WHOLE_DEPENDENCY)).toBeUndefined();
  };
  const plans = fc.array(plan, { minLength: 1, maxLength: 14, size: 'max' });
  await fc.assert(fc.asyncProperty(settings, plans, holds), { numRuns: 200 });
});

test('switching retries off stops a call that is waiting to retry, and returns its token', async () => {
  const { clock, policy } = makePolicy(SETTINGS);
  const call = policy.execute(new WorkOperation(({ attempt }) => Promise.reject(attempt))).catch((error) => error);
  await clock.advance(1);
  expect(policy.status().retryBudget).toBe(0.99);
  policy.configure({ ...SETTINGS, retry: false });
  await clock.advance(100);
  expect([await call, policy.status().retryBudget]).toEqual([1, 1]);
});
