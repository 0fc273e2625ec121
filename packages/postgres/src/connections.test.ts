import { EventEmitter } from 'node:events';
import { createRuntime } from '@muruna/core';
import { expect, test } from 'vitest';
import { Connections } from './connections.ts';
import { claimantOf } from './turns.ts';

test('a pool is listed once, and says who holds its connections', async () => {
  const counts = { options: { max: 5 }, totalCount: 5, idleCount: 0, waitingCount: 0 };
  const pool = Object.assign(new EventEmitter(), counts, { connect: async () => ({}) });
  const runtime = createRuntime();
  const [connections] = ['db', 'reports'].map((name) => {
    const policy = { kind: 'policy', name };
    runtime.guards.add(policy);
    return Connections.of(pool, policy, runtime);
  });
  const route = { method: 'GET', currentRoute: '/orders/:id', client: 'ada' };
  for (const [request, heldMs] of [
    [{ method: 'JOB' }, 5],
    [route, 30],
    [route, 20],
    [undefined, 1],
  ]) {
    connections.join({ claimant: claimantOf(request), heldMs, accept: () => true });
  }
  await Promise.resolve();

  expect(runtime.guards.of('pool').map(({ name }) => name)).toEqual(['db']);
  expect(runtime.guards.find('pool', 'db').status()).toEqual({
    size: 5,
    inUse: 5,
    waiting: 0,
    policies: ['db', 'reports'],
    holders: [
      { name: 'GET /orders/:id', connections: 2, longestMs: 30 },
      { name: 'JOB', connections: 1, longestMs: 5 },
      { name: 'background', connections: 1, longestMs: 1 },
      { name: 'direct', connections: 1, longestMs: 0 },
    ],
  });
});
