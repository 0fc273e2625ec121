import { hasSubscribers } from 'node:diagnostics_channel';
import { context, createContextKey } from '@opentelemetry/api';
import { NodeSDK } from '@opentelemetry/sdk-node';
import express from 'express';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { instance, serve } from '../support/harness.ts';
import { startPostgres } from '../support/postgres.ts';
import { freePort } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { postByFetch, postByHttp } from '../support/senders.mjs';

const CONFLICT = "do $$ begin raise using errcode = '40001'; end $$";
const SUPPRESS_TRACING = createContextKey('OpenTelemetry SDK Context Key SUPPRESS_TRACING');
const keyed = (key) => ({ 'Idempotency-Key': key });

describeWith('postgres')('a transaction that meets a conflict', () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server.stop());

  /** How often a transaction runs that does `send`, and whose first run then meets a conflict. */
  async function runsAfter(send) {
    const { resilience } = instance({ clock: undefined });
    const url = await serve(express().use((req, res) => res.status(Number(req.query.status ?? 200)).end()));
    const db = resilience.postgres({ name: 'db', pool: server.pool({ max: 1 }), timeoutMs: 20_000 });
    const client = (options) => resilience.client({ name: 'search', baseUrl: `${url}/search`, ...options });
    let runs = 0;
    const sendOnce = send({ url, resilience, client });
    await db
      .transaction(async (transaction) => {
        runs++;
        await sendOnce().catch(() => {});
        if (runs === 1) await transaction.query(CONFLICT);
      })
      .catch((error) => expect(error.code).toBe('40001'));
    return runs;
  }

  test.each([
    ['fetch', postByFetch],
    ['node:http', postByHttp],
  ])('runs again only if its POST by %s can be repeated, or did nothing', async (_way, post) => {
    const closed = `http://127.0.0.1:${await freePort()}`;
    const posting = (path, headers, options) =>
      runsAfter(({ url, client }) => {
        if (options) client(options);
        return () => post(new URL(path, url), headers);
      });
    expect({
      plain: await posting('/'),
      failed: await posting('/?status=503'),
      stripesKey: await posting('/', keyed('stripe-node-retry-1')),
      besideSafe: await posting('/searches', {}, { safeToRepeat: true }),
      ruleNeedsBody: await posting('/search', {}, { safeToRepeat: ({ body }) => !body?.includes('mutation') }),
      ownKey: await posting('/', keyed('order-7')),
      refused: await posting('/?status=402'),
      unsent: await posting(closed),
      safe: await posting('/search/books', {}, { safeToRepeat: true }),
      safeByPath: await posting('/search/a?q', {}, { safeToRepeat: ({ path }) => path === '/search/a' }),
    }).toEqual({
      ...{ plain: 1, failed: 1, stripesKey: 1, besideSafe: 1, ruleNeedsBody: 1 },
      ...{ ownKey: 2, refused: 2, unsent: 2, safe: 2, safeByPath: 2 },
    });
  });

  test.each([
    ['a POST that is answered and never ended', 1, (url) => postByHttp(url, {}, false)],
    ['a PATCH', 1, (url) => fetch(url, { method: 'PATCH' })],
    ['a PUT', 2, (url) => fetch(url, { method: 'PUT' })],
    ['a GET', 2, (url) => fetch(url)],
    ["a policy's write", 1, (_url, policy) => policy.run(() => {}, { access: 'write' })],
    ["a policy's other work", 2, (_url, policy) => policy.run(() => {})],
    ['a POST inside a policy that retries', 1, (url, policy) => policy.run(() => postByFetch(url))],
    ["a client's call that is safeToRepeat", 2, (_url, _policy, client) => client.post('/', { safeToRepeat: true })],
  ])('after %s, its runs are %i', async (_what, runs, send) => {
    const sender = ({ url, resilience, client }) =>
      send.bind(null, url, resilience.policy({ name: 'work', retry: {} }), client());
    expect(await runsAfter(sender)).toBe(runs);
  });

  test("runs again after telemetry's POST", async () => {
    const sdk = new NodeSDK({
      autoDetectResources: false,
      spanProcessors: [],
      metricReaders: [],
      logRecordProcessors: [],
    });
    sdk.start();
    onTestFinished(() => sdk.shutdown());
    const exporting = (url) => context.with(context.active().setValue(SUPPRESS_TRACING, true), () => postByHttp(url));
    expect(await runsAfter(({ url }) => exporting.bind(null, url))).toBe(2);
  });

  test("a policy still retries an SDK's POSTs, as it was told to", async () => {
    const { resilience } = instance({ clock: undefined });
    resilience.postgres({ name: 'db', pool: server.pool() });
    const url = await serve(express().use((_req, res) => res.end()));
    const policy = resilience.policy({ name: 'dynamo', retry: { baseMs: 1 } });
    const work = ({ attempt }) => postByFetch(url).then(() => (attempt === 1 ? JSON.parse('{') : attempt));
    expect(await policy.run(work)).toBe(2);
  });

  test('calls are watched only from postgres() until close()', async () => {
    const { resilience } = instance();
    const watching = [hasSubscribers('http.client.request.start')];
    resilience.postgres({ name: 'db', pool: server.pool() });
    watching.push(hasSubscribers('http.client.request.start'));
    await resilience.close();
    expect([...watching, hasSubscribers('http.client.request.start')]).toEqual([false, true, false]);
  });
});
