import { expect, test } from 'vitest';
import { errorOf } from '../support/dependencies.ts';
import { fakeUpstream, metric } from '../support/harness.ts';
import { controlled } from './support.ts';

async function shop() {
  const parts = await controlled();
  const [a, b] = await Promise.all([fakeUpstream(), fakeUpstream()]);
  const baseUrl = [a, b].map(({ url }) => `${url.replace('//', '//ada:secret@')}/v1`);
  const stock = parts.resilience.client({ name: 'stock', baseUrl, retry: { baseMs: 0 } });
  const calls = async (count) => {
    for (let call = 0; call < count; call++) await stock.get('/levels');
  };
  const state = (replica, name) => metric(parts.resilience, 'muruna_replica_state', { replica, state: name });
  return { ...parts, a, b, baseUrl, stock, calls, state };
}

test('status and metrics say which replica is out, and why', async () => {
  const { a, b, calls, run, state, resilience } = await shop();
  a.always(503);
  while (!(await state(a.url, 'out'))) await calls(10);
  const status = await run('status');
  expect(status).toContain('stock: 1 of 2 replicas in service');
  expect(status).toMatch(new RegExp(`stock: ${a.url} is out: 5 of the last 5 attempts failed \\(.*503`));
  expect(status + (await resilience.registry.metrics())).not.toContain('secret');
  expect(await state(b.url, 'in')).toBe(1);
  expect(await metric(resilience, 'muruna_replica_attempts_total', { replica: a.url, outcome: 'failure' })).toBe(5);
  expect(await metric(resilience, 'muruna_replica_latency_seconds', { replica: b.url })).toBeLessThan(2);
});

test('a replica is taken out by any spelling of its URL, and given back', async () => {
  const { a, b, baseUrl, stock, calls, run, state, status } = await shop();
  expect(await run('breaker open stock --replica', baseUrl[0])).not.toContain('secret');
  await calls(6);
  expect([a.count, await state(a.url, 'forced')]).toEqual([0, 1]);
  await run('breaker open stock --replica', b.url);
  expect((await errorOf(stock.get('/levels'))).code).toBe('CIRCUIT_OPEN');
  await run('breaker auto stock --replica', `${a.url}/`);
  await calls(2);
  expect([a.count, b.count, (await status()).overrides.length]).toEqual([2, 6, 1]);
});

test('a URL that is no replica is refused, with those that are', async () => {
  const { a, cli, resilience } = await shop();
  resilience.client({ name: 'single', baseUrl: a.url });
  expect((await cli('breaker', 'open', 'stock', '--replica', new URL(a.url).host)).stderr).toContain(
    `Give one of: ${a.url}`,
  );
  expect((await cli('breaker', 'open', 'single', '--replica', a.url)).stderr).toContain('single has no replicas');
});
