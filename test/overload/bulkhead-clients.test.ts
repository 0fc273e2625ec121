import express from 'express';
import { expect, test, vi } from 'vitest';
import { instance, serve } from '../support/harness.ts';

const keyGenerator = (req) => req.query.client;

test.each([
  ['a limit', (resilience) => resilience.rateLimit({ name: 'api', limit: 100, windowMs: 1000, keyGenerator })],
  ['a shed', (resilience) => resilience.shed({ name: 'api', keyGenerator })],
])("one caller's batch in a bulkhead costs another nothing, where %s names them", async (_, guard) => {
  const { resilience } = instance();
  const db = resilience.policy({ name: 'db' });
  const calls = { batch: [], quiet: [] };
  const started = [];
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  const app = express().use(resilience.middleware(), guard(resilience), (req, res) => {
    const { client, count } = req.query;
    const work = () => started.push(client) && opened;
    calls[client] = Array.from({ length: Number(count) }, () => db.run(work).catch(({ code }) => code));
    res.end();
  });
  const url = await serve(app);
  await fetch(`${url}/?client=batch&count=1500`);
  await fetch(`${url}/?client=quiet&count=50`);
  await vi.waitFor(() => expect(started).toHaveLength(256));
  open('done');

  expect(await Promise.all(calls.quiet)).toEqual(Array(50).fill('done'));
  expect(await Promise.all(calls.batch)).toEqual([...Array(1230).fill('done'), ...Array(270).fill('BULKHEAD_FULL')]);
  expect(started.lastIndexOf('quiet')).toBeLessThan(256 + 2 * 50);
});
