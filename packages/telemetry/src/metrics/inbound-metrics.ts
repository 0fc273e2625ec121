import { commonQuota, type Guard, type Runtime } from '@muruna/core';
import { CATALOGUE } from '../catalogue.ts';
import type { Metrics } from './metrics.ts';

const USAGE_BANDS = CATALOGUE.limitUsage.labels.up_to;

export function recordInboundGuards({ events }: Runtime, metrics: Metrics): void {
  events.on('guard', (guard) => addGuard(guard, metrics));
  events.on('limit', ({ name: limit, verdict: decision, usedShare }) => {
    metrics.count('limitDecisions', { limit, decision });
    if (decision !== 'allowed' && decision !== 'delayed') return;
    metrics.count('limitUsage', { limit, up_to: USAGE_BANDS.find((band) => !(usedShare > Number(band))) ?? '1' });
  });
  events.on('concurrencyLimit', ({ name: limit, verdict: decision }) => {
    metrics.count('concurrencyDecisions', { limit, decision });
  });
  events.on('shed', ({ name: shed, verdict: decision, priority, waitedMs }) => {
    metrics.count('shedDecisions', { shed, priority, decision });
    if (decision === 'admitted') metrics.observe('shedWait', { shed }, waitedMs);
  });
  events.on('idempotency', ({ name, outcome }) => metrics.count('idempotency', { name, outcome }));
}

function addGuard(guard: Guard, metrics: Metrics): void {
  const { name } = guard;
  switch (guard.kind) {
    case 'limit':
      metrics.start(['limitDecisions', 'limitUsage'], { limit: name });
      metrics.gauge('limitQuota', (report) => report(commonQuota(guard.settings), name));
      metrics.gauge('limitWindow', (report) => report(guard.settings.windowMs / 1000, name));
      metrics.gauge('limitKeys', (report) => report(guard.status().keys, name));
      metrics.gauge('limitMaxKeys', (report) => report(guard.settings.maxKeys, name));
      break;
    case 'concurrencyLimit':
      metrics.start(['concurrencyDecisions'], { limit: name });
      metrics.gauge('concurrencyRunning', (report) => report(guard.status().running, name));
      metrics.gauge('concurrencyPlaces', (report) => report(commonQuota(guard.settings), name));
      break;
    case 'shed':
      metrics.start(['shedDecisions', 'shedWait'], { shed: name });
      metrics.gauge('shedRunning', (report) => report(guard.status().running, name));
      metrics.gauge('shedConcurrencyLimit', (report) => report(guard.status().concurrencyLimit ?? undefined, name));
      break;
    case 'idempotency':
      metrics.start(['idempotency'], { name });
      metrics.gauge('idempotencyFullness', (report) => report(guard.fullness, name));
  }
}
