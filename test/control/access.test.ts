import { fileURLToPath } from 'node:url';
import express from 'express';
import fc from 'fast-check';
import { createResilience } from 'muruna';
import { describe, expect, test } from 'vitest';
import { instance, metric, serve } from '../support/harness.ts';
import { controlled, READ_TOKEN, startShop, TOKEN } from './support.ts';

const OFF = { command: 'feature', name: 'suggestions', enabled: false };

test.each([
  'secret',
  'a'.repeat(40),
  'password123password123',
  '12121212121212121213',
  'with a space 9f2c41d7b8e65a03',
])('the token "%s" is refused at start-up, without being quoted', (token) => {
  for (const option of ['controlToken', 'controlReadToken']) {
    const start = () => createResilience({ service: 'shop', [option]: token });
    expect(start).toThrow(new RegExp(`^${option} .*openssl rand`));
    expect(start).not.toThrow(token);
  }
});

test('one token cannot be both the full and the read-only one', () => {
  expect(() => instance({ controlToken: TOKEN, controlReadToken: `${TOKEN}\n` })).toThrow('the same as controlToken');
});

test('without a token the API is off, and health checks still answer', async () => {
  const { api, opsUrl } = await controlled({ controlToken: '', controlReadToken: '' });

  expect(await api('status', undefined, '')).toMatchObject({
    status: 404,
    body: { detail: expect.stringMatching(/off/) },
  });
  for (const path of ['healthz', 'readyz']) expect((await fetch(`${opsUrl}/${path}`)).status).toBe(200);
});

test('only the Bearer scheme with the whole token, and nothing else, gets in', async () => {
  const { opsUrl } = await controlled();
  const scheme = fc.constantFrom('Bearer', 'bEARER', 'Basic', 'xBearer', '');
  const piece = fc.constantFrom(' ', '\t', ',', '"', 'é', 'Bearer', TOKEN, TOKEN.slice(1), TOKEN.toUpperCase());
  const around = fc.string({ unit: piece, maxLength: 2, size: 'xsmall' });

  await fc.assert(
    fc.asyncProperty(scheme, around, around, async (name, before, after) => {
      const authorization = `${name} ${before}${TOKEN}${after}`.trim();
      const reply = await fetch(`${opsUrl}/control/status`, { headers: { authorization } });
      await reply.arrayBuffer();
      const [first, ...rest] = authorization.split(' ').filter(Boolean);
      const isRight = first.toLowerCase() === 'bearer' && rest.join(' ') === TOKEN;
      expect(isRight ? [200] : [401, 429]).toContain(reply.status);
    }),
  );
});

test('an open breaker leaves an instance ready, and closing it does not', async () => {
  const { resilience, opsUrl } = await controlled();
  resilience.policy({ name: 'db', breakerMode: 'open' });
  expect(await (await fetch(`${opsUrl}/readyz`)).json()).toEqual({ status: 'ready' });

  await resilience.close();

  expect((await fetch(`${opsUrl}/readyz`)).status).toBe(503);
  expect((await fetch(`${opsUrl}/healthz`)).status).toBe(200);
});

test('the read-only token can look, and can neither change nor clear', async () => {
  const { resilience, api, logs } = await controlled();
  const suggestions = resilience.feature('suggestions');
  resilience.rateLimit({ name: 'api', limit: 5 });
  const count = { limit: 'api', client: '192.0.2.1' };

  expect((await api('status', undefined, READ_TOKEN)).body.access).toBe('read');
  expect((await api('audit', undefined, READ_TOKEN)).status).toBe(200);
  expect((await api('counts', count, READ_TOKEN)).status).toBe(200);
  expect((await api('counts', { ...count, clear: true }, READ_TOKEN)).status).toBe(403);
  expect((await api('changes', OFF, READ_TOKEN)).status).toBe(403);

  expect(suggestions.enabled).toBe(true);
  expect(logs.filter(({ event }) => event === 'security')).toMatchObject(Array(2).fill({ reason: 'read_only' }));
});

test('wrong tokens are throttled and reported, up to a bound, while the right one still works', async () => {
  const { resilience, api, logs, clock } = await controlled();
  const statuses = [];

  for (let tries = 0; tries < 130; tries++) statuses.push((await api('status', undefined, `wrong-${tries}`)).status);

  expect(statuses).toEqual([...Array(10).fill(401), ...Array(120).fill(429)]);
  expect((await api('status')).status).toBe(200);
  expect(logs.filter(({ event }) => event === 'security')).toHaveLength(120);
  expect(JSON.stringify(logs)).not.toContain('wrong-');
  expect(await metric(resilience, 'muruna_control_denials_total', { reason: 'bad_token' })).toBe(10);
  await clock.advance(1000 * (await api('status', undefined, 'wrong')).headers.get('retry-after'));
  expect((await api('status', undefined, 'wrong')).status).toBe(401);
});

test("bodies are capped behind an application's own, larger parser too", async () => {
  const { resilience } = instance({ controlToken: TOKEN });
  const suggestions = resilience.feature('suggestions');
  const url = await serve(express().use(express.json(), resilience.ops()));
  const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };
  const send = (body) => fetch(`${url}/control/changes`, { method: 'POST', headers, body });

  expect((await send(JSON.stringify(OFF).padEnd(20_000))).status).toBe(413);
  expect(suggestions.enabled).toBe(true);
  expect((await send(JSON.stringify(OFF))).status).toBe(200);
  expect(suggestions.enabled).toBe(false);
});

describe.each([
  [5, []],
  [4, ['--import', fileURLToPath(new URL('express4.mjs', import.meta.url))]],
])('on Express %i', (major, nodeOptions) => {
  test('the API answers good and bad requests, and no token reaches a log or a metric', async () => {
    const shop = await startShop({ MURUNA_READ_TOKEN: READ_TOKEN }, nodeOptions);
    expect((await shop.get('/features')).body.express).toBe(major);
    const endless = { method: 'POST', headers: { authorization: `Bearer ${TOKEN}` }, duplex: 'half' };

    const replies = [
      await shop.change(OFF),
      await shop.api('changes', '{"command":'),
      await shop.api('changes', ''),
      await shop.change({ ...OFF, name: 'nothing' }),
      await shop.api('changes', OFF, `${TOKEN}x`),
      await fetch(`${shop.opsUrl}/control/status?token=${TOKEN}`),
      await shop.api('changes', OFF, READ_TOKEN),
      await shop.api('nowhere'),
      await fetch(`${shop.opsUrl}/control/changes`, { ...endless, body: new Blob([' '.repeat(20_000)]).stream() }),
    ];

    expect(replies.map(({ status }) => status)).toEqual([200, 400, 400, 400, 401, 401, 403, 404, 413]);
    for (const { headers } of replies) expect(headers.get('cache-control')).toBe('no-store');
    expect(await shop.suggests()).toBe(false);
    await shop.waitFor(/413/);
    const visible =
      shop.output + (await (await fetch(`${shop.opsUrl}/metrics`)).text()) + (await shop.run('status --json'));
    for (const token of [TOKEN, READ_TOKEN]) expect(visible).not.toContain(token);
  });
});
