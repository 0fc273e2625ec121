import { ManualClock } from '@muruna/testing';
import { expect, test } from 'vitest';
import { MemoryIdempotencyStore } from './memory-store.ts';

const rule = { scope: 'pay', ttlMs: 1000, leaseMs: 100, maxKeys: 10 };
const lease = (key) => ({ rule, key, fingerprint: 'same', owner: 'first' });

test('a stored reply holds no more memory than its own bytes', async () => {
  const store = new MemoryIdempotencyStore(new ManualClock());
  await store.complete(lease('a'), Buffer.from('paid'));
  const { reply } = await store.claim(lease('a'));
  expect([String(reply), reply.buffer.byteLength]).toEqual(['paid', 4]);
});

test('each reply lasts ttlMs from when it was last stored', async () => {
  const clock = new ManualClock();
  const store = new MemoryIdempotencyStore(clock);
  const states = () => Promise.all(['a', 'b'].map(async (key) => (await store.claim(lease(key))).state));
  for (const key of ['a', 'b']) await store.complete(lease(key), Buffer.from('lost'));
  await clock.advance(500);
  await store.complete(lease('a'), Buffer.from('paid'));

  await clock.advance(500);
  expect(await states()).toEqual(['done', 'claimed']);
  await clock.advance(500);
  expect(await states()).toEqual(['claimed', 'running']);
});

test("one caller's large replies leave room for the others, even when all were claimed at once", async () => {
  const store = new MemoryIdempotencyStore(new ManualClock());
  const from = (caller, key) => ({ ...lease(key), caller });
  const reply = Buffer.alloc(90 * 1024 * 1024);
  for (const key of 'abc') await store.claim(from('ada', key));
  for (const key of 'abc') await store.complete(from('ada', key), reply);
  expect(await store.claim(from('ada', 'd'))).toEqual({ state: 'overShare' });
  expect(await store.claim(from('bob', 'e'))).toEqual({ state: 'claimed' });
});
