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

test.each([
  ['closes', ['Another signal handler closed the server']],
  ['exits', ['Another signal handler ended the process']],
  ['waits', null],
  ['logs', null],
])(
  "the log names the application's own signal handler only if it cuts the shutdown short: it %s",
  async (OWN_HANDLER, warnings) => {
    const service = await startService(SERVICE, { CLEAN_UPS_MS: '[0]', OWN_HANDLER });

    expect(await service.stop('SIGTERM')).toBe(0);
    expect(service.output.match(/Another signal handler \w+ the \w+/g)).toEqual(warnings);
  },
);

test('a later listener sees that the signal is being handled', async () => {
  const service = await startService(SERVICE, { CLEAN_UPS_MS: '[0]', LAST_LISTENER_KILLS: '1' });

  expect(await service.stop('SIGTERM')).toBe(0);
});

test.each([
  ['alone', []],
  ['beside muruna/otel', ['--import', './dist/telemetry/otel.js']],
])('%s, a signal that arrives twice is one stop, and one that comes seconds later forces it', async (_, preload) => {
  const start = (CLEAN_UPS_MS) => startService(SERVICE, { CLEAN_UPS_MS, OTEL_TRACES_EXPORTER: 'console' }, preload);
  const [quick, stuck] = await Promise.all([start('[500]'), start('[60000]')]);
  for (const { child } of [quick, stuck]) child.kill('SIGTERM');
  await quick.waitFor(/shutdown: draining/);

  expect(await quick.stop('SIGTERM')).toBe(0);
  expect(quick.output.match(/cleaned up/g)).toHaveLength(1);
  const pressing = setInterval(() => stuck.child.kill('SIGINT'), 250);
  expect(await stuck.exited.finally(() => clearInterval(pressing))).toBe('SIGINT');
});

test('a closed instance leaves no signal listener behind', async () => {
  const { resilience } = instance();
  const before = process.listeners('SIGTERM');
  resilience.gracefulShutdown(createServer());

  await resilience.close();

  expect(process.listeners('SIGTERM')).toEqual(before);
});
