export type MetricType = 'counter' | 'gauge' | 'histogram';

export interface MetricDefinition {
  /** As Prometheus spells it. */
  readonly name: string;
  readonly type: MetricType;
  readonly help: string;
  /** Each label's name, with its values where they are fixed. Those series start at zero. */
  readonly labels: Readonly<Record<string, readonly string[] | null>>;
}

/** OpenTelemetry's bounds for HTTP durations, in seconds. */
export const DURATION_BUCKETS = [0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.25, 0.5, 0.75, 1, 2.5, 5, 7.5, 10] as const;

const DEPENDENCY = { kind: null, dependency: null };
const BREAKER_STATES = ['closed', 'open', 'half-open'] as const;

/** Every metric, defined once. */
export const CATALOGUE = {
  serverDuration: {
    name: 'http_server_request_duration_seconds',
    type: 'histogram',
    help: 'Time taken by incoming requests. Status 499 means that the caller left before the reply began.',
    labels: { http_request_method: null, http_route: null, http_response_status_code: null },
  },
  clientDuration: {
    name: 'http_client_request_duration_seconds',
    type: 'histogram',
    help: 'Time taken by each attempt of an HTTP client.',
    labels: { dependency: null, http_request_method: null, http_response_status_code: null, error_type: null },
  },
  attempts: {
    name: 'muruna_attempts_total',
    type: 'counter',
    help: 'Attempts at a dependency. Only failures count against its breaker.',
    labels: { ...DEPENDENCY, outcome: ['success', 'failure', 'neutral'] },
  },
  calls: {
    name: 'muruna_calls_total',
    type: 'counter',
    help: 'Calls to a dependency, however many attempts each took, by their result before any fallback.',
    labels: { ...DEPENDENCY, result: ['success', 'failure', 'rejected', 'cancelled'] },
  },
  timeouts: {
    name: 'muruna_timeouts_total',
    type: 'counter',
    help: "Attempts and waits stopped by timeoutMs (attempt), deadlineMs (call) or the incoming request's deadline.",
    labels: { ...DEPENDENCY, scope: ['attempt', 'call', 'request'] },
  },
  retries: {
    name: 'muruna_retries_total',
    type: 'counter',
    help: 'Retries sent.',
    labels: DEPENDENCY,
  },
  fallbacks: {
    name: 'muruna_fallbacks_total',
    type: 'counter',
    help: 'Calls answered by a fallback or a stale copy.',
    labels: { ...DEPENDENCY, source: ['fallback', 'stale'] },
  },
  breakerState: {
    name: 'muruna_breaker_state',
    type: 'gauge',
    help: '1 for the state that a breaker is in, and 0 for the others.',
    labels: { ...DEPENDENCY, state: BREAKER_STATES },
  },
  breakerTransitions: {
    name: 'muruna_breaker_transitions_total',
    type: 'counter',
    help: 'Changes of state of a breaker, by the new state.',
    labels: { ...DEPENDENCY, to: BREAKER_STATES },
  },
  limitDecisions: {
    name: 'muruna_limit_decisions_total',
    type: 'counter',
    help: 'Decisions of a rate limit. observed would have been refused; unavailable was refused for want of Redis.',
    labels: { limit: null, decision: ['allowed', 'delayed', 'refused', 'observed', 'unavailable'] },
  },
} as const satisfies Record<string, MetricDefinition>;

export type MetricKey = keyof typeof CATALOGUE;
