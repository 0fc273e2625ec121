import type { LimitVerdict, Runtime } from '@muruna/core';
import { methodLabel } from '../labels.ts';
import type { Series } from './family.ts';
import type { Metrics } from './metrics.ts';

export function recordInbound({ events }: Runtime, metrics: Metrics): void {
  const duration = metrics.family('serverDuration');
  const decisionsByLimit = new Map<string, Record<LimitVerdict, Series>>();

  events.on('guard', ({ kind, name }) => {
    if (kind === 'limit') decisionsByLimit.set(name, metrics.seriesByValue('limitDecisions', name));
  });
  events.on('request', ({ method, route, status, durationMs }) => {
    duration.series(methodLabel(method), route ?? 'unmatched', String(status)).observe(durationMs / 1000);
  });
  events.on('limit', ({ name, verdict }) => {
    (decisionsByLimit.get(name) as Record<LimitVerdict, Series>)[verdict].value++;
  });
}
