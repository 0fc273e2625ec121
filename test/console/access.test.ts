import express from 'express';
import express4 from 'express4';
import { expect, it } from 'vitest';
import { instance, serve } from '../support/harness.ts';
import { describeWith } from '../support/programs.ts';
import {
  offerToken,
  press,
  READ_TOKEN,
  region,
  row,
  service,
  shows,
  signIn,
  TOKEN,
  useChromium,
  visit,
} from './browser.ts';

describeWith('chromium')('getting into the console', () => {
  useChromium();

  it('shows no data and raises no security event before a token is offered', async () => {
    const { url, resilience } = await service();
    const events = [];
    resilience.on('security', (event) => events.push(event));
    const page = await visit(`${url}/console`);
    await page.getByLabel('Token').waitFor();
    expect(events).toEqual([]);

    await offerToken(page, 'not-the-token');
    await shows(page.getByRole('alert'), 'The token is missing or wrong.');
    await offerToken(page, 'pasted “badly”');
    await shows(page.getByRole('alert'), 'printable ASCII');
    expect(await page.content()).not.toContain('shipping');
  });

  it('says when the control API is off, and how to turn it on', async () => {
    const { url } = await service({ controlToken: '', controlReadToken: '' });
    const page = await visit(`${url}/console`);
    await press(page, /No token/);
    await shows(page.getByRole('main'), /The control API is off.*MURUNA_TOKEN/s);
    await press(page, 'Try again');
    await offerToken(page, TOKEN);
    await shows(page.getByRole('heading'), 'The control API is off');
  });

  it('keeps the token only when asked to, and forgets it and the data on signing out', async () => {
    const page = await signIn((await service()).url);
    const stored = () => page.evaluate(() => sessionStorage.length + localStorage.length + document.cookie.length);
    expect(await stored()).toBe(0);

    await page.reload();
    await page.getByLabel('Stay signed in').check();
    await offerToken(page, TOKEN);
    await region(page, 'Dependencies').waitFor();
    await page.reload();
    await press(page, 'Sign out');
    await page.getByLabel('Token').waitFor();
    expect(await stored()).toBe(0);
    expect(await page.content()).not.toContain('shipping');
  });

  it('drops the data when the service stops taking the token', async () => {
    let ops = (await service()).resilience.ops();
    const page = await signIn(await serve(express().use((req, res, next) => ops(req, res, next))));
    ops = instance({ controlToken: 'rotated-7c2e91b04d6f83a5' }).resilience.ops();
    await page.getByLabel('Token').waitFor();
    await shows(page.getByRole('alert'), 'missing or wrong');
    expect(await page.content()).not.toContain('shipping');
  });

  it('lets a read-only token look, with every control that changes something disabled', async () => {
    const { url, resilience, control } = await service();
    resilience.rateLimit({ name: 'api', limit: 5 });
    resilience.shed({ name: 'shop' });
    resilience.feature('suggestions');
    await control('changes', { command: 'breaker', name: 'shipping', mode: 'open' });
    const page = await signIn(url, { token: READ_TOKEN });
    await shows(page.getByRole('banner'), 'Read-only token');
    expect(await page.locator('button:enabled').allInnerTexts()).toEqual(['Sign out', 'Top clients', 'Look up client']);

    await press(row(page, 'Rate limits', 'api'), 'Look up client');
    await page.getByLabel('Client', { exact: true }).fill('203.0.113.7');
    await page.keyboard.press('Enter');
    await shows(page.getByRole('dialog'), '0 used, 5 left');
  });

  it.each([
    ['Express 5', '/internal/v1.2/console', express],
    ['Express 5', '/internal/v1.2/console/', express],
    ['Express 4', '/internal/v1.2/console', express4],
    ['Express 4', '/internal/v1.2/console/?from=alert', express4],
  ])('works on %s at %s', async (_name, path, createApp) => {
    const { resilience } = await service();
    const page = await visit(`${await serve(createApp().use('/internal/:version', resilience.ops()))}${path}`);
    await offerToken(page, TOKEN);
    await shows(region(page, 'Dependencies'), 'shipping');
  });
});
