import express from 'express';
import { expect, it } from 'vitest';
import { muruna } from '../control/support.ts';
import { fakeUpstream, instance, serve } from '../support/harness.ts';
import { describeWith } from '../support/programs.ts';
import { row, shows, signIn, TOKEN, useChromium } from './browser.ts';

describeWith('chromium')('calls that no client guards', () => {
  useChromium();

  it('are listed by host in the command and the console', async () => {
    const { resilience } = instance({ controlToken: TOKEN, clock: undefined });
    const upstream = (await fakeUpstream()).script(503);
    for (let i = 0; i < 3; i++) await resilience.run({}, () => fetch(upstream.url));
    const url = await serve(express().use(resilience.ops()));
    const { host } = new URL(upstream.url);

    const { stdout } = await muruna(['status', '--url', url], { MURUNA_TOKEN: TOKEN });
    expect(stdout).toMatch(new RegExp(`UNGUARDED HOST.*\n +${host} +3 +1 +\\S+ +0 +0\n`));
    const page = await signIn(url);
    await shows(row(page, 'Unguarded calls', host).locator('[data-label=Failed]'), '1');
  });
});
