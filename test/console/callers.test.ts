import express from 'express';
import { expect, it } from 'vitest';
import { serve } from '../support/harness.ts';
import { describeWith } from '../support/programs.ts';
import { confirm, press, row, service, shows, signIn, useChromium } from './browser.ts';

describeWith('chromium')("the console's top clients", () => {
  useChromium();

  it('names the client that floods a limit, blocks only that one, and halves the rest', async () => {
    const { url, resilience } = await service();
    const options = { keyGenerator: (req) => req.query.key, label: () => '<b>Acme</b>' };
    const limit = resilience.rateLimit({ name: 'api', limit: 4, windowMs: 600_000, ...options });
    const api = await serve(express().use(limit, (_req, res) => res.end()));
    const policyOf = async (query = '') => (await fetch(api + query)).headers.get('ratelimit-policy');
    for (let turn = 0; turn < 12; turn++) await policyOf();
    await policyOf('?key=sk_live_51Hx');
    const page = await signIn(url);
    const dialog = page.getByRole('dialog');

    await press(row(page, 'Rate limits', 'api'), 'Top clients');
    await shows(dialog, /One client, 127\.0\.0\.1.*100% of the refusals.*key:[\w-]{12}\s+<b>Acme<\/b>/s);
    expect(await page.content()).not.toContain('sk_live');
    await press(row(page, 'Most refused', '127.0.0.1'), 'Block');
    expect(await confirm(page, 'Block')).toContain('limits.api.perClient.127.0.0.1');

    await press(row(page, 'Rate limits', 'api'), 'Change limit');
    await confirm(page, 'Apply', { Give: 'A percentage', 'Percent of the limit': '50' });
    expect([await policyOf(), await policyOf('?key=ann')]).toEqual(['"api";q=0;w=600', '"api";q=2;w=600']);
    await shows(row(page, 'Rate limits', 'api'), /scaled to 50%.*1 client with its own limit/);
  });
});
