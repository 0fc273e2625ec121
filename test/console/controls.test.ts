import express from 'express';
import { expect, it } from 'vitest';
import { fakeUpstream, serve } from '../support/harness.ts';
import { describeWith } from '../support/programs.ts';
import { confirm, press, problem, region, row, service, shows, signIn, useChromium } from './browser.ts';

describeWith('chromium')("the console's controls", () => {
  useChromium();

  it('forces a breaker open so that calls to the upstream stop, and undoes it', async () => {
    const { url, shipping, upstream, control } = await service();
    const call = () => shipping.get('/estimate', { fallback: () => 'flat rate' });
    const page = await signIn(url);
    const dialog = page.getByRole('dialog');

    await press(row(page, 'Dependencies', 'shipping'), 'Force open');
    await dialog.getByLabel('For how long').fill('15m');
    await dialog.getByLabel('Why').fill('carrier outage');
    await call();
    expect(upstream.count).toBe(1);

    await press(dialog, 'Force open');
    await shows(dialog, /auto → open.*Expires in 1[45]m.*Applied on this instance only/s);
    for (let turn = 0; turn < 5; turn++) expect((await call()).data).toBe('flat rate');
    expect(upstream.count).toBe(1);
    const [override] = (await control('status')).overrides;
    expect(override).toMatchObject({ who: 'on-call', reason: 'carrier outage', expiresAt: override.at + 900_000 });

    await press(dialog, 'Undo');
    await shows(dialog, /Undone.*open → auto/s);
    expect((await call()).degraded).toBe(false);
    expect(upstream.count).toBe(2);
    await press(dialog, 'Done');
    await shows(region(page, 'Audit trail'), /on-call undid.*on-call changed.*carrier outage/s);
  });

  it('takes one replica out, and shows which', async () => {
    const [a, b] = [await fakeUpstream(), await fakeUpstream()];
    const { url, shipping } = await service({}, { baseUrl: [a.url, b.url] });
    const page = await signIn(url);
    const dialog = page.getByRole('dialog');
    await press(row(page, 'Dependencies', 'shipping'), 'More');
    await press(dialog, new RegExp(`^Take ${a.url} out`));
    await confirm(page, 'Take out');
    await shows(
      row(page, 'Dependencies', 'shipping'),
      new RegExp(`1 of 2 replicas in service.*${a.url} is forced out`, 's'),
    );
    for (let turn = 0; turn < 4; turn++) await shipping.get('/');
    expect([a.count, b.count]).toEqual([0, 4]);
  });

  it('changes nothing when the confirmation is cancelled', async () => {
    const { url, control } = await service();
    const page = await signIn(url);
    await press(row(page, 'Dependencies', 'shipping'), 'Force open');
    await press(page.getByRole('dialog'), 'Cancel');
    expect((await control('audit')).entries).toEqual([]);
  });

  it('switches a feature off, lists the override with its time left, and undoes it from the list', async () => {
    const { url, resilience } = await service();
    const feature = resilience.feature('suggestions');
    const page = await signIn(url);
    await press(row(page, 'Features and jobs', 'suggestions'), 'Switch off');
    await confirm(page, 'Switch off', { Why: 'too slow' });
    expect(feature.enabled).toBe(false);

    await shows(row(page, 'Overrides', 'suggestions'), /true → false.*on-call: too slow.*59m \d+s left/s);
    await press(row(page, 'Overrides', 'suggestions'), 'Undo');
    await confirm(page, 'Undo');
    expect(feature.enabled).toBe(true);
  });

  it("lowers a limit, and looks up and clears a client's count", async () => {
    const { url, resilience } = await service();
    const limit = resilience.rateLimit({ name: 'api', limit: 100, windowMs: 600_000 });
    const api = await serve(express().use(limit, (_req, res) => res.end()));
    const page = await signIn(url);
    await press(row(page, 'Rate limits', 'api'), 'Change limit');
    expect(await confirm(page, 'Apply', { 'Requests per': '1' })).toContain('100 → 1');
    expect([(await fetch(api)).status, (await fetch(api)).status]).toEqual([200, 429]);

    await problem(page, 'The api limit is refusing 50%').waitFor();
    await press(row(page, 'Rate limits', 'api'), 'Look up client');
    await page.getByLabel('Client', { exact: true }).fill('127.0.0.1');
    await press(page.getByRole('dialog'), 'Look up');
    await shows(page.getByRole('dialog'), '1 used, 0 left');
    expect(await confirm(page, 'Clear count')).toContain('from 1 to 0');
    expect((await fetch(api)).status).toBe(200);
  });

  it('names the setting that callers who share a count need', async () => {
    const { url, resilience } = await service();
    const api = await serve(express().use(resilience.rateLimit({ name: 'api', limit: 100 }), (_req, res) => res.end()));
    for (const host of [7, 8]) await fetch(api, { headers: { 'x-forwarded-for': `203.0.113.${host}` } });
    await shows(problem(await signIn(url), 'share one count in api'), "app.set('trust proxy', 1)");
  });

  it('blocks a subnet', async () => {
    const { url, resilience } = await service();
    const limit = resilience.rateLimit({ name: 'api', limit: 100 });
    const api = await serve(express().use(limit, (_req, res) => res.end()));
    const page = await signIn(url);
    await press(row(page, 'Rate limits', 'api'), 'Look up client');
    await page.getByLabel('Client', { exact: true }).fill('127.0.0.9/24');
    await press(page.getByRole('dialog'), 'Look up');
    await shows(page.getByRole('dialog'), 'a count of its own, and a limit of 100');
    await press(page.getByRole('dialog'), 'Block');
    expect(await confirm(page, 'Block')).toContain('127.0.0.0/24');
    expect((await fetch(api)).status).toBe(429);
  });

  it('changes retries, timeout, pace, hedging and a forced-closed breaker, then undoes them all', async () => {
    const { url, control } = await service();
    const settings = async () => (await control('status')).instances[0].dependencies[0].settings;
    const before = await settings();
    const page = await signIn(url);
    for (const [item, label, answers] of [
      [/^Change the timeout/, 'Apply', { Timeout: '500ms' }],
      [/^Set the pace/, 'Apply', { 'Attempts allowed': '7' }],
      [/^Start hedging/, 'Start hedging'],
      [/shipping closed/, 'Force closed'],
      [/^Stop retries/, 'Stop retries'],
    ]) {
      await press(row(page, 'Dependencies', 'shipping'), 'More');
      expect(await page.getByRole('dialog').innerText()).not.toContain('Inject');
      await press(page.getByRole('dialog'), item);
      await confirm(page, label, answers);
      if (label === 'Start hedging') expect((await settings()).hedge).toBeTruthy();
    }
    const pace = { limit: 7, windowMs: 1000 };
    expect(await settings()).toMatchObject({ retry: false, hedge: false, timeoutMs: 500, pace, breakerMode: 'closed' });

    await press(region(page, 'Overrides'), 'Undo all');
    await confirm(page, 'Undo all');
    expect(await settings()).toEqual(before);
  });

  it('injects a fault where the code allows it, and ends it from the list of problems', async () => {
    const { url, shipping } = await service({ allowFaults: true }, { retry: false });
    const page = await signIn(url);
    await press(row(page, 'Dependencies', 'shipping'), 'More');
    await press(page.getByRole('dialog'), /^Inject a fault/);
    await confirm(page, 'Inject fault', { Fault: 'Error replies', Status: '502' });
    await expect(shipping.get('/')).rejects.toMatchObject({ upstreamStatus: 502 });

    await press(problem(page, '100% of attempts get an error (502)'), 'End fault');
    await confirm(page, 'End fault');
    expect((await shipping.get('/')).status).toBe(200);
  });

  it('refuses low priorities, and stops shedding', async () => {
    const { url, resilience } = await service();
    const shed = resilience.shed({ name: 'shop', priority: 'low' });
    const api = await serve(express().use(shed, (_req, res) => res.end()));
    const page = await signIn(url);
    await press(row(page, 'Load shedding', 'shop'), 'Set priorities');
    await confirm(page, 'Apply', { Admit: 'critical only' });
    expect((await fetch(api)).status).toBe(503);
    await problem(page, 'shop is set to admit critical only').waitFor();

    await press(row(page, 'Load shedding', 'shop'), 'Stop shedding');
    await confirm(page, 'Stop shedding');
    expect((await fetch(api)).status).toBe(200);
  });

  it("changes any setting, and shows the service's objection without losing what was typed", async () => {
    const page = await signIn((await service()).url);
    const dialog = page.getByRole('dialog');
    await press(page, 'Change a setting');
    await dialog.getByLabel('Setting').fill('clients.shiping.retry.attempts');
    await dialog.getByLabel('New value').fill('2');
    await press(dialog, 'Apply');
    await shows(dialog.getByRole('alert'), /nothing called clients.shiping.*clients.shipping/s);
    expect(await confirm(page, 'Apply', { Setting: 'clients.shipping.retry.attempts' })).toContain('3 → 2');
  });

  it('says that a change may have been made when its reply is lost', async () => {
    const page = await signIn((await service()).url);
    await page.route('**/control/changes', (route) => route.fetch().then(() => route.abort()));
    await press(row(page, 'Dependencies', 'shipping'), 'Force open');
    await press(page.getByRole('dialog'), 'Force open');
    await shows(page.getByRole('alert'), 'may or may not have been made');
    await shows(page.locator('.override'), 'auto → open');
  });
});
