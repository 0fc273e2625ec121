import type { Runtime } from '@muruna/core';
import type { Metrics } from './metrics.ts';

export function recordWatchedCalls({ events, watchedCalls }: Runtime, metrics: Metrics): void {
  const hosts = new Set<string>();
  events.on('watchedCall', ({ host, result, durationMs }) => {
    if (!hosts.has(host)) metrics.start(['watchedCalls'], { host });
    hosts.add(host);
    metrics.count('watchedCalls', { host, result });
    metrics.observe('watchedDuration', { host }, durationMs);
  });
  metrics.gauge('watchedInFlight', (report) => {
    for (const host of hosts) report(0, host);
    for (const { host } of watchedCalls.items) report(1, host);
  });
}
