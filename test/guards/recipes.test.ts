import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GetItemCommand } from '@aws-sdk/client-dynamodb';
import { HttpModule, HttpService } from '@nestjs/axios';
import { Test } from '@nestjs/testing';
import express from 'express';
import { expect, onTestFinished, test, vi } from 'vitest';
import { blocksOf, read } from '../docs/pages.ts';
import { collect, errorOf } from '../support/dependencies.ts';
import { fakeUpstream, instance, serve } from '../support/harness.ts';
import { ROOT } from '../support/processes.ts';
import { AWS } from './libraries.ts';

/** Runs a recipe with a fake upstream, on plain HTTP, in place of its dependency. */
async function recipe(heading, settings = {}) {
  const { resilience } = instance();
  const upstream = await fakeUpstream();
  const app = express().use(resilience.middleware());
  const code = blocksOf(read('docs/reference/existing-calls.md').split(`\n### ${heading}\n`)[1], 'ts')[0]
    .replace(/https:\/\/[\w.-]+/g, upstream.url)
    .replaceAll('https', 'http')
    .replace("region: 'eu-west-1'", `...${JSON.stringify(AWS)}`);
  if (!code.includes('resilience.client')) resilience.client({ name: 'orders', baseUrl: upstream.url, ...settings });
  for (const [name, value] of Object.entries({ app, resilience, fetch })) vi.stubGlobal(name, value);
  const folder = mkdtempSync(join(ROOT, 'test/docs/.snippets-'));
  onTestFinished(() => {
    vi.unstubAllGlobals();
    rmSync(folder, { recursive: true });
  });
  writeFileSync(join(folder, 'recipe.ts'), code);
  const attempts = collect(resilience, 'attempt', ({ outcome }) => outcome);
  return { ...(await import(join(folder, 'recipe.ts'))), app, resilience, upstream, attempts };
}

const CALLS = {
  fetch: ({ upstream }) => fetch(upstream.url),
  axios: ({ api }) => api.get('/orders/17'),
  async "Nest's HttpService"({ guard, upstream }) {
    const app = await Test.createTestingModule({ imports: [HttpModule.register({})] }).compile();
    const http = app.get(HttpService);
    guard(http);
    return new Promise((next, error) => http.get(upstream.url).subscribe({ next, error }));
  },
  got: ({ api, upstream }) => api(upstream.url),
  'node-fetch': ({ getOrder }) => getOrder(),
};

test.each(Object.keys(CALLS))('the recipe for %s guards a call', async (heading) => {
  const parts = await recipe(heading);
  await CALLS[heading](parts);
  expect([parts.attempts, parts.upstream.count]).toEqual([['success'], 1]);
});

test.each(Object.keys(CALLS))('errorHandler() answers for a call that the recipe for %s refused', async (heading) => {
  const plainFetch = fetch;
  const parts = await recipe(heading, { breakerMode: 'open' });
  const { app, resilience } = parts;
  const reply = await plainFetch(await serve(app.use(() => CALLS[heading](parts), resilience.errorHandler())));
  expect([reply.status, (await reply.json()).code]).toEqual([503, 'CIRCUIT_OPEN']);
});

test("the AWS recipe counts DynamoDB's throttling as a failure, and its other 400s as answers", async () => {
  const { dynamo, upstream, attempts } = await recipe('The AWS SDK');
  const refusal = (type) => ({
    status: 400,
    headers: { 'content-type': 'application/x-amz-json-1.0' },
    body: JSON.stringify({ __type: `com.amazonaws.dynamodb.v20120810#${type}`, message: 'No' }),
  });
  upstream.script(refusal('ProvisionedThroughputExceededException'), refusal('ResourceNotFoundException'));
  const error = await errorOf(dynamo.send(new GetItemCommand({ TableName: 'orders', Key: { id: { S: '17' } } })));
  expect([error.name, attempts]).toEqual(['ResourceNotFoundException', ['failure', 'success']]);
});

test('the proxy recipe passes on the correlation ID, and answers for a broken connection and an open breaker', async () => {
  const { app, upstream } = await recipe('http-proxy-middleware', { breaker: { consecutiveFailures: 1 } });
  const url = `${await serve(app)}/orders/17`;
  upstream.script(200, 'reset');
  const { headers } = await fetch(url);
  expect(upstream.requests[0].headers['x-correlation-id']).toBe(headers.get('x-correlation-id'));
  expect((await fetch(url)).status).toBe(502);
  expect(await (await fetch(url)).json()).toMatchObject({ status: 503, code: 'CIRCUIT_OPEN' });
});
