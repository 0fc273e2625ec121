import type { Dependency, GuardByKind, Runtime } from '@muruna/core';
import { CATALOGUE, type MetricKey } from '../catalogue.ts';
import { DependencySeries } from './dependency-series.ts';
import type { Metrics } from './metrics.ts';

/** Tells of an outage where the breaker is off, or has too few calls to open. */
const FAILURES_WHEN_UNHEALTHY = 5;

/** For each dependency, over the life of the process. */
const MAX_ENDPOINT_LABELS = 100;

export function recordDependencies({ events }: Runtime, metrics: Metrics): void {
  const clients = new Map<string, DependencySeries>();
  const policies = new Map<string, DependencySeries>();
  const seriesOf = ({ kind, name }: Dependency): DependencySeries | undefined =>
    (kind === 'client' ? clients : policies).get(name);

  events.on('guard', (guard) => {
    if (guard.kind !== 'client' && guard.kind !== 'policy') return;
    const series = new DependencySeries(guard, metrics);
    (guard.kind === 'client' ? clients : policies).set(guard.name, series);
    addGauges(guard, series, metrics);
  });
  events.on('attempt', (attempt) => seriesOf(attempt.dependency)?.recordAttempt(attempt));
  events.on('call', (call) => seriesOf(call.dependency)?.recordCall(call));
  events.on('breaker', ({ dependency, to }) => increment(seriesOf(dependency)?.transitions[to]));
  events.on('retryDenied', ({ dependency, reason }) => increment(seriesOf(dependency)?.retriesDenied[reason]));
  events.on('fault', ({ dependency, kind }) => increment(seriesOf(dependency)?.faults[kind]));
}

function increment(series: { value: number } | undefined): void {
  if (series !== undefined) series.value++;
}

function addGauges(guard: GuardByKind['client' | 'policy'], series: DependencySeries, metrics: Metrics): void {
  const { kind, name } = guard;
  const gauge = (key: MetricKey, read: () => number | boolean | undefined): void =>
    metrics.gauge(key, (report) => report(read(), kind, name));

  gauge('callsInFlight', () => guard.status().running);
  gauge('retryBudget', () => guard.status().retryBudget);
  gauge('breakerForced', () => guard.status().breaker.isForced);
  gauge(
    'dependencyHealthy',
    () => guard.status().breaker.state === 'closed' && series.failuresSinceSuccess < FAILURES_WHEN_UNHEALTHY,
  );
  gauge('bulkheadLimit', () => (guard.settings.bulkhead ? guard.settings.bulkhead.concurrency : undefined));
  gauge('paceLimit', () => {
    const { pace } = guard.settings;
    return pace ? (1000 * pace.limit) / pace.windowMs : undefined;
  });
  const labelled = new Set<string>();
  metrics.gauge('endpointBreakersOpen', (report) => {
    const { labels } = CATALOGUE.endpointBreakersOpen;
    for (const scope of labels.scope) for (const state of labels.state) report(0, kind, name, scope, 'unnamed', state);
    for (const { scope, endpoint, isNamed, state, isForced } of guard.status().endpoints) {
      if (state === 'closed') continue;
      if (isNamed && labelled.size < MAX_ENDPOINT_LABELS) labelled.add(endpoint);
      report(1, kind, name, scope, labelled.has(endpoint) ? endpoint : 'unnamed', isForced ? 'forced' : state);
    }
  });
  metrics.gauge('breakerState', (report) => {
    const current = guard.status().breaker.state;
    for (const state of CATALOGUE.breakerState.labels.state) report(state === current, kind, name, state);
  });
}
