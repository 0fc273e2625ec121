// What a shutdown does with jobs, with the ops server, and under PM2's default settings.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';
import { expect, onTestFinished, test, vi } from 'vitest';
import { EXPRESS_VERSIONS, send } from '../support/callers.ts';
import { instance } from '../support/harness.ts';

/** Long enough for a shutdown to look at its connections a few times. */
const aFewPolls = () => sleep(100);

async function listening(app) {
  const server = app.listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

function startJob(resilience) {
  let end;
  void resilience.run({}, () => new Promise((resolve) => (end = resolve)));
  return end;
}

test('onDrained waits for the jobs that are running, and the shutdown for those that start later', async () => {
  const { resilience } = instance();
  const [onDrained, onStopped] = [vi.fn(), vi.fn()];
  const endFirst = startJob(resilience);
  const stopping = resilience.gracefulShutdown([], { signals: [], delayMs: 0, onDrained })().then(onStopped);
  await aFewPolls();
  expect(onDrained).not.toHaveBeenCalled();

  // A worker takes new jobs until onDrained stops it.
  const endSecond = startJob(resilience);
  endFirst();
  await expect.poll(() => onDrained).toHaveBeenCalled();
  await aFewPolls();
  expect(onStopped).not.toHaveBeenCalled();
  endSecond();
  await stopping;
  expect(onStopped).toHaveBeenCalledWith({ unfinished: 0 });
});

test.each([
  ['never ends is counted as unfinished', false, 1],
  ['onDrained ends is not', true, 0],
])('a job that %s', async (_what, isEnded, unfinished) => {
  const { resilience, clock } = instance();
  const end = startJob(resilience);
  const onDrained = () => isEnded && end();
  const stopping = resilience.gracefulShutdown([], { signals: [], delayMs: 0, onDrained })();
  await aFewPolls();
  await clock.advance(20_000);
  await aFewPolls();
  await clock.advance(1000);
  expect(await stopping).toEqual({ unfinished });
});

test.each(EXPRESS_VERSIONS)('an ops server that is passed too answers until the end, on %s', async (_, express) => {
  const { resilience } = instance();
  const service = await listening(express().use(resilience.ops(), (_req, res) => res.end()));
  const ops = await listening(express().use(resilience.ops()));
  let seen;
  async function onDrained() {
    seen = [service.server.listening, (await send(`${ops.url}/healthz`)).status];
  }
  await resilience.gracefulShutdown([service.server, ops.server], { signals: [], delayMs: 0, onDrained })();
  expect([...seen, ops.server.listening]).toEqual([false, 200, false]);
});

test.each([
  [{}, false],
  [{ kill_timeout: '30000' }, true],
])("under PM2 with %j, the default delay is kept only if it ends before PM2's kill", async (env, isDelayed) => {
  for (const [name, value] of Object.entries({ pm_id: '0', ...env })) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { resilience, clock } = instance();
  const { server } = await listening(express());
  const stopping = resilience.gracefulShutdown(server, { signals: [] })();
  await aFewPolls();
  expect(server.listening).toBe(isDelayed);
  await clock.advance(5000);
  await stopping;
});
