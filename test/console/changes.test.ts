import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.ts';
import { confirm, press, refresh, region, row, service, shows, signIn, useChromium } from './browser.ts';

describeWith('chromium')('what the console says of a change', { timeout: 60_000 }, () => {
  useChromium();

  it('warns whose override it will replace, even one made while the dialog is open, and what Undo brings', async () => {
    const { url, control } = await service();
    const page = await signIn(url);
    const dialog = page.getByRole('dialog');
    await press(row(page, 'Dependencies', 'shipping'), 'More');
    await press(dialog, /^Change the timeout/);
    expect(await dialog.innerText()).not.toContain('replaces');
    const settings = { 'clients.shipping.timeoutMs': 700 };
    await control('changes', { command: 'set', settings, who: 'kim', reason: 'slow carrier' });
    await refresh(page);
    await shows(dialog, /This replaces kim's override .* = 700 \(slow carrier\)/);

    const reply = await confirm(page, 'Apply', { Timeout: '2s' });

    expect(reply).toMatch(/700 → 2000.*Replaces kim's override.*After undo or expiry: 20000.*test: Applied/s);
    await shows(region(page, 'Overrides'), /700 → 2000.*After undo or expiry: 20000/s);
    await press(region(page, 'Overrides'), 'Undo');
    await shows(dialog, /goes back to 20000.*This ends on-call's override/s);
  });

  it('warns before a number replaces a percentage of a limit', async () => {
    const { url, resilience, control } = await service();
    resilience.rateLimit({ name: 'api', limit: 100 });
    await control('changes', { command: 'scale', name: 'api', scale: 0.5, who: 'kim' });
    const page = await signIn(url);
    await press(row(page, 'Rate limits', 'api'), 'Change limit');
    await shows(page.getByRole('dialog'), /This replaces kim's override .*limits.api.scale = 0.5/);
    expect(await confirm(page, 'Apply')).toContain("Ends kim's override");
  });

  it('says what is in force when a timeout passes the deadline, or an override is ignored', async () => {
    const { url, control } = await service({}, { timeoutMs: 100, deadlineMs: 500 });
    const settings = { 'clients.shipping.pace.limit': 5, 'clients.shipping.pace.windowMs': 1000 };
    await control('changes', { command: 'set', settings });
    await control('changes', { command: 'undo', id: 'clients.shipping.pace.windowMs' });
    const page = await signIn(url);
    await shows(row(page, 'Overrides', 'pace.limit'), /ignored on 1 instance · in force: \(unset\)/);

    await press(page, 'Change a setting');
    const reply = await confirm(page, 'Apply', { Setting: 'clients.shipping.timeoutMs', 'New value': '2s' });

    expect(reply).toMatch(/Changed, but not in force as given.*100 → 2000.*in force: 500/s);
    await shows(row(page, 'Overrides', 'timeoutMs'), /in force: 500.*held to 500 by deadlineMs/s);
    await shows(region(page, 'Dependencies'), 'timeout 2s, held to 500ms');
  });

  it('loses no outcome whose dialog has gone, and lets none take over another dialog', async () => {
    const { url } = await service();
    const page = await signIn(url);
    const dialog = page.getByRole('dialog');
    const held = [];
    await page.route('**/control/changes', (route) => held.push(route));
    for (const value of ['never', '300', '400']) {
      await press(page, 'Change a setting');
      await dialog.getByLabel('Setting').fill('clients.shipping.timeoutMs');
      await dialog.getByLabel('New value').fill(value);
      await press(dialog, 'Apply');
      await page.keyboard.press('Escape');
    }
    await expect.poll(() => held.length, { timeout: 15_000 }).toBe(3);
    const notice = (title) => page.getByRole('alert', { name: `Change a setting: ${title}` });

    await held[0].continue();
    await shows(notice('Failed'), /timeoutMs.*never/s);
    expect(await dialog.count()).toBe(0);

    await press(row(page, 'Dependencies', 'shipping'), 'Force open');
    await dialog.getByLabel('Why').fill('half typ');
    await Promise.all([held[1].continue(), held[2].abort()]);
    await shows(notice('Changed'), /20000 → 300.*test: Applied/s);
    await shows(notice('Not confirmed'), 'may or may not have been made');
    expect(await dialog.getByLabel('Why').inputValue()).toBe('half typ');

    await page.keyboard.press('Escape');
    await press(notice('Failed'), 'Dismiss');
    expect(await page.locator('.outcome').count()).toBe(2);
  });

  it('takes a typed duration, says what is wrong with a bad one, and shows it in the audit trail', async () => {
    const { url, control } = await service();
    const page = await signIn(url);
    const dialog = page.getByRole('dialog');
    await press(row(page, 'Dependencies', 'shipping'), 'Force open');
    for (const [typed, objection] of [
      ['90', 'with its unit'],
      ['31d', '30d at most'],
    ]) {
      await dialog.getByLabel('For how long').fill(typed);
      await press(dialog, 'Force open');
      await shows(dialog.getByRole('alert'), objection);
    }
    await confirm(page, 'Force open', { 'For how long': ' 1h 30m' });
    expect((await control('audit')).entries).toMatchObject([{ forMs: 5_400_000 }]);
    await shows(region(page, 'Audit trail'), 'from auto to open for 1h 30m');
  });
});
