import { createRuntime } from '@muruna/core';
import { ManualClock } from '@muruna/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LiveSettings } from '../settings/live-settings.ts';
import { Ledger } from './ledger.ts';

const AUTHOR = { who: 'sam', reason: '' };
const MINUTE = 60_000;

/** An instance with one policy, whose clock is `skewMs` ahead. */
function replica(skewMs = 0) {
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
  const ledger = new Ledger(runtime, settings);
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
      const replicas = skewsMs.map(replica);
      const wait = (ms) => Promise.all(replicas.map(({ clock }) => clock.advance(ms)));
      for (const { kind, from, to, change, minutes } of steps) {
        const { ledger, set } = replicas[from];
        if (kind === 'set') set(...change, minutes * MINUTE);
        else if (kind === 'undo') ledger.undo(ledger.active.slice(-1), AUTHOR);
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

test('an undo does not cancel a newer override that it had not seen', async () => {
  const [a, b] = [replica(), replica()];
  b.ledger.merge(a.set('timeoutMs', 100, MINUTE));
  const newer = b.set('timeoutMs', 200, MINUTE);
  await a.clock.advance(1000);

  b.ledger.merge(a.ledger.undo(a.ledger.active, AUTHOR));
  a.ledger.merge(newer);

  expect([a.guard.settings.timeoutMs, b.guard.settings.timeoutMs]).toEqual([200, 200]);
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
