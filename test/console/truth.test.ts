import express from 'express';
import { expect, it } from 'vitest';
import { serve } from '../support/harness.ts';
import { describeWith } from '../support/programs.ts';
import { eventually, startRedis } from '../support/redis.ts';
import { confirm, press, region, row, service, shows, signIn, useChromium } from './browser.ts';

const PHONE = { viewport: { width: 390, height: 844 } };

describeWith('chromium', 'redis-server')('the console', () => {
  useChromium();

  it('drains an instance, and offers no drain of the last one', async () => {
    const redis = (await startRedis()).url;
    const [a, b] = await Promise.all([service({ redis }), service({ redis })]);
    await eventually(async () => expect((await a.control('status')).instances).toHaveLength(2));
    const [, { id }] = (await a.control('status')).instances;
    const page = await signIn(a.url);

    await press(row(page, 'Instances', id), 'Drain');
    await shows(page.getByRole('dialog'), 'replace an instance that is not ready');
    await confirm(page, 'Drain');

    expect((await fetch(`${b.url}/readyz`)).status).toBe(503);
    await shows(region(page, 'Overrides'), `instances.${id}.drained`);
    expect(await page.getByRole('button', { name: 'Drain' }).count()).toBe(0);
  });

  it('asks for a unit, and says that a feature which is off in code stays on only for a time', async () => {
    const { url, resilience, control } = await service();
    resilience.feature('beta', { enabled: false });
    const page = await signIn(url);
    const dialog = page.getByRole('dialog');

    await press(row(page, 'Features and jobs', 'beta'), 'Switch on');
    await shows(dialog, /lasts only for the time below.*undoes itself after 1h/s);
    await confirm(page, 'Switch on', { 'For how long': '2h' });
    await press(row(page, 'Dependencies', 'shipping'), 'More');
    await press(dialog, /^Change the timeout/);
    await dialog.getByLabel('Timeout').fill('2');
    await press(dialog, 'Apply');

    await shows(dialog, 'Give a time with its unit');
    expect((await control('audit')).entries).toMatchObject([{ path: 'features.beta.enabled', forMs: 7_200_000 }]);
  });

  it('on a phone lists a refusing limit first, keeps headings and labels, and unblocks a cleared client', async () => {
    const { url, resilience } = await service();
    resilience.rateLimit({ name: 'api', limit: 100 });
    const limit = resilience.rateLimit({ name: 'search', limit: 1, keyGenerator: () => 'k1', label: () => 'Acme' });
    const api = await serve(express().use(limit, (_req, res) => res.end()));
    for (let turn = 0; turn < 3; turn++) await fetch(api);
    const page = await signIn(url, PHONE);
    const dialog = page.getByRole('dialog');
    await shows(region(page, 'Rate limits'), /search.*api/s);

    await press(row(page, 'Rate limits', 'search'), 'Top clients');
    await shows(dialog, /Most refused.*Busiest/s);
    await press(row(page, 'Busiest', 'Acme'), 'Block');
    await shows(dialog, /Block key:\S+ \(Acme\) in search/);
    await confirm(page, 'Block');
    await shows(region(page, 'Overrides'), 'Acme');

    await press(row(page, 'Rate limits', 'search'), 'Look up client');
    await dialog.getByLabel('Client').fill('k1');
    await press(dialog, 'Look up');
    await press(dialog, 'Clear count');
    await shows(dialog, 'Cleared, but still blocked');
    await press(dialog, 'Unblock');
    await confirm(page, 'Undo');
    expect((await fetch(api)).status).toBe(200);
  });

  it.each([390, 730, 820])('keeps the verdict uncovered beside a long service name at %d px', async (width) => {
    const { url } = await service({ service: 'checkout-and-payments-orchestrator-'.repeat(2).concat('eu') });
    const page = await signIn(url, { viewport: { width, height: 900 } });
    const [badge, buttons] = await Promise.all(
      ['.state .badge', '.actions'].map((part) => page.locator(`.masthead ${part}`).boundingBox()),
    );
    expect(badge.x + badge.width <= buttons.x || badge.y >= buttons.y + buttons.height).toBe(true);
    expect(buttons.x + buttons.width).toBeLessThanOrEqual(width);
  });
});
