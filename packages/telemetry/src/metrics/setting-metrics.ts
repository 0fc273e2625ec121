import { type Events, GUARDED_CALL, type Guard } from '@muruna/core';
import type { Metrics } from './metrics.ts';

type Values = Record<string, number | string | undefined>;

export function recordSettings(events: Events, metrics: Metrics): void {
  events.on('guard', (guard) => {
    metrics.gauge('setting', (report) => {
      for (const [setting, value] of Object.entries(mainSettings(guard))) {
        if (typeof value === 'string') report(1, guard.kind, guard.name, setting, value);
        else report(value, guard.kind, guard.name, setting, '');
      }
    });
  });
}

/** What `muruna review` judges, by path. A group that is off has no values. */
function mainSettings(guard: Guard): Values {
  switch (guard.kind) {
    case 'client':
    case 'policy': {
      const { timeoutMs, deadlineMs, retry, breaker, breakerMode, bulkhead } = guard.settings;
      const guarded = guard.hasGuardedCalls ? guard.settingsFor(GUARDED_CALL) : guard.settings;
      return {
        timeoutMs,
        deadlineMs,
        breakerMode,
        ...(guard.status().lacksTimeout && { guardedCalls: 'no timeout' }),
        ...(retry && !guarded.retry && { 'guardedCalls.retry': 'off' }),
        ...(bulkhead && !guarded.bulkhead && { 'guardedCalls.bulkhead': 'off' }),
        ...(retry && { 'retry.attempts': retry.attempts }),
        ...Object.fromEntries(Object.entries(breaker || {}).map(([name, value]) => [`breaker.${name}`, value])),
        ...(bulkhead && { 'bulkhead.concurrency': bulkhead.concurrency, 'bulkhead.queue': bulkhead.queue }),
      };
    }
    case 'limit': {
      const { limit, scale, ceiling, mode, windowMs, algorithm, burst } = guard.settings;
      return { limit, scale, ceiling, mode, windowMs, algorithm, burst };
    }
    case 'concurrencyLimit': {
      const { limit, scale, ceiling, mode } = guard.settings;
      return { limit, scale, ceiling, mode };
    }
    default:
      return {};
  }
}
