import { Command } from 'commander';
import express from 'express';
import { expect, it, onTestFinished, vi } from 'vitest';
import { DESCRIPTORS, KINDS, TUNABLE_KINDS } from '../../packages/control/src/kinds/kinds.ts';
import { createRuntime } from '../../packages/core/src/index.ts';
import { count } from '../../packages/core/src/setting.ts';
import { instance, serve } from '../support/harness.ts';
import { describeWith } from '../support/programs.ts';
import { row, shows, signIn, TOKEN, useChromium } from './browser.ts';

KINDS.crew = {
  list: 'crews',
  title: 'Worker crews',
  heading: 'CREW',
  settings: { size: count(1, 100).default(4) },
  status: ({ busy }) => ({ busy }),
  counts: ['jobs'],
  // Any event will do for the test.
  count: (events, add) => events.on('warning', ({ message }) => add(message, 'jobs')),
  columns: { BUSY: ({ busy, settings }) => `${busy} / ${settings.size}`, JOBS: ({ lastMinute }) => lastMinute.jobs },
};
DESCRIPTORS.push(['crew', KINDS.crew]);
TUNABLE_KINDS.push('crew');

describeWith('chromium')('a new kind of guard', () => {
  useChromium();

  it('can be changed, and appears in status, the command and the console, with its descriptor alone', async () => {
    const { Control } = await import('../../packages/control/src/control.ts');
    const { addStatus } = await import('../../packages/cli/src/commands/status.ts');
    const runtime = createRuntime();
    const control = new Control(runtime, { service: 'shop', controlToken: TOKEN }, false);
    control.join(undefined);
    onTestFinished(() => control.close());
    control.settings.declare('crew', 'thumbnails', {}, (settings) => ({
      kind: 'crew',
      name: 'thumbnails',
      busy: 3,
      settings,
      configure(latest) {
        this.settings = latest;
      },
    }));
    runtime.events.emit('warning', { message: 'thumbnails' });
    // The built package supplies only the console's page.
    const url = await serve(express().use(control.router(), instance({ controlToken: TOKEN }).resilience.ops()));

    const headers = { authorization: `Bearer ${TOKEN}` };
    const body = JSON.stringify({ command: 'set', settings: { 'crews.thumbnails.size': 8 } });
    expect((await fetch(`${url}/control/changes`, { method: 'POST', headers, body })).status).toBe(200);
    const { instances } = await (await fetch(`${url}/control/status`, { headers })).json();
    expect(instances[0].crews).toEqual([
      { name: 'thumbnails', settings: { size: 8 }, busy: 3, lastMinute: { jobs: 1 } },
    ]);

    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    vi.stubEnv('MURUNA_TOKEN', TOKEN);
    onTestFinished(() => void vi.restoreAllMocks().unstubAllEnvs());
    const program = new Command().option('--url <url>');
    addStatus(program);
    await program.parseAsync(['status', '--url', url], { from: 'user' });
    expect(log.mock.calls[0][0]).toMatch(/CREW +BUSY +JOBS\n +thumbnails +3 \/ 8 +1\n/);

    await shows(row(await signIn(url), 'Worker crews', 'thumbnails'), /size 8\s+3\s+1/);
  });
});
