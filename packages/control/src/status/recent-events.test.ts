import { createRuntime } from '@muruna/core';
import { expect, test } from 'vitest';
import { keepRecentEvents } from './recent-events.ts';

test('a breaker that keeps probing does not push other events out', () => {
  const runtime = createRuntime();
  const recent = keepRecentEvents(runtime);
  runtime.events.emit('store', { isHealthy: false, reason: 'ECONNREFUSED' });

  for (let probe = 0; probe < 100; probe++) {
    for (const to of ['half-open', 'open'])
      runtime.events.emit('breaker', { dependency: { name: 'shipping' }, to, reason: 'probing' });
  }

  expect(recent.map(({ text }) => text)).toEqual([
    'Redis is unavailable: ECONNREFUSED',
    'Breaker for shipping is half-open: probing',
    'Breaker for shipping is open: probing',
  ]);
});

test('a shed is mentioned only as it starts and stops limiting', () => {
  const runtime = createRuntime();
  const recent = keepRecentEvents(runtime);
  const states = ['open', 'holding', 'limiting', 'open'];
  for (const [index, to] of states.slice(1).entries()) {
    runtime.events.emit('shedState', { name: 'api', from: states[index], to, reason: 'why' });
  }

  expect(recent).toMatchObject([
    { level: 'warning', text: 'Shed api is limiting: why' },
    { level: 'info', text: 'Shed api is open: why' },
  ]);
});
