import { randomUUID } from 'node:crypto';
import express from 'express';
import { markFailed, nameOperation } from 'muruna';
import { expect, test, vi } from 'vitest';
import { instance, metric, serve } from '../support/harness.ts';
import { serveRoutes, startSdk } from './support.ts';

const TOKEN = randomUUID();
const COUNT = 'http_server_request_duration_seconds_count';

async function reporter(resilience) {
  const url = await serve(express().use(resilience.ops()));
  const headers = { authorization: `Bearer ${TOKEN}` };
  return async () => (await (await fetch(`${url}/control/status`, { headers })).json()).instances[0];
}

function named(req, res) {
  nameOperation(req.query.name);
  if (req.query.fail) markFailed(new RangeError('no stock'));
  res.status(Number(req.query.status ?? 200)).json({});
}

test('an operation is in the metric, the line and the span, beside an unchanged route', async () => {
  const spans = startSdk();
  const { resilience, logs } = instance();
  const send = await serveRoutes(resilience, (app) => app.use('/graphql', named));
  await send('/graphql?name=GetCart');
  await send('/graphql');
  expect(await metric(resilience, COUNT, { http_route: '/graphql' })).toBe(2);
  expect(await metric(resilience, COUNT, { operation: 'GetCart' })).toBe(1);
  expect(await resilience.registry.metrics()).toContain(
    `${COUNT}{http_request_method="GET",http_route="/graphql",http_response_status_code="200"} 1`,
  );
  expect(logs.map(({ route, operation }) => [route, operation])).toEqual([
    ['/graphql', 'GetCart'],
    ['/graphql', undefined],
  ]);
  expect(spans.map(({ name }) => name)).toEqual(['GET /graphql GetCart', 'GET /graphql']);
  expect(spans[0].attributes).toMatchObject({ 'http.route': '/graphql', 'muruna.operation': 'GetCart' });
});

test('a name without a place is other in labels, and itself in the line', async () => {
  const spans = startSdk();
  const { resilience, logs } = instance();
  const send = await serveRoutes(resilience, (app) => app.use('/graphql', named));
  await send('/graphql?name=Real');
  for (let i = 0; i < 600; i++) await resilience.run({}, () => nameOperation(`MadeUp${i}`));
  await send('/graphql?name=Another');
  await send('/graphql?name=Real');
  expect(await metric(resilience, COUNT, { operation: 'Real' })).toBe(2);
  expect(await metric(resilience, COUNT, { operation: 'other' })).toBe(1);
  expect([logs[1].operation, spans.at(-2).name]).toEqual(['Another', 'GET /graphql other']);
});

test('status names the operation that hangs', async () => {
  const { resilience, clock } = instance({ controlToken: TOKEN });
  let isHeld = false;
  const hold = () => {
    nameOperation('Search');
    isHeld = true;
  };
  const { url } = await serveRoutes(resilience, (app) => app.use('/graphql', hold));
  fetch(`${url}/graphql`).catch(() => undefined);
  await vi.waitUntil(() => isHeld);
  await clock.advance(6000);
  const report = await reporter(resilience);
  expect((await report()).lateRoutes).toMatchObject([{ route: 'GET /graphql Search', stuck: 1 }]);
});

test.each([200, 404])('a marked %i is a failure in metrics, the line, the span and status', async (status) => {
  const spans = startSdk();
  const { resilience, logs } = instance({ controlToken: TOKEN });
  const send = await serveRoutes(resilience, (app) => app.get('/', named));
  expect((await send(`/?fail=1&status=${status}`)).status).toBe(status);
  expect(await metric(resilience, 'muruna_requests_total', { outcome: 'error' })).toBe(1);
  expect(await metric(resilience, COUNT, { http_response_status_code: status, error_type: '_OTHER' })).toBe(1);
  expect(logs).toMatchObject([{ level: 50, msg: 'request errored', err: { message: 'no stock' } }]);
  expect(spans).toMatchObject([{ status: { code: 2 }, events: [{ name: 'exception' }] }]);
  const report = await reporter(resilience);
  await expect.poll(async () => (await report()).traffic[0]?.[2], { timeout: 5000, interval: 200 }).toBe(1);
});

test.each([
  ['failed', 2],
  ['unsent', 1],
  ['never', 1],
])('under rerun: %s, a marked request and its retry run %i times', async (rerun, expected) => {
  const { resilience } = instance();
  let runs = 0;
  const keyed = resilience.idempotency({ name: 'orders', scope: () => 'one', rerun });
  const send = await serveRoutes(resilience, (app) =>
    app.post('/', keyed, (_req, res) => {
      markFailed();
      res.json({ runs: ++runs });
    }),
  );
  for (let i = 0; i < 2; i++) await send('/', { method: 'POST', headers: { 'idempotency-key': 'k' } });
  expect(runs).toBe(expected);
});

test('a job is named and marked in its span and log, and keeps its result', async () => {
  const spans = startSdk();
  const { resilience, logs } = instance();
  const result = await resilience.run({}, () => {
    nameOperation('sendMail');
    markFailed(new Error('bounced'));
    return 7;
  });
  expect(result).toBe(7);
  expect(spans).toMatchObject([{ name: 'job sendMail', status: { code: 2 } }]);
  expect(logs).toMatchObject([{ msg: 'job failed', err: { message: 'bounced' } }]);
});

test('after the reply, a mark only logs its error; outside a request, neither function does anything', async () => {
  const { resilience, logs } = instance();
  nameOperation('Nothing');
  markFailed(new Error('nowhere'));
  const late = (_req, res) => res.on('close', () => markFailed(new Error('late'))).end();
  await (await serveRoutes(resilience, (app) => app.get('/', late)))('/');
  await expect.poll(() => logs.map(({ err }) => err?.message)).toEqual([undefined, 'late']);
  expect(await metric(resilience, 'muruna_requests_total', { outcome: 'success' })).toBe(1);
});
