import express from 'express';
import { expect, test } from 'vitest';
import { ok, send, statuses } from '../support/callers.ts';
import { instance, serve } from '../support/harness.ts';

const admits = (count) => [...Array(count).fill(200), 429];

test('one app limits users by the minute, API keys by the hour and logins by address', async () => {
  const { resilience, clock } = instance();
  const by = (header) => (req) => req.get(header);
  const app = express()
    .get('/me', resilience.rateLimit({ name: 'user', limit: 100, windowMs: 60_000, keyGenerator: by('x-user') }), ok)
    .get('/v1', resilience.rateLimit({ name: 'key', limit: 1000, windowMs: 3_600_000, keyGenerator: by('x-key') }), ok)
    .post('/login', resilience.rateLimit({ name: 'login', limit: 10, windowMs: 300_000 }), ok);
  const url = await serve(app);
  const callers = [
    [100, `${url}/me`, { headers: { 'x-user': 'a' } }, { headers: { 'x-user': 'b' } }],
    [1000, `${url}/v1`, { headers: { 'x-key': 'a' } }, { headers: { 'x-key': 'b' } }],
    [10, `${url}/login`, { method: 'POST' }, { method: 'POST', from: '127.0.0.2' }],
  ];
  const standing = () => Promise.all(callers.map(async ([, target, one]) => (await send(target, one)).status));

  for (const [limit, target, one, another] of callers) {
    expect(await statuses(limit + 1, target, one)).toEqual(admits(limit));
    expect((await send(target, another)).status).toBe(200);
  }
  await clock.advance(60_000);
  expect(await standing()).toEqual([200, 429, 429]);
  await clock.advance(240_000);
  expect(await standing()).toEqual([200, 429, 200]);
  await clock.advance(3_300_000);
  expect(await standing()).toEqual([200, 200, 200]);
});

test('login, search and export each have a limit of their own', async () => {
  const { resilience } = instance();
  const limits = Object.entries({ login: 5, search: 30, export: 2 });
  const app = express();
  for (const [name, limit] of limits) app.get(`/${name}`, resilience.rateLimit({ name, limit, windowMs: 60_000 }), ok);
  const url = await serve(app);

  for (const [name, limit] of limits) expect(await statuses(limit + 1, `${url}/${name}`)).toEqual(admits(limit));
});

test('a token bucket of 5 a second admits a burst of 10, then 5 each second', async () => {
  const { resilience, clock } = instance();
  const bucket = resilience.rateLimit({ name: 'api', algorithm: 'token-bucket', limit: 5, windowMs: 1000, burst: 10 });
  const url = await serve(express().use(bucket, ok));

  expect(await statuses(11, url)).toEqual(admits(10));
  await clock.advance(1000);
  expect(await statuses(6, url)).toEqual(admits(5));
  await clock.advance(60_000);
  expect(await statuses(11, url)).toEqual(admits(10));
});
