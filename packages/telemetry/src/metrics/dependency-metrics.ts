import {
  type AttemptRecord,
  type CallRecord,
  type Dependency,
  type GuardByKind,
  isThrottled,
  type ReplicaStatus,
  type Runtime,
  TimeoutError,
  UpstreamStatusError,
} from '@muruna/core';
import { CATALOGUE, type MetricKey } from '../catalogue.ts';
import { attemptErrorLabel, errorLabel, methodLabel } from '../labels.ts';
import { exemplarOf } from '../tracing/traced.ts';
import type { Labels, Metrics } from './metrics.ts';

/** Shows an outage even when the breaker is off, or has too few calls to open. */
const FAILURES_WHEN_UNHEALTHY = 5;

/** For each dependency, over the life of the process. */
const MAX_ENDPOINT_LABELS = 100;

/** The upstream chooses its statuses. Past this many kinds of reply to one method, new ones share `other`. */
const MAX_REPLY_KINDS = 50;

const REJECTIONS: Record<string, Labels<'rejections'>['reason']> = {
  CIRCUIT_OPEN: 'breaker',
  BULKHEAD_FULL: 'bulkhead',
  QUOTA_EXHAUSTED: 'pace',
  TIMEOUT: 'deadline',
};

/** The state that a dependency's metrics keep between events. */
interface History {
  failuresSinceSuccess: number;
  readonly repliesByMethod: Record<string, Set<string>>;
}

export function recordDependencies({ events }: Runtime, metrics: Metrics): void {
  const histories = { client: new Map<string, History>(), policy: new Map<string, History>() };
  const labelsOf = ({ kind, name }: Dependency): Labels<'retries'> => ({ kind, dependency: name });

  events.on('guard', (guard) => {
    if (guard.kind !== 'client' && guard.kind !== 'policy') return;
    const history: History = { failuresSinceSuccess: 0, repliesByMethod: {} };
    const labels = labelsOf(guard);
    histories[guard.kind].set(guard.name, history);
    metrics.start(['calls', 'attempts', 'attemptDuration', 'successDuration', 'timeouts', 'rejections'], labels);
    metrics.start(['retries', 'retrySuccesses', 'retriesDenied', 'hedges', 'fallbacks', 'throttled'], labels);
    metrics.start(['breakerTransitions', 'faults'], labels);
    addGauges(guard, history, metrics);
    if (guard.kind === 'client') addReplicas(guard, metrics);
  });
  events.on('attempt', (attempt) => {
    const history = histories[attempt.dependency.kind].get(attempt.dependency.name);
    if (history !== undefined) recordAttempt(attempt, history, metrics);
  });
  events.on('call', (call) => recordCall(call, metrics));
  events.on('breaker', ({ dependency, to }) => metrics.count('breakerTransitions', { ...labelsOf(dependency), to }));
  events.on('fault', ({ dependency, kind }) => metrics.count('faults', { ...labelsOf(dependency), fault: kind }));
  events.on('retryDenied', ({ dependency, reason }) => {
    metrics.count('retriesDenied', { ...labelsOf(dependency), reason });
  });
}

function recordAttempt(attempt: AttemptRecord, history: History, metrics: Metrics): void {
  const { number, isHedge, outcome, error, http, durationMs } = attempt;
  const { kind, name: dependency } = attempt.dependency;
  const labels = { kind, dependency };
  const exemplar = exemplarOf(attempt);
  const isSuccess = outcome === 'success';
  metrics.count('attempts', { kind, dependency, outcome });
  metrics.observe('attemptDuration', labels, durationMs, exemplar);
  if (http !== undefined) metrics.observe('clientDuration', replyLabels(attempt, history), durationMs, exemplar);
  if (isSuccess) metrics.observe('successDuration', labels, durationMs);
  if (outcome !== 'neutral') history.failuresSinceSuccess = isSuccess ? 0 : history.failuresSinceSuccess + 1;

  if (isHedge) metrics.count('hedges', { ...labels, result: isSuccess ? 'won' : 'lost' });
  else if (number > 1) {
    const which = number === 2 ? 'second' : number === 3 ? 'third' : 'later';
    metrics.count('retries', labels);
    if (isSuccess) metrics.count('retrySuccesses', { ...labels, attempt: which });
  }
  if (error instanceof TimeoutError) metrics.count('timeouts', { ...labels, scope: error.scope });
  else if (error instanceof UpstreamStatusError && isThrottled(error)) metrics.count('throttled', labels);
}

function replyLabels(attempt: AttemptRecord, { repliesByMethod }: History): Labels<'clientDuration'> {
  const method = methodLabel(attempt.http?.method ?? '');
  const [status, errorType] = [String(attempt.http?.status ?? ''), attemptErrorLabel(attempt)];
  const reply = `${status} ${errorType}`;
  repliesByMethod[method] ??= new Set();
  const replies = repliesByMethod[method];
  const isLabelled = replies.size < MAX_REPLY_KINDS ? replies.add(reply) : replies.has(reply);
  const labels: Record<string, string> = { dependency: attempt.dependency.name, http_request_method: method };
  if (status !== '' || !isLabelled) labels.http_response_status_code = isLabelled ? status : 'other';
  if (errorType !== '') labels.error_type = isLabelled ? errorType : 'other';
  return labels;
}

function recordCall(call: CallRecord, metrics: Metrics): void {
  const { result, servedFrom, error } = call;
  const { kind, name: dependency } = call.dependency;
  metrics.count('calls', { kind, dependency, result });
  if (servedFrom !== undefined) metrics.count('fallbacks', { kind, dependency, source: servedFrom });
  if (result !== 'rejected') return;
  const reason = REJECTIONS[errorLabel(error)];
  if (reason !== undefined) metrics.count('rejections', { kind, dependency, reason });
  if (error instanceof TimeoutError) metrics.count('timeouts', { kind, dependency, scope: error.scope });
}

/** Read at each scrape, so that an address which has gone leaves no series behind. */
function addReplicas(guard: GuardByKind['client'], metrics: Metrics): void {
  const each = (key: MetricKey, read: (replica: ReplicaStatus) => Record<string, number | undefined>): void =>
    metrics.gauge(key, (report) => {
      for (const status of guard.status().replicas ?? []) {
        for (const [label, value] of Object.entries(read(status)))
          report(value, guard.kind, guard.name, status.replica, label);
      }
    });
  each('replicaState', ({ state, isForced }) => ({
    in: 0,
    out: 0,
    forced: 0,
    [state === 'closed' ? 'in' : isForced ? 'forced' : 'out']: 1,
  }));
  each('replicaAttempts', ({ successes, failures }) => ({ success: successes, failure: failures }));
  each('replicaLatency', ({ latencyMs }) => ({ '': latencyMs === null ? undefined : latencyMs / 1000 }));
}

function addGauges(guard: GuardByKind['client' | 'policy'], history: History, metrics: Metrics): void {
  const { kind, name } = guard;
  const gauge = (key: MetricKey, read: () => number | boolean | undefined): void =>
    metrics.gauge(key, (report) => report(read(), kind, name));

  gauge('callsInFlight', () => guard.status().running);
  gauge('retryBudget', () => guard.status().retryBudget);
  gauge('breakerForced', () => guard.status().breaker.isForced);
  gauge('anyOrigin', () => guard.status().isAnyOrigin);
  gauge('dependencyHealthy', () => {
    const { breaker, isAnyOrigin } = guard.status();
    return breaker.state === 'closed' && (isAnyOrigin || history.failuresSinceSuccess < FAILURES_WHEN_UNHEALTHY);
  });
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
