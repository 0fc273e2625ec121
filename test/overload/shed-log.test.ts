import express from 'express';
import { expect, test } from 'vitest';
import { latch, send } from '../support/callers.ts';
import { instance, serve } from '../support/harness.ts';

test('a shed that rejects says so once a minute, even with no adaptive limit in force', async () => {
  const { resilience, clock, logs } = instance();
  const shed = resilience.shed({ name: 'api', priority: 'low', minPriority: 'normal' });
  const url = `${await serve(express().use(shed))}/orders`;
  await send(url);
  await send(url);
  expect(logs).toMatchObject([
    { level: 40, msg: 'shed api is rejecting requests: their priority is below minPriority' },
  ]);
  await clock.advance(60_000);
  await send(url);
  expect(logs).toHaveLength(2);
});

test('a rejection from the queue is logged as overload', async () => {
  const { resilience, clock, logs } = instance();
  const started = latch();
  const shed = resilience.shed({ name: 'api', maxConcurrency: 1 });
  const url = `${await serve(express().use(shed, () => started.open()))}/orders`;
  send(url).catch(() => {});
  await started;
  const rejected = send(url);
  await expect.poll(() => clock.advance(100).then(() => logs.length), { timeout: 20_000 }).toBe(1);
  expect((await rejected).status).toBe(503);
  expect(logs[0].msg).toBe('shed api is rejecting requests: more arrive than the service can start in time');
});
