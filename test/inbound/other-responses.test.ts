// Responses that do not come from Express on a socket.
import { createServer } from 'node:http';
import serverlessExpress from '@codegenie/serverless-express';
import express from 'express';
import { correlationId } from 'muruna';
import { expect, test } from 'vitest';
import { instance, metric, serve } from '../support/harness.ts';

test('middleware() serves and refuses on a response that has no locals', async () => {
  const { resilience, logs } = instance();
  const middleware = resilience.middleware({ recordPath: true, trustDeadline: true });
  const url = await serve(createServer((req, res) => middleware(req, res, () => res.end(correlationId()))));
  const served = await fetch(`${url}/a?b`, { headers: { 'x-correlation-id': 'plain' } });
  expect(await served.text()).toBe('plain');
  expect((await fetch(url, { headers: { 'x-request-timeout-ms': '0' } })).status).toBe(504);
  await expect.poll(() => logs).toMatchObject([{ path: '/a' }, { refusedBy: { kind: 'deadline' } }]);
});

test('behind an adapter whose responses never close, each request is recorded and frees its place', async () => {
  const { resilience, logs } = instance();
  const app = express()
    .use(resilience.middleware(), resilience.shed({ name: 'api', maxConcurrency: 1 }))
    .use(resilience.rateLimit({ name: 'api', limit: 3, windowMs: 1000 }))
    .get('/orders', (_req, res) => res.json({}));
  const handler = serverlessExpress({ app });
  const requestContext = { http: { method: 'GET', sourceIp: '192.0.2.1' } };
  const event = { version: '2.0', rawPath: '/orders', rawQueryString: '', headers: {}, requestContext };
  for (const status of [200, 200, 200, 429]) expect((await handler(event, {})).statusCode).toBe(status);
  expect(logs.map(({ msg }) => msg)).toEqual([...Array(3).fill('request completed'), 'request refused']);
  expect(await metric(resilience, 'http_server_active_requests')).toBe(0);
});

test("behind an adapter the shed never waits for a later turn, by when a parser would skip the request's body", async () => {
  const { resilience, clock } = instance();
  const app = express()
    .use(resilience.shed({ name: 'api' }), express.json())
    .post('/', (req, res) => {
      // Uses up this turn's time for handlers.
      clock.now = () => 1000;
      res.json(req.body);
    });
  const handler = serverlessExpress({ app });
  const requestContext = { http: { method: 'POST', sourceIp: '192.0.2.1' } };
  const headers = { 'content-type': 'application/json' };
  const event = { version: '2.0', rawPath: '/', rawQueryString: '', headers, requestContext, body: '{"a":1}' };
  for (let count = 0; count < 3; count++) expect((await handler(event, {})).body).toBe('{"a":1}');
});
