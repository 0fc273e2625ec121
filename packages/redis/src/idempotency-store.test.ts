import { Events } from '@muruna/core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeWith } from '../../../test/support/programs.ts';
import { eventually, startRedis } from '../../../test/support/redis.ts';
import { RedisConnection } from './connection.ts';
import { RedisIdempotencyStore } from './idempotency-store.ts';

const rule = { scope: 'idempotency:pay', ttlMs: 1000, leaseMs: 100, maxKeys: 10 };
const lease = (key, owner = 'first') => ({ rule, key, fingerprint: 'same', owner });

describeWith('redis-server')('idempotency records in Redis', () => {
  let [server, connection, store] = [];
  beforeAll(async () => {
    server = await startRedis();
    const events = new Events();
    connection = new RedisConnection(server.url, 'test', events);
    store = new RedisIdempotencyStore(connection);
    await new Promise((resolve) => events.on('store', resolve));
  });
  afterAll(() => connection.close());

  test('a release is not undone by a renewal that was sent before it', async () => {
    await server.call('SCRIPT', 'FLUSH');
    await store.release(lease('other'));
    await store.claim(lease('a'));

    await Promise.all([store.renew(lease('a')), store.release(lease('a'))]);

    expect((await store.claim(lease('a', 'second'))).state).toBe('claimed');
  });

  test('a running claim outlasts an outage of Redis, however short ttlMs is', async () => {
    const timeLeft = () => server.call('PTTL', connection.keys.of(rule.scope, 'b'));
    await store.claim(lease('b'));
    expect(await timeLeft()).toBeGreaterThan(3_500_000);
    await store.complete(lease('b'), Buffer.from('paid'));
    expect(await timeLeft()).toBeLessThanOrEqual(1000);
  });

  test.each([
    [true, true, 'claimed'],
    [true, false, 'abandoned'],
    [false, true, 'abandoned'],
  ])('takeover allowed by the owner: %s, by the newcomer: %s; an expired claim is %s', async (first, second, state) => {
    const key = `${first}-${second}`;
    const claim = (owner, allowsTakeover) =>
      store.claim({ ...lease(key, owner), rule: { ...rule, leaseMs: 0, allowsTakeover } });
    await claim('first', first);
    await server.call('HSET', connection.keys.of(rule.scope, key), 'noticeEndsAt', 1);
    await eventually(async () => expect((await claim('second', second)).state).toBe(state));
  });

  test('a claim that forbids takeover stores its own expiry as leaseEndsAt', async () => {
    await store.claim(lease('d'));
    const leaseEndsAt = await server.call('HGET', connection.keys.of(rule.scope, 'd'), 'leaseEndsAt');
    expect(leaseEndsAt - Date.now()).toBeGreaterThan(3_500_000);
  });

  test('only its owner can renew, complete or release a key', async () => {
    await store.claim(lease('c'));
    await store.release(lease('c', 'second'));
    await store.renew(lease('c', 'second'));
    expect(await store.complete(lease('c', 'second'), Buffer.from('theirs'))).toBe(false);
    expect(await store.complete(lease('c'), Buffer.from('ours'))).toBe(true);
    await store.renew(lease('c'));
    expect(await store.claim(lease('c', 'second'))).toEqual({ state: 'done', reply: Buffer.from('ours') });
  });
});
