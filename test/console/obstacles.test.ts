import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.ts';
import { confirm, press, problem, refresh, region, row, service, shows, signIn, useChromium } from './browser.ts';

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** A service with 40 dependencies, of which `shipping` is the last by name. */
async function crowded(options) {
  const made = await service(options, { retry: false });
  for (let number = 10; number < 49; number++) made.resilience.policy({ name: `db-${number}` });
  return made;
}

describeWith('chromium')('the console stays out of the way', { timeout: 60_000 }, () => {
  useChromium();

  it('lets no double Enter, held Enter or double click skip a confirmation or a reply', async () => {
    const { url, control } = await service();
    const page = await signIn(url);
    const dialog = page.getByRole('dialog');
    const changes = async () => (await control('audit')).entries.length;
    // However slow the machine, the second press then comes at once.
    const now = Date.now();
    await page.clock.setFixedTime(now);

    await row(page, 'Dependencies', 'shipping').getByRole('button', { name: 'Force open' }).press('Enter');
    await page.keyboard.down('Enter');
    await page.clock.setFixedTime(now + 1000);
    await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    expect([await dialog.locator('[aria-disabled]').count(), await changes()]).toEqual([0, 0]);
    await page.keyboard.press('Enter');
    await shows(dialog, 'auto → open');
    await page.keyboard.press('Enter');
    expect([await dialog.count(), await changes()]).toEqual([1, 1]);
    await press(dialog, 'Done');

    await press(row(page, 'Dependencies', 'shipping'), 'More');
    const box = await dialog.getByRole('button', { name: /shipping closed/ }).boundingBox();
    const spot = [box.x + 20, box.y + 10];
    await page.mouse.click(...spot);
    // Wherever the layout has put the button that confirms, the second click lands on it.
    await dialog.getByRole('button', { name: 'Force closed' }).evaluate((button) => {
      Object.assign(button.style, { position: 'fixed', inset: 0 });
    });
    await page.mouse.click(...spot);
    expect([await dialog.locator('[aria-disabled]').count(), await changes()]).toEqual([0, 1]);
    await page.clock.setFixedTime(now + 2000);
    await page.mouse.click(...spot);
    await shows(dialog, 'open → closed');
  });

  it('leaves nothing frozen after Esc, with the focus and the pointer still on a problem', async () => {
    const { url, resilience } = await service();
    const depths = { a: 10, b: 8 };
    for (const name of Object.keys(depths)) resilience.queue({ name, depth: () => depths[name], capacity: 10 });
    resilience.feature('suggestions');
    resilience.rateLimit({ name: 'api', limit: 10 });
    const page = await signIn(url);
    await problem(page, 'queue a').getByRole('button').first().click();
    await page.keyboard.press('Escape');

    Object.assign(depths, { a: 8, b: 10 });
    await refresh(page);

    await shows(page.locator('.problem').first(), 'queue b is full');
  });

  it('offers nothing in a menu that the service refuses', async () => {
    const { url, resilience, control } = await service({ allowFaults: true });
    resilience.policy({ name: 'ledger' });
    await control('changes', { command: 'retries', name: 'shipping', enabled: false });
    const page = await signIn(url);
    const offered = async (name) => {
      await press(row(page, 'Dependencies', name), 'More');
      const text = await page.getByRole('dialog').innerText();
      await page.keyboard.press('Escape');
      return ['Resume retries', 'Start hedging'].filter((label) => text.includes(label));
    };
    expect([await offered('shipping'), await offered('ledger')]).toEqual([['Resume retries'], ['Start hedging']]);
  });

  it("forces an endpoint closed, open and back from its dependency's menu", async () => {
    const { url, resilience, control } = await service();
    const db = resilience.policy({ name: 'db', breaker: { consecutiveFailures: 3, openMs: 600_000 } });
    const call = (key) => db.run(() => (key === 'eu.1' ? Promise.reject(new Error('down')) : 'ok'), { key });
    for (let turn = 0; turn < 6; turn++) for (const key of ['us', 'eu.1']) await call(key).catch(() => {});
    const page = await signIn(url);
    const dialog = page.getByRole('dialog');
    for (const [label, mode] of [
      ['Force endpoint closed', 'closed'],
      ['Force endpoint open', 'open'],
      ['Endpoint back to auto', undefined],
    ]) {
      await press(row(page, 'Dependencies', 'db'), 'More');
      await press(dialog, /^Endpoint eu.1 of db/);
      await press(dialog, new RegExp(`^${label}`));
      await confirm(page, label);
      await shows(region(page, 'Overrides'), mode ? `→ ${mode}` : 'None.');
      expect((await control('status')).overrides[0]?.value).toBe(mode);
    }
  });

  it('filters 40 dependencies, puts the failing first but not under the pointer, and keeps the headings in view', async () => {
    const { url, shipping, upstream } = await crowded();
    const page = await signIn(url);
    const panel = region(page, 'Dependencies');
    const names = () => panel.locator('tbody th b').allInnerTexts();
    const target = row(page, 'Dependencies', 'db-35').getByRole('button', { name: 'More' });
    await target.hover();
    const box = await target.boundingBox();
    const heading = panel.getByRole('columnheader', { name: 'Failed' });
    const isUncovered = (element) => {
      const { x, y } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + 5, y + 5));
    };
    expect(await heading.evaluate(isUncovered)).toBe(true);

    await upstream.close();
    for (let turn = 0; turn < 5; turn++) await shipping.get('/').catch(() => {});
    await refresh(page);
    await row(page, 'Dependencies', 'shipping').locator('.figure.critical').first().waitFor();
    expect((await names())[0]).toBe('db-10');
    expect(Math.abs((await target.boundingBox()).y - box.y)).toBeLessThan(2);
    await page.mouse.move(0, 0);
    await expect.poll(async () => (await names())[0], { timeout: 15_000 }).toBe('shipping');

    await target.hover();
    await page.getByLabel('Filter dependencies').pressSequentially('DB-47');
    expect(await names()).toEqual(['db-47']);
  });

  it('needs few screens of a phone for 40 dependencies, and little of one for a long service name', async () => {
    const { url, control } = await crowded({ service: 'W'.repeat(64) });
    await control('changes', { command: 'breaker', name: 'shipping', mode: 'open' });
    const page = await signIn(url, PHONE);
    const screens = () => page.evaluate(() => document.documentElement.scrollHeight / innerHeight);
    expect((await page.getByRole('banner').boundingBox()).height).toBeLessThan(120);
    expect(await screens()).toBeLessThan(4);

    await press(page, /^Show 34 more/);
    await row(page, 'Dependencies', 'db-48').getByRole('button', { name: 'More' }).tap();
    await shows(page.getByRole('dialog'), 'Controls for db-48');
    expect(await screens()).toBeLessThan(7);
  });
});
