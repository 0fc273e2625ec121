import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { instance } from '../support/harness.ts';
import { startService } from '../support/processes.ts';

const SERVICE = new URL('signalled-service.mjs', import.meta.url);

test('the process exits only when every instance in it has shut down', async () => {
  const service = await startService(SERVICE, { CLEAN_UPS_MS: '[0, 500]' });

  expect(await service.stop('SIGTERM')).toBe(0);
  expect(service.output.match(/cleaned up \d/g)).toEqual(['cleaned up 0', 'cleaned up 1']);
});

test('a later listener sees that the signal is being handled', async () => {
  const service = await startService(SERVICE, { CLEAN_UPS_MS: '[0]', LAST_LISTENER_KILLS: '1' });

  expect(await service.stop('SIGTERM')).toBe(0);
});

test.each([
  ['alone', []],
  ['beside muruna/otel', ['--import', './dist/telemetry/otel.js']],
])('%s, one signal is graceful and a second ends the process at once', async (_, preload) => {
  const start = (CLEAN_UPS_MS) => startService(SERVICE, { CLEAN_UPS_MS, OTEL_TRACES_EXPORTER: 'console' }, preload);
  const [quick, stuck] = await Promise.all([start('[0]'), start('[60000]')]);
  stuck.child.kill('SIGTERM');
  await stuck.waitFor(/shutdown: draining/);

  expect(await Promise.all([quick.stop('SIGTERM'), stuck.stop('SIGTERM')])).toEqual([0, 'SIGTERM']);
});

test('a closed instance leaves no signal listener behind', async () => {
  const { resilience } = instance();
  const before = process.listeners('SIGTERM');
  resilience.gracefulShutdown(createServer());

  await resilience.close();

  expect(process.listeners('SIGTERM')).toEqual(before);
});
