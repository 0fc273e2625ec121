import {
  type AttemptRecord,
  type BreakerState,
  type CallRecord,
  type CallResult,
  type Dependency,
  type FallbackSource,
  type FaultKind,
  type HttpExchange,
  isThrottled,
  type Outcome,
  type RetryDenial,
  TimeoutError,
  type TimeoutScope,
  UpstreamStatusError,
} from '@muruna/core';
import { attemptErrorLabel, errorLabel, methodLabel } from '../labels.ts';
import { exemplarOf } from '../tracing/traced.ts';
import type { Metrics } from './metrics.ts';
import type { Durations, Series } from './series.ts';

/** The upstream chooses its statuses. Past this many kinds of reply to one method, new ones share `other`. */
const MAX_REPLY_KINDS = 50;

type Rejection = 'breaker' | 'bulkhead' | 'pace' | 'deadline';

const REJECTIONS: Record<string, Rejection> = {
  CIRCUIT_OPEN: 'breaker',
  BULKHEAD_FULL: 'bulkhead',
  QUOTA_EXHAUSTED: 'pace',
  TIMEOUT: 'deadline',
};

/** One client's or policy's series, looked up once. */
export class DependencySeries {
  readonly transitions: Record<BreakerState, Series>;
  readonly retriesDenied: Record<RetryDenial, Series>;
  readonly faults: Record<FaultKind, Series>;
  failuresSinceSuccess = 0;
  readonly #name: string;
  readonly #metrics: Metrics;
  readonly #attempts: Record<Outcome, Series>;
  readonly #calls: Record<CallResult, Series>;
  readonly #timeouts: Record<TimeoutScope, Series>;
  readonly #fallbacks: Record<FallbackSource, Series>;
  readonly #rejections: Record<Rejection, Series>;
  readonly #hedges: Record<'won' | 'lost', Series>;
  readonly #retries: Series;
  readonly #retrySuccesses: Record<'second' | 'third' | 'later', Series>;
  readonly #throttled: Series;
  readonly #duration: Durations;
  readonly #successDuration: Durations;
  readonly #httpDurations: Record<string, Map<number | string, Durations>> = {};

  constructor({ kind, name }: Dependency, metrics: Metrics) {
    this.transitions = metrics.seriesByValue('breakerTransitions', kind, name);
    this.retriesDenied = metrics.seriesByValue('retriesDenied', kind, name);
    this.faults = metrics.seriesByValue('faults', kind, name);
    this.#name = name;
    this.#metrics = metrics;
    this.#attempts = metrics.seriesByValue('attempts', kind, name);
    this.#calls = metrics.seriesByValue('calls', kind, name);
    this.#timeouts = metrics.seriesByValue('timeouts', kind, name);
    this.#fallbacks = metrics.seriesByValue('fallbacks', kind, name);
    this.#rejections = metrics.seriesByValue('rejections', kind, name);
    this.#hedges = metrics.seriesByValue('hedges', kind, name);
    this.#retries = metrics.series('retries', kind, name);
    this.#retrySuccesses = metrics.seriesByValue('retrySuccesses', kind, name);
    this.#throttled = metrics.series('throttled', kind, name);
    this.#duration = metrics.durations('attemptDuration', kind, name);
    this.#successDuration = metrics.durations('successDuration', kind, name);
  }

  recordAttempt(attempt: AttemptRecord): void {
    const { outcome, error, http, durationMs } = attempt;
    const exemplar = exemplarOf(attempt);
    this.#attempts[outcome].value++;
    this.#duration.observe(durationMs, exemplar);
    if (http !== undefined) this.#httpDuration(attempt, http).observe(durationMs, exemplar);
    if (outcome === 'success') this.#recordSuccess(attempt);
    else if (outcome === 'failure') this.failuresSinceSuccess++;

    if (attempt.isHedge) this.#hedges[outcome === 'success' ? 'won' : 'lost'].value++;
    else if (attempt.number > 1) this.#retries.value++;
    if (error === undefined) return;
    if (error instanceof TimeoutError) this.#timeouts[error.scope].value++;
    else if (error instanceof UpstreamStatusError && isThrottled(error)) this.#throttled.value++;
  }

  recordCall({ result, servedFrom, error }: CallRecord): void {
    this.#calls[result].value++;
    if (servedFrom !== undefined) this.#fallbacks[servedFrom].value++;
    if (result !== 'rejected') return;
    const reason = REJECTIONS[errorLabel(error)];
    if (reason !== undefined) this.#rejections[reason].value++;
    if (error instanceof TimeoutError) this.#timeouts[error.scope].value++;
  }

  #recordSuccess({ number, isHedge, durationMs }: AttemptRecord): void {
    this.failuresSinceSuccess = 0;
    this.#successDuration.observe(durationMs);
    if (number > 1 && !isHedge)
      this.#retrySuccesses[number === 2 ? 'second' : number === 3 ? 'third' : 'later'].value++;
  }

  #httpDuration(attempt: AttemptRecord, { method: sent, status }: HttpExchange): Durations {
    const method = methodLabel(sent);
    const errorType = attemptErrorLabel(attempt);
    const key = errorType === '' && status !== undefined ? status : `${status} ${errorType}`;
    this.#httpDurations[method] ??= new Map();
    const byReply = this.#httpDurations[method];
    let series = byReply.get(key);
    if (series !== undefined) return series;
    if (byReply.size >= MAX_REPLY_KINDS) {
      return this.#metrics.durations('clientDuration', this.#name, method, 'other', errorType && 'other');
    }
    series = this.#metrics.durations('clientDuration', this.#name, method, String(status ?? ''), errorType);
    byReply.set(key, series);
    return series;
  }
}
