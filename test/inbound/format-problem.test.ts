import express from 'express';
import { describe, expect, test } from 'vitest';
import { fakeUpstream, instance, serve } from '../support/harness.ts';

const formatProblem = ({ code }, req) => ({ error: { reason: code, method: req.method } });
const post = (url, headers) => fetch(url, { method: 'POST', headers });

describe.each([true, false])('with middleware(): %s', (hasMiddleware) => {
  test.each([
    [429, 'RATE_LIMITED', (r) => r.rateLimit({ name: 'a', limit: 1, windowMs: 1000, cost: () => 2 })],
    [503, 'OVERLOADED', (r) => r.shed({ name: 'a', priority: 'low', minPriority: 'normal' })],
    [400, 'IDEMPOTENCY_KEY_MISSING', (r) => r.idempotency({ name: 'a', scope: () => 'all', required: true })],
    [504, 'TIMEOUT', (r) => r.middleware({ trustDeadline: true })],
    [502, 'UPSTREAM_STATUS', (r, baseUrl) => [() => r.client({ name: 'a', baseUrl }).post('/'), r.errorHandler()]],
  ])('formatProblem shapes a %i %s', async (status, reason, guard) => {
    const { resilience } = instance({ formatProblem });
    const app = hasMiddleware ? express().use(resilience.middleware()) : express();
    app.use(guard(resilience, (await fakeUpstream()).always(500).url));
    const reply = await post(await serve(app), { 'x-request-timeout-ms': '0' });
    expect([reply.status, await reply.json()]).toEqual([status, { error: { reason, method: 'POST' } }]);
    expect(reply.headers.get('content-type')).toBe('application/json; charset=utf-8');
  });
});

async function limited(formatProblem) {
  const { resilience, logs } = instance({ formatProblem });
  const limit = resilience.rateLimit({ name: 'api', limit: 1, windowMs: 1000 });
  const url = await serve(express().use(limit, (_req, res) => res.end()));
  await fetch(url);
  return { url, logs, limit };
}

const spoil = (problem) => {
  problem.code = 'SPOILT';
  throw new Error('bug');
};

test.each([
  ['throws', spoil, 1],
  ['rejects', async (problem) => spoil(problem), 1],
  ['returns what is not JSON', () => ({ count: 1n }), 1],
  ['returns nothing', () => undefined, 0],
])('a formatter that %s loses no refusal, and is reported at most once', async (_name, format, warnings) => {
  const { url, logs } = await limited(format);
  for (const reply of [await fetch(url), await fetch(url)]) {
    expect([reply.status, reply.headers.get('retry-after')]).toEqual([429, '1']);
    expect(await reply.json()).toMatchObject({ code: 'RATE_LIMITED' });
  }
  expect(logs.filter(({ msg }) => msg.includes('formatProblem'))).toHaveLength(warnings);
});

test.each([
  ['text/plain; charset=utf-8', () => '<b>Später</b>', '<b>Später</b>'],
  ['application/problem+json', (problem) => ({ ...problem, docs: '/limits' }), '"docs":"/limits"}'],
])('a body can be %s', async (type, format, text) => {
  const reply = await fetch((await limited(format)).url);
  expect(reply.headers.get('content-type')).toBe(type);
  expect(await reply.text()).toContain(text);
});

test('formatProblem shapes the refusal of a concurrency limit', async () => {
  const { resilience } = instance({ formatProblem });
  const app = express().use(resilience.concurrencyLimit({ name: 'a', limit: 1 }), (_req, res) => res.write('held'));
  const url = await serve(app);
  const [held, refused] = [await fetch(url), await fetch(url)];
  expect([held.status, refused.status]).toEqual([200, 429]);
  expect(await refused.json()).toMatchObject({ error: { method: 'GET' } });
});

test('a limit keeps its methods', async () => {
  const { url, limit } = await limited(formatProblem);
  await limit.resetKey('127.0.0.1');
  expect((await fetch(url)).status).toBe(200);
});

test("a client knows that a shed's refusal applied nothing, whatever its body", async () => {
  const { resilience } = instance({ formatProblem });
  const baseUrl = await serve(express().use(resilience.shed({ name: 'a', priority: 'low', minPriority: 'normal' })));
  const orders = instance().resilience.client({ name: 'orders', baseUrl, retry: false });
  await expect(orders.post('/')).rejects.toMatchObject({ upstreamStatus: 503, mayHaveApplied: false });
});
