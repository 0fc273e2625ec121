import express from 'express';
import { expect, test } from 'vitest';
import { controlled } from '../control/support.ts';
import { instance, metric, serve } from '../support/harness.ts';
import { incident } from './incident.ts';
import { week } from './week.ts';

test('a real scrape has every series that the made-up histories imitate', async () => {
  const { resilience, set } = await controlled({ version: 'v1' });
  const baseUrl = await serve(express());
  resilience.client({ name: 'shipping', baseUrl });
  resilience.client({ name: 'jumpy', baseUrl, breaker: { consecutiveFailures: 2 } });
  resilience.client({ name: 'blind', baseUrl, breaker: { windowMs: 10_000 } });
  resilience.policy({ name: 'db', retry: true });
  resilience.rateLimit({ name: 'api', limit: 5 });
  resilience.rateLimit({ name: 'bucket', limit: 5, algorithm: 'token-bucket', mode: 'observe' });
  await set({ 'clients.shipping.timeoutMs': 300 });
  const chosenByUser = /^(dependency|name|limit|\w+_version)$/;
  const shape = (name, labels) =>
    `${name} ${Object.entries(labels)
      .map(([label, value]) => (chosenByUser.test(label) || label === 'path' ? label : `${label}=${value}`))
      .sort()}`;
  const real = (await resilience.registry.getMetricsAsJSON()).flatMap(({ name, values }) =>
    values.map(({ metricName = name, labels }) => shape(metricName, labels)),
  );
  const imitated = [...week().series, ...incident().series].map(({ name, labels }) => shape(name, labels));
  expect(imitated.filter((one) => !real.includes(one) && !one.startsWith('ALERTS'))).toEqual([]);
});

test('the latency of successes leaves out a hang, and a retry that works is counted', async () => {
  const { resilience, clock } = instance();
  const db = resilience.policy({ name: 'db', timeoutMs: 5000, retry: { baseMs: 0 } });
  let attempts = 0;
  const call = db.run(() => new Promise((resolve) => ++attempts > 1 && clock.setTimer(resolve, 74)));
  await clock.advance(6000);
  await call;
  const labels = { dependency: 'db' };
  expect(await metric(resilience, 'muruna_attempt_duration_seconds_sum', labels)).toBeCloseTo(5.074);
  expect(await metric(resilience, 'muruna_success_duration_seconds_sum', labels)).toBeCloseTo(0.074);
  expect(await metric(resilience, 'muruna_retry_successes_total', { ...labels, attempt: 'second' })).toBe(1);
});

test.each(['sliding-window', 'fixed-window', 'token-bucket'])(
  'a %s counts how near clients come',
  async (algorithm) => {
    const { resilience } = instance();
    const limit = resilience.rateLimit({ name: 'api', limit: 20, algorithm });
    for (let count = 0; count < 25; count++) await limit.consume('sam');
    const inBand = (up_to) => metric(resilience, 'muruna_limit_usage_total', { up_to });
    expect(await Promise.all(['0.01', '0.1', '0.5', '0.75', '1'].map(inBand))).toEqual([0, 2, 8, 5, 5]);
  },
);

test('an override shows in the settings while it lasts, and names no client', async () => {
  const { resilience, clock, change } = await controlled();
  resilience.rateLimit({ name: 'api', limit: 20 });
  await change({ command: 'limit', name: 'api', limit: 7 });
  await change({ command: 'limit', name: 'api', limit: 0, client: '203.0.113.9' });
  const paths = async () =>
    (await resilience.registry.getSingleMetric('muruna_setting_overridden').get()).values.map(
      ({ labels }) => labels.path,
    );
  expect(await paths()).toEqual(['limits.api.limit', 'limits.api.perClient']);
  expect(await metric(resilience, 'muruna_setting', { setting: 'limit' })).toBe(7);
  await clock.advance(3_601_000);
  expect(await paths()).toEqual([]);
  expect(await metric(resilience, 'muruna_setting', { setting: 'limit' })).toBe(20);
});
