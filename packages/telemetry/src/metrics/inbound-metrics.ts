import {
  commonQuota,
  type IdempotencyOutcome,
  type LimitVerdict,
  type Priority,
  type Runtime,
  type ShedVerdict,
} from '@muruna/core';
import { CATALOGUE } from '../catalogue.ts';
import type { Metrics } from './metrics.ts';
import type { Durations, Series } from './series.ts';

const USAGE_BANDS = CATALOGUE.limitUsage.labels.up_to;
const USAGE_BOUNDS = USAGE_BANDS.map(Number);

interface LimitSeries {
  readonly decisions: Record<LimitVerdict, Series>;
  readonly usage: readonly Series[];
}

export function recordLimits({ events }: Runtime, metrics: Metrics): void {
  const limits = new Map<string, LimitSeries>();
  events.on('guard', (guard) => {
    if (guard.kind !== 'limit') return;
    const { name } = guard;
    limits.set(name, {
      decisions: metrics.seriesByValue('limitDecisions', name),
      usage: USAGE_BANDS.map((band) => metrics.series('limitUsage', name, band)),
    });
    metrics.gauge('limitQuota', (report) => report(commonQuota(guard.settings), name));
    metrics.gauge('limitWindow', (report) => report(guard.settings.windowMs / 1000, name));
    metrics.gauge('limitKeys', (report) => report(guard.status().keys, name));
    metrics.gauge('limitMaxKeys', (report) => report(guard.settings.maxKeys, name));
  });
  events.on('limit', ({ name, verdict, usedShare }) => {
    const series = limits.get(name);
    if (series === undefined) return;
    series.decisions[verdict].value++;
    if (verdict !== 'allowed' && verdict !== 'delayed') return;
    let band = 0;
    while (band < USAGE_BOUNDS.length - 1 && usedShare > (USAGE_BOUNDS[band] as number)) band++;
    (series.usage[band] as Series).value++;
  });
}

export function recordConcurrencyLimits({ events }: Runtime, metrics: Metrics): void {
  const decisions = new Map<string, Record<Exclude<LimitVerdict, 'delayed'>, Series>>();
  events.on('guard', (guard) => {
    if (guard.kind !== 'concurrencyLimit') return;
    const { name } = guard;
    decisions.set(name, metrics.seriesByValue('concurrencyDecisions', name));
    metrics.gauge('concurrencyRunning', (report) => report(guard.status().running, name));
    metrics.gauge('concurrencyPlaces', (report) => report(commonQuota(guard.settings), name));
  });
  events.on('concurrencyLimit', ({ name, verdict }) => {
    const series = decisions.get(name);
    if (series !== undefined) series[verdict].value++;
  });
}

interface ShedSeries extends Record<Priority, Record<ShedVerdict, Series>> {
  readonly wait: Durations;
}

export function recordShedding({ events }: Runtime, metrics: Metrics): void {
  const shedders = new Map<string, ShedSeries>();
  events.on('guard', (guard) => {
    if (guard.kind !== 'shed') return;
    const { name } = guard;
    shedders.set(name, {
      critical: metrics.seriesByValue('shedDecisions', name, 'critical'),
      normal: metrics.seriesByValue('shedDecisions', name, 'normal'),
      low: metrics.seriesByValue('shedDecisions', name, 'low'),
      wait: metrics.durations('shedWait', name),
    });
    metrics.gauge('shedRunning', (report) => report(guard.status().running, name));
    metrics.gauge('shedConcurrencyLimit', (report) => {
      const { concurrencyLimit } = guard.status();
      if (concurrencyLimit !== null) report(concurrencyLimit, name);
    });
  });
  events.on('shed', ({ name, verdict, priority, waitedMs }) => {
    const series = shedders.get(name);
    if (series === undefined) return;
    series[priority][verdict].value++;
    if (verdict === 'admitted') series.wait.observe(waitedMs);
  });
}

export function recordIdempotency({ events }: Runtime, metrics: Metrics): void {
  const outcomes = new Map<string, Record<IdempotencyOutcome, Series>>();
  events.on('guard', (guard) => {
    if (guard.kind !== 'idempotency') return;
    const { name } = guard;
    outcomes.set(name, metrics.seriesByValue('idempotency', name));
    metrics.gauge('idempotencyFullness', (report) => {
      const { fullness } = guard;
      if (fullness !== undefined) report(fullness, name);
    });
  });
  events.on('idempotency', ({ name, outcome }) => {
    const series = outcomes.get(name);
    if (series !== undefined) series[outcome].value++;
  });
}
