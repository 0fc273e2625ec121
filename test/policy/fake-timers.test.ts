import { mock } from 'node:test';
import express from 'express';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ok, send } from '../support/callers.ts';
import { errorOf, hang } from '../support/dependencies.ts';
import { instance, serve } from '../support/harness.ts';

describe.each([
  ["Vitest's", () => vi.useFakeTimers(), () => vi.useRealTimers()],
  ["node:test's", () => mock.timers.enable(), () => mock.timers.reset()],
])('after %s fake timers', (_, fake, restore) => {
  test('timeouts still fire', async () => {
    const db = instance({ clock: undefined }).resilience.policy({ name: 'db', timeoutMs: 20 });
    onTestFinished(restore);
    fake();
    await db.run(() => 'rows');
    restore();
    expect(await errorOf(db.run(hang))).toMatchObject({ code: 'TIMEOUT' });
  });

  test('a shed still admits requests', async () => {
    const { resilience } = instance({ clock: undefined });
    const url = await serve(express().use(resilience.shed({ name: 'all' }), ok));
    onTestFinished(restore);
    fake();
    expect((await send(url)).status).toBe(200);
    restore();
    expect((await Promise.all([send(url), send(url)])).map(({ status }) => status)).toEqual([200, 200]);
  });
});
