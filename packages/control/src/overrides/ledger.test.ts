import { createRuntime } from '@muruna/core';
import { ManualClock } from '@muruna/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LiveSettings } from '../settings/live-settings.ts';
import { EVERY_PATH, Ledger } from './ledger.ts';

const AUTHOR = { who: 'sam', reason: '' };
const MINUTE = 60_000;

/** An instance with one policy, whose clock is `skewMs` ahead. `sharedNow` stands for Redis's time. */
function replica(skewMs = 0, sharedNow = undefined) {
  const clock = new ManualClock(1_800_000_000_000 + skewMs);
  const runtime = createRuntime(clock);
  const settings = new LiveSettings(runtime);
  const guard = settings.declare('policy', 'db', {}, (initial) => ({
    kind: 'policy',
    name: 'db',
    settings: initial,
    configure(latest) {
      this.settings = latest;
    },
  }));
  const ledger = new Ledger(runtime, settings, sharedNow);
  const set = (setting, value, forMs) =>
    ledger.set([{ path: `policies.db.${setting}`, value, previous: null }], forMs, AUTHOR);
  return { clock, ledger, guard, set };
}

test('ledgers that exchange records in any order, on clocks that disagree, end with the same settings', async () => {
  const step = fc.record({
    kind: fc.constantFrom('set', 'set', 'undo', 'send', 'send', 'wait'),
    from: fc.nat(2),
    to: fc.nat(2),
    change: fc.oneof(
      fc.tuple(fc.constantFrom('timeoutMs', 'retry.attempts'), fc.integer({ min: 1, max: 99 })),
      fc.tuple(fc.constant('retry'), fc.boolean()),
    ),
    minutes: fc.constantFrom(1, 7, 60),
  });
  const skews = fc.array(fc.constantFrom(0, 1, -20_000, 20_000), { minLength: 3, maxLength: 3 });

  await fc.assert(
    fc.asyncProperty(skews, fc.array(step, { maxLength: 25, size: 'max' }), async (skewsMs, steps) => {
      const replicas = skewsMs.map((skewMs) => replica(skewMs));
      const wait = (ms) => Promise.all(replicas.map(({ clock }) => clock.advance(ms)));
      for (const { kind, from, to, change, minutes } of steps) {
        const { ledger, set } = replicas[from];
        if (kind === 'set') set(...change, minutes * MINUTE);
        else if (kind === 'undo')
          ledger.undo(
            ledger.active.slice(-1).map(({ path }) => path),
            AUTHOR,
          );
        else if (kind === 'send') replicas[to].ledger.merge(ledger.records.toReversed());
        else await wait(minutes * MINUTE);
      }
      for (let round = 0; round < 3; round++) {
        for (const to of replicas) for (const from of replicas) to.ledger.merge(from.ledger.records);
        await wait(0);
      }

      const views = replicas.map(({ ledger, guard }) => [ledger.active, guard.settings]);
      expect(views).toEqual(Array(3).fill(views[0]));
    }),
    { numRuns: 300 },
  );
});

test('the later change wins, whatever the partitions and the clocks', async () => {
  const settings = ['timeoutMs', 'deadlineMs'];
  const step = fc.record({
    kind: fc.constantFrom('set', 'set', 'undo', 'undoAll', 'send', 'send'),
    from: fc.nat(2),
    to: fc.nat(2),
    setting: fc.constantFrom(...settings),
    value: fc.integer({ min: 1, max: 3 }),
    forMs: fc.constantFrom(5 * MINUTE, 600 * MINUTE),
    thenMs: fc.constantFrom(100, 1000, 15 * MINUTE),
  });
  const skews = fc.array(fc.integer({ min: -MINUTE, max: MINUTE }), { minLength: 3, maxLength: 3 });

  await fc.assert(
    fc.asyncProperty(skews, fc.array(step, { maxLength: 20, size: 'max' }), async (skewsMs, steps) => {
      let now = 0;
      const replicas = skewsMs.map((skewMs) => replica(skewMs, () => now));
      const wait = (ms) => {
        now += ms;
        return Promise.all(replicas.map(({ clock }) => clock.advance(ms)));
      };
      const expected = new Map();
      for (const { kind, from, to, setting, value, forMs, thenMs } of steps) {
        const { ledger, set } = replicas[from];
        const path = `policies.db.${setting}`;
        if (kind === 'set') {
          set(setting, value, forMs);
          // The short ones have expired by the end, and must not let an earlier one come back.
          if (forMs > 5 * MINUTE) expected.set(path, value);
          else expected.delete(path);
        } else if (kind === 'undo') {
          ledger.undo([path], AUTHOR);
          expected.delete(path);
        } else if (kind === 'undoAll') {
          ledger.undo([...ledger.active.map((record) => record.path), EVERY_PATH], AUTHOR);
          expected.clear();
        } else replicas[to].ledger.merge(ledger.records);
        await wait(thenMs);
      }
      await wait(10 * MINUTE);
      for (let round = 0; round < 2; round++)
        for (const to of replicas) for (const from of replicas) to.ledger.merge(from.ledger.records);

      for (const { ledger } of replicas)
        expect(new Map(ledger.active.map(({ path, value }) => [path, value]))).toEqual(expected);
    }),
    { numRuns: 500, seed: 16 },
  );
});

test('a change made on a slow clock still replaces what that instance has seen', () => {
  const [fast, slow] = [replica(MINUTE), replica()];
  slow.ledger.merge(fast.set('timeoutMs', 100, 60 * MINUTE));

  fast.ledger.merge(slow.set('timeoutMs', 200, 60 * MINUTE));

  expect(fast.guard.settings.timeoutMs).toBe(200);
});

test('retries switched off stay off when an instance that had not heard tunes them', () => {
  const [a, b] = [replica(), replica(1000)];
  a.set('retry', false, MINUTE);

  a.ledger.merge(b.set('retry.attempts', 5, MINUTE));

  expect(a.guard.settings.retry).toBe(false);
});
