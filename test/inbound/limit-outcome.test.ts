import express from 'express';
import serverless from 'serverless-http';
import { expect, test } from 'vitest';
import { ok, send } from '../support/callers.ts';
import { instance, metric, serve } from '../support/harness.ts';
import { eventually, startRedis } from '../support/redis.ts';

async function rejected(options) {
  const { resilience, logs } = instance();
  const limit = resilience.rateLimit({ name: 'api', limit: 0, ...options });
  const response = await send(await serve(express().use(resilience.middleware(), limit, ok)));
  await expect.poll(() => logs.some(({ res }) => res)).toBe(true);
  const count = (outcome) => metric(resilience, 'muruna_requests_total', { outcome });
  return { response, line: logs.find(({ res }) => res), limited: await count('limited'), errors: await count('error') };
}

test.each([
  ['statusCode', { statusCode: 503 }],
  ['a handler', { handler: (_req, res) => res.sendStatus(503) }],
  ["a handler's error", { handler: (_req, _res, next) => next(Object.assign(new Error('Busy'), { status: 503 })) }],
])('a caller over its limit is no error of the service, when %s makes it a 503', async (_how, options) => {
  expect(await rejected(options)).toMatchObject({
    response: { status: 503 },
    line: { msg: 'request refused' },
    limited: 1,
    errors: 0,
  });
});

test("a limit's 5xx tells the caller's breaker that it is no outage", async () => {
  expect((await rejected({ statusCode: 503 })).response.headers['x-outage']).toBe('false');
});

test("the 503 of a limit whose store has failed is the service's error", async () => {
  const store = { increment: () => Promise.reject(new Error('down')), decrement() {}, resetKey() {} };
  expect(await rejected({ limit: 1, store, onStoreFailure: 'refuse' })).toMatchObject({ limited: 0, errors: 1 });
});

test('a serverless function does not answer before a charge() that nobody awaits is in Redis', async () => {
  const redis = await startRedis();
  const { resilience } = instance({ redis: redis.url, clock: undefined });
  const limit = resilience.rateLimit({ name: 'tokens', limit: 1000 });
  await eventually(() => limit.getKey('anyone'));
  let isCharged = false;
  const app = express().use(limit, (req, res) => {
    res.end();
    void limit.charge(req, 10).then(() => (isCharged = true));
  });
  await serverless(app)(
    { httpMethod: 'GET', path: '/', requestContext: { identity: { sourceIp: '203.0.113.9' } } },
    {},
  );
  expect(isCharged).toBe(true);
});
