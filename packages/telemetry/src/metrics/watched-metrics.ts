import type { Runtime, WatchedCallRecord } from '@muruna/core';
import type { Metrics } from './metrics.ts';

export function recordWatchedCalls({ events, watchedCalls }: Runtime, metrics: Metrics): void {
  const hosts = new Map<string, Record<WatchedCallRecord['result'], number>>();
  events.on('watchedCall', ({ host, result, durationMs }) => {
    const counts = hosts.get(host) ?? { success: 0, failure: 0, cancelled: 0 };
    hosts.set(host, counts);
    counts[result]++;
    metrics.observe('watchedDuration', { host }, durationMs);
  });
  metrics.gauge('watchedCalls', (report) => {
    for (const [host, counts] of hosts)
      for (const [result, count] of Object.entries(counts)) report(count, host, result);
  });
  metrics.gauge('watchedInFlight', (report) => {
    for (const host of hosts.keys()) report(0, host);
    for (const { host } of watchedCalls.items) report(1, host);
  });
}
