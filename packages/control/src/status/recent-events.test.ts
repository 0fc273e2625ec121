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
