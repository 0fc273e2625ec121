import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { initTRPC, TRPCError } from '@trpc/server';
import express from 'express';
import { GraphQLError } from 'graphql';
import { expect, onTestFinished, test, vi } from 'vitest';
import { latch } from '../support/callers.ts';
import { fakeUpstream, instance, metric, serve } from '../support/harness.ts';
import { ROOT } from '../support/processes.ts';
import { recipe } from './pages.ts';

/** Runs a recipe in a service whose caller has the free plan. */
async function serviceWith(code, globalsOf = () => ({})) {
  const { resilience, logs } = instance();
  const app = express().use(resilience.middleware(), (_req, res, next) => {
    res.locals.account = { id: 'ada', plan: 'free' };
    next();
  });
  for (const [name, value] of Object.entries({ app, resilience, ...globalsOf(resilience) })) vi.stubGlobal(name, value);
  const folder = mkdtempSync(join(ROOT, 'test/docs/.snippets-'));
  onTestFinished(() => {
    vi.unstubAllGlobals();
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  writeFileSync(join(folder, 'recipe.ts'), code);
  const exported = await import(join(folder, 'recipe.ts'));
  const url = await serve(app.use(resilience.errorHandler()));
  return {
    ...exported,
    resilience,
    logs,
    url,
    post: (path, headers) => fetch(url + path, { method: 'POST', headers }),
  };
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

function failing(error) {
  return () => Promise.reject(error);
}

/** What each request's line says, once there are this many. */
async function linesOf(logs, count) {
  await vi.waitUntil(() => logs.length === count);
  return logs.map(({ route, operation, res, err }) => [route, operation, res.statusCode, err?.message]);
}

test("Apollo's operations are named, and only the service's own failures are marked", async () => {
  for (const name of ['APOLLO_KEY', 'APOLLO_GRAPH_REF', 'APOLLO_SCHEMA_REPORTING']) vi.stubEnv(name, undefined);
  const Query = { cart: () => 1, stock: failing(new Error('down')), secret: failing(new GraphQLError('forbidden')) };
  const schema = { typeDefs: 'type Query { cart: Int, stock: Int, secret: Int }', resolvers: { Query } };
  const { url, logs, resilience } = await serviceWith(recipe('Apollo Server'), () => ({ schema }));
  const queries = [
    'query Cart { cart }',
    'query Both { cart stock }',
    'query Secret { secret }',
    'query No { no }',
    '{ cart }',
  ];
  for (const query of queries) {
    const headers = { 'content-type': 'application/json' };
    await fetch(`${url}/graphql`, { method: 'POST', headers, body: JSON.stringify({ query }) });
  }
  expect(await linesOf(logs, 5)).toEqual([
    ['/graphql', 'Cart', 200, undefined],
    ['/graphql', 'Both', 200, 'down'],
    ['/graphql', 'Secret', 200, undefined],
    ['/graphql', undefined, 400, undefined],
    ['/graphql', undefined, 200, undefined],
  ]);
  expect(await metric(resilience, 'muruna_requests_total', { outcome: 'error' })).toBe(1);
});

test("tRPC's procedures are named, made-up ones are not, and a failure inside a batch is marked", async () => {
  const t = initTRPC.create();
  const router = t.router({
    cart: t.procedure.query(() => 1),
    stock: t.procedure.query(failing(new Error('down'))),
    secret: t.procedure.query(failing(new TRPCError({ code: 'FORBIDDEN' }))),
  });
  const { url, logs, resilience } = await serviceWith(recipe('tRPC'), () => ({ router }));
  for (const path of ['cart', 'stock', 'secret', 'madeUp', 'cart,stock?batch=1']) await fetch(`${url}/trpc/${path}`);
  expect(await linesOf(logs, 5)).toEqual([
    ['/trpc', 'cart', 200, undefined],
    ['/trpc', 'stock', 500, 'down'],
    ['/trpc', 'secret', 403, undefined],
    [undefined, undefined, 404, undefined],
    ['/trpc', 'batch', 207, 'down'],
  ]);
  expect(await metric(resilience, 'muruna_requests_total', { outcome: 'error' })).toBe(2);
});
