import {
  type AttemptRecord,
  type BreakerState,
  type CallRecord,
  type CallResult,
  type Dependency,
  type FallbackSource,
  type Outcome,
  type Runtime,
  TimeoutError,
  type TimeoutScope,
} from '@muruna/core';
import { errorLabel, methodLabel } from '../labels.ts';
import type { Family, Series } from './family.ts';
import type { Metrics } from './metrics.ts';

/** One client's or policy's series, looked up once. */
class DependencySeries {
  readonly transitions: Record<BreakerState, Series>;
  readonly #name: string;
  readonly #httpDuration: Family;
  readonly #attempts: Record<Outcome, Series>;
  readonly #calls: Record<CallResult, Series>;
  readonly #timeouts: Record<TimeoutScope, Series>;
  readonly #fallbacks: Record<FallbackSource, Series>;
  readonly #retries: Series;

  constructor({ kind, name }: Dependency, metrics: Metrics) {
    this.transitions = metrics.seriesByValue('breakerTransitions', kind, name);
    this.#name = name;
    this.#httpDuration = metrics.family('clientDuration');
    this.#attempts = metrics.seriesByValue('attempts', kind, name);
    this.#calls = metrics.seriesByValue('calls', kind, name);
    this.#timeouts = metrics.seriesByValue('timeouts', kind, name);
    this.#fallbacks = metrics.seriesByValue('fallbacks', kind, name);
    this.#retries = metrics.family('retries').series(kind, name);
  }

  recordAttempt({ outcome, number, isHedge, error, http, durationMs }: AttemptRecord): void {
    this.#attempts[outcome].value++;
    if (number > 1 && !isHedge) this.#retries.value++;
    if (error instanceof TimeoutError) this.#timeouts[error.scope].value++;
    if (http === undefined) return;
    const status = String(http.status ?? '');
    const errorType = (http.status ?? 0) >= 400 ? status : error === undefined ? '' : errorLabel(error);
    this.#httpDuration.series(this.#name, methodLabel(http.method), status, errorType).observe(durationMs / 1000);
  }

  recordCall({ result, servedFrom, error }: CallRecord): void {
    this.#calls[result].value++;
    if (servedFrom !== undefined) this.#fallbacks[servedFrom].value++;
    if (result === 'rejected' && error instanceof TimeoutError) this.#timeouts[error.scope].value++;
  }
}

export function recordDependencies({ events, guards }: Runtime, metrics: Metrics): void {
  const byKind = { client: new Map<string, DependencySeries>(), policy: new Map<string, DependencySeries>() };
  const seriesOf = ({ kind, name }: Dependency): DependencySeries | undefined => byKind[kind].get(name);

  events.on('guard', (guard) => {
    if (guard.kind === 'client' || guard.kind === 'policy') {
      byKind[guard.kind].set(guard.name, new DependencySeries(guard, metrics));
    }
  });
  events.on('attempt', (attempt) => seriesOf(attempt.dependency)?.recordAttempt(attempt));
  events.on('call', (call) => seriesOf(call.dependency)?.recordCall(call));
  events.on('breaker', ({ dependency, to }) => {
    const series = seriesOf(dependency);
    if (series !== undefined) series.transitions[to].value++;
  });

  metrics.family('breakerState').collectors.add(() => {
    for (const guard of guards.of('client', 'policy')) {
      const current = guard.status().breaker.state;
      for (const [state, series] of Object.entries(metrics.seriesByValue('breakerState', guard.kind, guard.name))) {
        series.value = state === current ? 1 : 0;
      }
    }
  });
}
