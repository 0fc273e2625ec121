import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.ts';
import { confirm, press, problem, region, row, service, shows, signIn, TOKEN, useChromium, visit } from './browser.ts';

const MARKUP = `<img src=x onerror="alert('1')">.&amp;</b>`;

const focused = (page) => page.evaluate(() => document.activeElement.title || document.activeElement.textContent);

describeWith('chromium')('handling the console', () => {
  useChromium();

  it('shows markup in names and reasons as text, and controls what has such a name', async () => {
    const { url, resilience, upstream, control } = await service({ service: MARKUP });
    const client = resilience.client({ name: MARKUP, baseUrl: upstream.url });
    resilience.rateLimit({ name: MARKUP, limit: 5 });
    resilience.shed({ name: MARKUP });
    resilience.queue({ name: MARKUP, depth: () => 1, capacity: 1 });
    resilience.feature(MARKUP);
    await control('changes', { command: 'feature', name: MARKUP, enabled: false, who: MARKUP });
    const page = await signIn(url);
    await press(row(page, 'Dependencies', MARKUP), 'Force open');
    expect(await confirm(page, 'Force open', { Why: MARKUP })).toContain(`clients.${MARKUP}.breakerMode`);
    await expect(client.get('/')).rejects.toMatchObject({ code: 'CIRCUIT_OPEN' });

    const panels = ['What is wrong', 'Overrides', 'Rate limits', 'Load shedding', 'Queues', 'Features and jobs'];
    for (const name of [...panels, 'Recent events', 'Audit trail']) await shows(region(page, name), MARKUP);
    await shows(page.getByRole('banner'), MARKUP);
    expect(await page.locator('img').count()).toBe(1);
  });

  it('can be worked by keyboard alone, and gives the focus back', async () => {
    const { url, shipping } = await service();
    const page = await visit(`${url}/console`);
    await page.getByLabel('Token').waitFor();
    await page.keyboard.type(`${TOKEN}\n`);
    await region(page, 'Dependencies').waitFor();
    for (let tabs = 0; tabs < 10 && !(await focused(page)).startsWith('Force'); tabs++)
      await page.keyboard.press('Tab');
    for (const key of ['Enter', 'Tab', 'x', 'Enter']) await page.keyboard.press(key);
    await shows(page.getByRole('dialog'), 'auto → open');
    await expect(shipping.get('/')).rejects.toMatchObject({ code: 'CIRCUIT_OPEN' });

    expect(await focused(page)).toBe('Done');
    await page.keyboard.press('Escape');
    await problem(page, 'forced open').waitFor();
    expect(await focused(page)).toBe('Return the breaker for shipping to automatic');
  });

  it('keeps the focus and what is typed while the page changes behind a dialog', async () => {
    const { url, control } = await service();
    const page = await signIn(url);
    await press(page, 'Change a setting');
    await page.keyboard.type('clients.ship');
    await control('changes', { command: 'breaker', name: 'shipping', mode: 'open' });
    await page.locator('.problem').waitFor();
    await page.keyboard.type('ping.timeoutMs');
    expect(await page.getByRole('dialog').getByLabel('Setting').inputValue()).toBe('clients.shipping.timeoutMs');
    await shows(page.getByRole('dialog'), 'Now 20000');
  });

  it('moves nothing under the pointer as problems come and go, and catches up once it leaves', async () => {
    const { url, resilience, control } = await service();
    const depths = { a: 0, b: 8, c: 8 };
    for (const name of Object.keys(depths)) resilience.queue({ name, depth: () => depths[name], capacity: 10 });
    resilience.feature('suggestions');
    resilience.rateLimit({ name: 'api', limit: 10 });
    const page = await signIn(url, { viewport: { width: 1280, height: 700 } });
    const titles = () => page.locator('.problem h2').allInnerTexts();
    const target = problem(page, 'queue c').getByRole('button');
    await target.hover();
    const box = await target.boundingBox();

    Object.assign(depths, { a: 10, b: 0 });
    await problem(page, 'queue a is full').waitFor();
    expect(await target.boundingBox()).toEqual(box);
    expect(await problem(page, 'queue b').getByRole('button').isDisabled()).toBe(true);
    await page.mouse.move(0, 0);
    await expect.poll(titles, { timeout: 15_000 }).toEqual(['The queue a is full', 'The queue c is nearly full']);

    const lower = row(page, 'Dependencies', 'shipping').getByRole('button', { name: 'More' });
    await lower.hover();
    const { y } = await lower.boundingBox();
    await control('changes', { command: 'breaker', name: 'shipping', mode: 'open' });
    await problem(page, 'forced open').waitFor();
    expect(Math.abs((await lower.boundingBox()).y - y)).toBeLessThan(2);
  });

  it('keeps the verdict in view as problems appear above a pointer that rests on a row', async () => {
    const { url, control } = await service();
    const page = await signIn(url, { viewport: { width: 1280, height: 600 } });
    await row(page, 'Dependencies', 'shipping').getByText('shipping', { exact: true }).hover();
    await control('changes', { command: 'breaker', name: 'shipping', mode: 'open' });
    await problem(page, 'forced open').waitFor();
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });

  it.each([360, 800, 1040])('fits a screen %i pixels wide, even with the longest names', async (width) => {
    const name = 'W'.repeat(64);
    const { url, resilience, control } = await service({ service: name });
    resilience.policy({ name });
    resilience.rateLimit({ name, limit: 5 });
    await control('changes', { command: 'breaker', name, mode: 'open', reason: 'x'.repeat(500) });
    const page = await signIn(url, { viewport: { width, height: 740 }, hasTouch: true });
    const overflowing = await page
      .locator('.panel, .panel button, .masthead *')
      .evaluateAll((elements) =>
        elements
          .filter((element) => element.getBoundingClientRect().right > innerWidth)
          .map(({ outerHTML }) => outerHTML),
      );
    expect(overflowing).toEqual([]);
    await problem(page, 'forced open').getByRole('button').tap();
    expect(await confirm(page, 'Back to auto')).toContain('open → auto');
  });

  it("follows the system's light or dark scheme", async () => {
    const page = await signIn((await service()).url, { colorScheme: 'dark' });
    const brightness = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
    expect(await brightness()).toBeLessThan(50);
    await page.emulateMedia({ colorScheme: 'light' });
    expect(await brightness()).toBeGreaterThan(200);
  });
});
