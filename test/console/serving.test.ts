import express from 'express';
import express4 from 'express4';
import { describe, expect, it } from 'vitest';
import { instance, serve } from '../support/harness.ts';

describe.each([
  ['Express 5', express],
  ['Express 4', express4],
])('the console on %s', (_name, createApp) => {
  const start = () => serve(createApp().use('/ops', instance({ service: 'quiet-name' }).resilience.ops()));

  it('forbids inline code, other origins and framing', async () => {
    const { headers } = await fetch(`${await start()}/ops/console`);
    const policy = headers.get('content-security-policy');
    expect(policy).toContain("default-src 'none'");
    expect(policy).toContain("frame-ancestors 'none'");
    expect(policy).not.toMatch(/unsafe|\*|https?:|data:/);
  });

  it.each(['/ops/console', '/ops/console/'])('serves everything that %s links to, and no data', async (path) => {
    const address = `${await start()}${path}`;
    const html = await (await fetch(address)).text();
    const links = [...html.matchAll(/(?:href|src)="([^"]+)"/g)].map(([, link]) => new URL(link, address));
    expect(links.length).toBeGreaterThan(3);
    expect(html).not.toContain('quiet-name');
    for (const link of links) {
      const reply = await fetch(link);
      expect(reply.headers.get('content-type'), link.pathname).toMatch(/javascript|css|svg/);
      expect(await reply.text()).not.toContain('quiet-name');
    }
  });

  it('leaves other paths to the application', async () => {
    const url = await start();
    expect((await fetch(`${url}/ops/console/assets/absent.js`)).status).toBe(404);
    expect((await fetch(`${url}/ops/console/assets/main.js`, { method: 'POST' })).status).toBe(404);
  });
});
