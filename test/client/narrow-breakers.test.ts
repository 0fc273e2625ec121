import { randomUUID } from 'node:crypto';
import express from 'express';
import { expect, test } from 'vitest';
import { errorOf, shippingClient } from '../support/dependencies.ts';
import { serve } from '../support/harness.ts';
import { run } from '../support/processes.ts';

async function shop(options = {}) {
  const parts = await shippingClient({ retry: false, breaker: { consecutiveFailures: 3 } }, options);
  parts.upstream.always((request, res) => res.writeHead(/sync|13/.test(request.url) ? 500 : 200).end());
  const warnings = () =>
    parts.logs.filter(({ level, msg }) => level === 40 && /^breaker/.test(msg)).map(({ msg }) => msg);
  return { ...parts, warnings };
}

test("a job's failing endpoint opens that endpoint's breaker, and other jobs go on", async () => {
  const { resilience, shipping, warnings } = await shop();
  const job = (path) => resilience.run({}, () => shipping.get(path));
  for (let sent = 0; sent < 3; sent++) {
    await shipping.get('/rates');
    await errorOf(job('/sync'));
  }
  expect((await job('/rates')).status).toBe(200);
  expect((await errorOf(job('/sync'))).message).toBe('The breaker for this endpoint of shipping is open');
  expect(warnings()).toEqual(['breaker for an endpoint of shipping is open: 3 consecutive failures']);
});

test("one URL's breaker is in the error, in status, and in the log once a minute", async () => {
  const controlToken = randomUUID();
  const { resilience, shipping, warnings, clock } = await shop({ controlToken });
  async function trip(path) {
    for (let sent = 0; sent < 3; sent++) {
      await shipping.get(`/track/${sent}`);
      await errorOf(shipping.get(path));
    }
  }
  for (let sent = 0; sent < 300; sent++) await shipping.get('/track/1');
  await trip('/track/13');
  expect((await errorOf(shipping.get('/track/13'))).message).toBe(
    'The breaker for this URL or key of shipping is open',
  );
  const env = { ...process.env, MURUNA_URL: await serve(express().use(resilience.ops())), MURUNA_TOKEN: controlToken };
  const { output } = await run(process.execPath, ['dist/cli/main.js', 'status'], { env });
  expect(output).toContain('Calls to shipping are stopped for a few URLs or keys');
  await trip('/track/130');
  expect(warnings()).toEqual(['breaker for an item of shipping is open: 3 consecutive failures']);
  await clock.advance(60_000);
  await trip('/track/131');
  expect(warnings()).toHaveLength(2);
});
