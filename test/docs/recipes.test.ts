import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import express from 'express';
import { expect, onTestFinished, test, vi } from 'vitest';
import { latch } from '../support/callers.ts';
import { fakeUpstream, instance, serve } from '../support/harness.ts';
import { ROOT } from '../support/processes.ts';
import { recipe } from './pages.ts';

/** Runs a recipe in a service whose caller has the free plan. */
async function serviceWith(code, globalsOf = () => ({})) {
  const { resilience } = instance();
  const app = express().use(resilience.middleware(), (_req, res, next) => {
    res.locals.account = { id: 'ada', plan: 'free' };
    next();
  });
  for (const [name, value] of Object.entries({ app, resilience, ...globalsOf(resilience) })) vi.stubGlobal(name, value);
  const folder = mkdtempSync(join(ROOT, 'test/docs/.snippets-'));
  onTestFinished(() => {
    vi.unstubAllGlobals();
    rmSync(folder, { recursive: true });
  });
  writeFileSync(join(folder, 'recipe.ts'), code);
  const exported = await import(join(folder, 'recipe.ts'));
  const url = await serve(app.use(resilience.errorHandler()));
  return { ...exported, post: (path, headers) => fetch(url + path, { method: 'POST', headers }) };
}

test("the paid plan counts by the account's plan, and settles tokens afterwards", async () => {
  const { post } = await serviceWith(recipe('A paid plan'), () => ({ askModel: async () => ({ tokens: 1200 }) }));
  await post('/api/export');
  await post('/api/chat');
  expect((await post('/api/chat')).headers.get('ratelimit')).toMatch(/"plan";r=88;.*"tokens";r=44800;/);
});

test("the paid plan's tokens hold against 20 chats at once", async () => {
  const answer = latch();
  const askModel = vi.fn(async ({ maxTokens }) => ({ text: await answer, tokens: maxTokens }));
  const code = recipe('A paid plan').replace('limit: 5,', 'limit: 50,');
  const { post } = await serviceWith(code, () => ({ askModel }));
  let refused = 0;
  const chats = Array.from({ length: 20 }, async () => (await post('/api/chat')).status === 429 && refused++);
  await vi.waitFor(() => expect(refused + askModel.mock.calls.length).toBe(20), { timeout: 10_000 });
  answer.open();
  await Promise.all(chats);
  expect(askModel).toHaveBeenCalledTimes(12);
});

test('the payment runs again after a failure, with the same key for the provider, and is then replayed', async () => {
  const provider = (await fakeUpstream()).script(500).always({ json: { id: 'ch_1' } });
  const { post } = await serviceWith(recipe('A payment').replace('https://pay.example.com', provider.url));
  const pay = async () => (await post('/orders/17/payment', { 'idempotency-key': 'first' })).status;
  expect([await pay(), await pay(), await pay()]).toEqual([502, 201, 201]);
  expect(provider.requests.map(({ headers }) => headers['idempotency-key'])).toEqual(['ada-17', 'ada-17']);
});

test("the job's call carries the correlation ID of the request that queued it", async () => {
  const upstream = await fakeUpstream();
  const jobs = [];
  const { post, processJob } = await serviceWith(recipe('A job'), (resilience) => ({
    queue: { add: (_name, data) => jobs.push(JSON.stringify({ data })) },
    shipping: resilience.client({ name: 'shipping', baseUrl: upstream.url }),
  }));
  await post('/orders', { 'x-correlation-id': 'order-1' });
  await processJob(JSON.parse(jobs[0]));
  expect(upstream.requests[0].headers['x-correlation-id']).toBe('order-1');
});
