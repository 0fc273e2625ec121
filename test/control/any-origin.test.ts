import { expect, test } from 'vitest';
import { errorOf } from '../support/dependencies.ts';
import { fakeUpstream, metric } from '../support/harness.ts';
import { controlled } from './support.ts';

async function shop() {
  const parts = await controlled();
  const [ada, bob] = await Promise.all([fakeUpstream(), fakeUpstream()]);
  const hooks = parts.resilience.client({ name: 'hooks', anyOrigin: true, allowAddresses: ['127.0.0.1'] });
  return { ...parts, ada, bob, hooks };
}

test('one origin is taken out by hand, even before its first call, and given back', async () => {
  const { ada, bob, hooks, run, cli } = await shop();
  expect(await run('breaker open hooks --replica', `${ada.url}/hook/secret`)).not.toContain('secret');
  expect((await errorOf(hooks.post(`${ada.url}/other`))).code).toBe('CIRCUIT_OPEN');
  await hooks.post(bob.url);
  expect((await cli('status')).stdout).toContain(`hooks: "${ada.url}" is open`);
  await run('breaker auto hooks --replica', ada.url);
  await hooks.post(ada.url);
  expect([ada.count, bob.count]).toEqual([1, 1]);
  expect((await cli('breaker', 'open', 'hooks', '--replica', 'ada.test')).stderr).toContain('Give the origin as a URL');
});

test('status names a failing origin without its path, metrics name none, and neither raises an alarm', async () => {
  const { ada, bob, hooks, cli, resilience } = await shop();
  ada.always(500);
  await hooks.post(bob.url);
  for (let call = 0; call < 25; call++) await errorOf(hooks.post(`${ada.url}/secret`, { json: call }));
  const { stdout, code } = await cli('status');
  expect([code, stdout]).toEqual([0, expect.stringContaining('Some origins of hooks are failing')]);
  expect(stdout).toContain(ada.url);
  expect(stdout).not.toMatch(/secret|breaker open/);
  expect(await resilience.registry.metrics()).not.toContain(new URL(ada.url).host);
  expect(await metric(resilience, 'muruna_dependency_any_origin')).toBe(1);
});
