import { ManualClock } from 'muruna/testing';
import { expect, test, vi } from 'vitest';
import { HeldKey } from '../../packages/inbound/src/idempotency/held-key.ts';
import { UnusedClaims } from '../../packages/inbound/src/idempotency/unused-claims.ts';

const lease = { rule: { leaseMs: 10_000, ttlMs: 86_400_000 } };
const down = () => Promise.reject(new Error('down'));

function hold(complete) {
  const clock = new ManualClock();
  const store = { renew: vi.fn(async () => {}), release: vi.fn(async () => {}), complete: vi.fn(complete) };
  return { clock, store, held: new HeldKey(lease, store, clock), onSettled: vi.fn() };
}

test('a key is renewed until its reply is stored, and the save backs off', async () => {
  const { clock, store, held, onSettled } = hold(down);
  held.settle(Buffer.from('paid'), onSettled);

  await clock.advance(10_000);
  expect([store.renew.mock.calls.length, store.complete.mock.calls.length]).toEqual([10, 8]);

  store.complete.mockResolvedValue(true);
  await clock.advance(60_000);
  expect(onSettled.mock.calls).toEqual([[true]]);
  expect([store.renew.mock.calls.length, store.complete.mock.calls.length]).toEqual([11, 9]);
});

test('a slow save is not sent twice, and the one that supersedes it waits for it', async () => {
  let finish;
  const { clock, store, held, onSettled } = hold(() => new Promise((resolve) => (finish = resolve)));
  held.settle(Buffer.from('lost'), onSettled);
  held.settle(undefined, onSettled);

  await clock.advance(5000);
  expect([store.complete, store.release, store.renew].map(({ mock }) => mock.calls.length)).toEqual([1, 0, 0]);

  finish(true);
  await clock.advance(1);
  expect([store.release.mock.calls.length, onSettled.mock.calls]).toEqual([1, [[true]]]);
});

test('unused claims on a shard that stays down do not keep the others from being freed', async () => {
  const [clock, freed] = [new ManualClock(), []];
  let isBack = false;
  const release = async ({ key }) => (isBack && key >= 500 ? freed.push(key) : down());
  const unused = new UnusedClaims({ release }, clock);
  for (let key = 0; key < 1000; key++) unused.add({ key });
  await clock.advance(1);

  isBack = true;
  await clock.advance(1000);

  expect(freed).toHaveLength(500);
});
