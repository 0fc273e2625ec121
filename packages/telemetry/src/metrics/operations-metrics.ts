import type { Events, Runtime } from '@muruna/core';
import type { Metrics } from './metrics.ts';
import { recordSettings } from './setting-metrics.ts';

/** The end of a path whose setting is given by name. Such names are unbounded, and may say who a client is. */
const CLIENT_OR_ENDPOINT = /(?<=\.(?:perClient|endpointModes|replicaModes))\..*/s;

export function recordOperations({ events }: Runtime, metrics: Metrics): void {
  recordStore(events, metrics);
  recordSettings(events, metrics);
  recordOverrides(events, metrics);
  recordPolicyFile(events, metrics);

  metrics.start(['controlDenials', 'warnings', 'overrideChanges']);
  events.on('security', ({ reason }) => metrics.count('controlDenials', { reason }));
  events.on('warning', () => metrics.count('warnings'));

  let isDraining = false;
  metrics.gauge('draining', (report) => report(isDraining));
  events.on('shutdown', () => {
    isDraining = true;
  });

  events.on('guard', (guard) => {
    if (guard.kind !== 'feature') return;
    metrics.gauge('featureEnabled', (report) => report(guard.settings.enabled, guard.name));
  });
}

function recordStore(events: Events, metrics: Metrics): void {
  let isHealthy: boolean | undefined;
  metrics.gauge('storeHealthy', (report) => report(isHealthy));
  events.on('store', (change) => {
    metrics.start(['storeOutages']);
    if (!change.isHealthy && isHealthy !== false) metrics.count('storeOutages');
    isHealthy = change.isHealthy;
  });
}

function recordOverrides(events: Events, metrics: Metrics): void {
  // As many as the control plane keeps in effect, which it caps.
  const pathsById = new Map<string, string>();
  metrics.gauge('overridesActive', (report) => report(pathsById.size));
  metrics.gauge('overridden', (report) => {
    for (const path of pathsById.values()) report(1, path);
  });
  events.on('override', ({ action, id, path }) => {
    metrics.count('overrideChanges', { action });
    if (action === 'set') pathsById.set(id, path.replace(CLIENT_OR_ENDPOINT, ''));
    else pathsById.delete(id);
  });
}

function recordPolicyFile(events: Events, metrics: Metrics): void {
  let isHealthy: boolean | undefined;
  metrics.gauge('policyFileHealthy', (report) => report(isHealthy));
  events.on('policyFile', ({ error }) => {
    isHealthy = error === undefined;
    metrics.start(['policyFileReads']);
    metrics.count('policyFileReads', { result: isHealthy ? 'loaded' : 'rejected' });
  });
}
