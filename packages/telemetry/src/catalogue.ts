import { REQUEST_OUTCOMES } from '@muruna/core';

export type MetricType = 'counter' | 'gauge' | 'histogram';

export interface MetricDefinition {
  /** As Prometheus spells it. */
  readonly name: string;
  readonly type: MetricType;
  readonly help: string;
  /** Each label's name, with its values where they are fixed. A counter starts at zero for each fixed value. */
  readonly labels: Readonly<Record<string, readonly string[] | null>>;
  /** How to combine the values of several instances or workers. Default `sum`. */
  readonly aggregator?: 'min' | 'max';
}

/** OpenTelemetry's bounds for HTTP durations, in seconds. Every histogram has them. */
export const DURATION_BUCKETS = [0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.25, 0.5, 0.75, 1, 2.5, 5, 7.5, 10] as const;

/** `kind` is `client` or `policy`, and `dependency` is its name. */
const DEPENDENCY = { kind: null, dependency: null };
const BREAKER_STATES = ['closed', 'open', 'half-open'] as const;
/** `kind` and `name` are those of the guard that owns the queue. */
const QUEUE = { kind: null, name: null, queue: ['bulkhead', 'pace', 'leaky-bucket', 'shed', 'app'] } as const;

type Definitions = Record<string, MetricDefinition>;

const REQUESTS = {
  requests: {
    name: 'muruna_requests_total',
    type: 'counter',
    help: 'Requests that ended. error: a 5xx or markFailed(). limited: a 429, or rejected by a limit. shed: rejected by a shed or route off. aborted: the caller disconnected.',
    labels: { outcome: REQUEST_OUTCOMES },
  },
  servedDuration: {
    name: 'muruna_served_duration_seconds',
    type: 'histogram',
    help: 'Request latency, without streams and requests that a guard rejected.',
    labels: {},
  },
  serverDuration: {
    name: 'http_server_request_duration_seconds',
    type: 'histogram',
    help: 'Latency of all requests. Status 499: the caller disconnected before the response began. nameOperation() sets the operation label. markFailed() sets the error_type label if the status is under 500.',
    labels: {
      http_request_method: null,
      http_route: null,
      http_response_status_code: null,
      operation: null,
      error_type: null,
    },
  },
  activeRequests: {
    name: 'http_server_active_requests',
    type: 'gauge',
    help: 'Requests in progress.',
    labels: {},
  },
} as const satisfies Definitions;

const INBOUND_GUARDS = {
  limitDecisions: {
    name: 'muruna_limit_decisions_total',
    type: 'counter',
    help: 'Rate limit decisions. observed: over the limit, but allowed in observe mode. unavailable: rejected because Redis was down.',
    labels: { limit: null, decision: ['allowed', 'delayed', 'refused', 'observed', 'unavailable'] },
  },
  limitUsage: {
    name: 'muruna_limit_usage_total',
    type: 'counter',
    help: 'Allowed requests, by how much of its quota the caller had used. Each counts under one value of up_to only.',
    labels: { limit: null, up_to: ['0.01', '0.1', '0.5', '0.75', '1'] },
  },
  limitQuota: {
    name: 'muruna_limit_quota',
    type: 'gauge',
    help: "Each caller's quota per window. Absent if the limit is a function.",
    labels: { limit: null },
    aggregator: 'max',
  },
  limitWindow: {
    name: 'muruna_limit_window_seconds',
    type: 'gauge',
    help: "The length of a limit's window.",
    labels: { limit: null },
    aggregator: 'max',
  },
  limitKeys: {
    name: 'muruna_limit_keys',
    type: 'gauge',
    help: "Callers that a limit counts in this process's memory.",
    labels: { limit: null },
  },
  limitMaxKeys: {
    name: 'muruna_limit_max_keys',
    type: 'gauge',
    help: "The most callers that a limit keeps in this process's memory.",
    labels: { limit: null },
  },
  concurrencyDecisions: {
    name: 'muruna_concurrency_limit_decisions_total',
    type: 'counter',
    help: 'Concurrency limit decisions. observed: over the limit, but allowed in observe mode. unavailable: the request could not be counted.',
    labels: { limit: null, decision: ['allowed', 'refused', 'observed', 'unavailable'] },
  },
  concurrencyRunning: {
    name: 'muruna_concurrency_limit_running',
    type: 'gauge',
    help: 'Requests in progress under a concurrency limit.',
    labels: { limit: null },
  },
  concurrencyPlaces: {
    name: 'muruna_concurrency_limit_places',
    type: 'gauge',
    help: 'Slots for each caller: the requests that it may have in progress. Absent if the limit is a function.',
    labels: { limit: null },
    aggregator: 'max',
  },
  shedDecisions: {
    name: 'muruna_shed_decisions_total',
    type: 'counter',
    help: 'Load shedding decisions. expired: the deadline passed before the handler started. abandoned: the caller disconnected before then.',
    labels: {
      shed: null,
      priority: ['critical', 'normal', 'low'],
      decision: ['admitted', 'shed', 'expired', 'abandoned'],
    },
  },
  shedWait: {
    name: 'muruna_shed_wait_seconds',
    type: 'histogram',
    help: 'Time that admitted requests waited in a shed.',
    labels: { shed: null },
  },
  shedRunning: {
    name: 'muruna_shed_running',
    type: 'gauge',
    help: 'Admitted requests in progress.',
    labels: { shed: null },
  },
  shedConcurrencyLimit: {
    name: 'muruna_shed_concurrency_limit',
    type: 'gauge',
    help: 'Requests that a shed lets run at once. Absent while there is no limit.',
    labels: { shed: null },
  },
  idempotency: {
    name: 'muruna_idempotency_outcomes_total',
    type: 'counter',
    help: 'Idempotency results. in_flight: the first request is still running. mismatch: the key was reused for other content. released: the key was freed. oversized, unsaved: the response was not stored. abandoned: an earlier run crashed. over_share: one caller uses too much memory.',
    labels: {
      name: null,
      outcome: [
        'executed',
        'replayed',
        'in_flight',
        'mismatch',
        'invalid',
        'unavailable',
        'released',
        'oversized',
        'unsaved',
        'abandoned',
        'over_share',
      ],
    },
  },
  idempotencyFullness: {
    name: 'muruna_idempotency_memory_used_ratio',
    type: 'gauge',
    help: "How full an idempotency guard's memory is, by keys or by bytes, from 0 to 1. Absent with Redis.",
    labels: { name: null },
  },
} as const satisfies Definitions;

const DEPENDENCIES = {
  calls: {
    name: 'muruna_calls_total',
    type: 'counter',
    help: 'Calls, by their result before any fallback. A call counts once, however many attempts it took.',
    labels: { ...DEPENDENCY, result: ['success', 'failure', 'rejected', 'cancelled'] },
  },
  attempts: {
    name: 'muruna_attempts_total',
    type: 'counter',
    help: 'Attempts. neutral: the dependency was not at fault, so the breaker ignores the attempt.',
    labels: { ...DEPENDENCY, outcome: ['success', 'failure', 'neutral'] },
  },
  attemptDuration: {
    name: 'muruna_attempt_duration_seconds',
    type: 'histogram',
    help: 'Latency of all attempts.',
    labels: DEPENDENCY,
  },
  successDuration: {
    name: 'muruna_success_duration_seconds',
    type: 'histogram',
    help: 'Latency of successful attempts.',
    labels: DEPENDENCY,
  },
  clientDuration: {
    name: 'http_client_request_duration_seconds',
    type: 'histogram',
    help: 'Latency of HTTP attempts.',
    labels: { dependency: null, http_request_method: null, http_response_status_code: null, error_type: null },
  },
  callsInFlight: {
    name: 'muruna_calls_in_flight',
    type: 'gauge',
    help: 'Attempts that are running. A call that waits in a queue or for a retry has none.',
    labels: DEPENDENCY,
  },
  bulkheadLimit: {
    name: 'muruna_bulkhead_concurrency_limit',
    type: 'gauge',
    help: 'How many attempts may run at once. Absent without a bulkhead.',
    labels: DEPENDENCY,
  },
  dependencyHealthy: {
    name: 'muruna_dependency_healthy',
    type: 'gauge',
    help: '0 while the breaker is not closed, or 5 attempts have failed since the last success. Otherwise 1.',
    labels: DEPENDENCY,
    aggregator: 'min',
  },
  timeouts: {
    name: 'muruna_timeouts_total',
    type: 'counter',
    help: "Attempts and waits stopped by timeoutMs (attempt), deadlineMs (call) or the incoming request's deadline.",
    labels: { ...DEPENDENCY, scope: ['attempt', 'call', 'request'] },
  },
  rejections: {
    name: 'muruna_rejections_total',
    type: 'counter',
    help: 'Calls that Muruna rejected without sending them.',
    labels: { ...DEPENDENCY, reason: ['breaker', 'bulkhead', 'pace', 'deadline'] },
  },
  retries: {
    name: 'muruna_retries_total',
    type: 'counter',
    help: 'Retries sent.',
    labels: DEPENDENCY,
  },
  retrySuccesses: {
    name: 'muruna_retry_successes_total',
    type: 'counter',
    help: 'Retries that succeeded, by attempt number.',
    labels: { ...DEPENDENCY, attempt: ['second', 'third', 'later'] },
  },
  retriesDenied: {
    name: 'muruna_retries_denied_total',
    type: 'counter',
    help: 'Retries not sent because the budget was spent, the deadline was too near, or the dependency said not to retry.',
    labels: { ...DEPENDENCY, reason: ['budget', 'deadline', 'upstream'] },
  },
  retryBudget: {
    name: 'muruna_retry_budget_ratio',
    type: 'gauge',
    help: 'The share of the retry budget that is left, from 0 to 1.',
    labels: DEPENDENCY,
    aggregator: 'min',
  },
  hedges: {
    name: 'muruna_hedges_total',
    type: 'counter',
    help: 'Hedges (extra attempts for a slow call). won: the call used the hedge.',
    labels: { ...DEPENDENCY, result: ['won', 'lost'] },
  },
  fallbacks: {
    name: 'muruna_fallbacks_total',
    type: 'counter',
    help: 'Calls answered by a fallback or a stale copy.',
    labels: { ...DEPENDENCY, source: ['fallback', 'stale'] },
  },
  throttled: {
    name: 'muruna_throttled_attempts_total',
    type: 'counter',
    help: 'Attempts that the dependency answered with 429, or with a 403 that says to wait.',
    labels: DEPENDENCY,
  },
  paceLimit: {
    name: 'muruna_pace_limit_per_second',
    type: 'gauge',
    help: 'Attempts per second that the pace setting allows. Absent without it.',
    labels: DEPENDENCY,
    aggregator: 'max',
  },
  breakerState: {
    name: 'muruna_breaker_state',
    type: 'gauge',
    help: '1 for the state that a breaker is in, and 0 for the others.',
    labels: { ...DEPENDENCY, state: BREAKER_STATES },
    aggregator: 'max',
  },
  endpointBreakersOpen: {
    name: 'muruna_endpoint_breakers_open',
    type: 'gauge',
    help: 'Endpoint and item breakers that are not closed, up to 20. The endpoint label is unnamed unless the call gave params or endpoint.',
    labels: { ...DEPENDENCY, scope: ['endpoint', 'item'], endpoint: null, state: ['open', 'half-open', 'forced'] },
  },
  replicaState: {
    name: 'muruna_replica_state',
    type: 'gauge',
    help: "1 for a replica's current state, otherwise 0. in: it gets calls. out: its breaker is not closed. forced: someone left it out.",
    labels: { ...DEPENDENCY, replica: null, state: ['in', 'out', 'forced'] },
    aggregator: 'max',
  },
  replicaAttempts: {
    name: 'muruna_replica_attempts_total',
    type: 'counter',
    help: 'Attempts at each replica, except those that the breaker ignores.',
    labels: { ...DEPENDENCY, replica: null, outcome: ['success', 'failure'] },
  },
  replicaLatency: {
    name: 'muruna_replica_latency_seconds',
    type: 'gauge',
    help: "Typical latency of a replica's recent attempts.",
    labels: { ...DEPENDENCY, replica: null },
    aggregator: 'max',
  },
  breakerForced: {
    name: 'muruna_breaker_forced',
    type: 'gauge',
    help: '1 while a breaker is held open or closed by its settings.',
    labels: DEPENDENCY,
    aggregator: 'max',
  },
  anyOrigin: {
    name: 'muruna_dependency_any_origin',
    type: 'gauge',
    help: '1 for an anyOrigin client. Absent for other dependencies.',
    labels: DEPENDENCY,
    aggregator: 'max',
  },
  breakerTransitions: {
    name: 'muruna_breaker_transitions_total',
    type: 'counter',
    help: 'Breaker state changes.',
    labels: { ...DEPENDENCY, to: BREAKER_STATES },
  },
  faults: {
    name: 'muruna_injected_faults_total',
    type: 'counter',
    help: 'Faults injected into attempts on purpose.',
    labels: { ...DEPENDENCY, fault: ['latency', 'error', 'reset'] },
  },
} as const satisfies Definitions;

const QUEUES = {
  queueDepth: {
    name: 'muruna_queue_depth',
    type: 'gauge',
    help: 'Items waiting in a queue. app: one of your own queues.',
    labels: QUEUE,
  },
  queueCapacity: {
    name: 'muruna_queue_capacity',
    type: 'gauge',
    help: 'The most that a queue holds. Absent if it has no fixed size.',
    labels: QUEUE,
  },
  poolSize: {
    name: 'muruna_pool_size',
    type: 'gauge',
    help: "A pg pool's max, or less while the server allows fewer connections. pool is the name of the first postgres() that uses it.",
    labels: { pool: null },
  },
  poolInUse: {
    name: 'muruna_pool_in_use',
    type: 'gauge',
    help: "A pool's connections that are in use, with or without postgres().",
    labels: { pool: null },
  },
  poolWaiting: {
    name: 'muruna_pool_waiting',
    type: 'gauge',
    help: "Calls and handlers that are waiting for one of a pool's connections.",
    labels: { pool: null },
  },
} as const satisfies Definitions;

const OPERATIONS = {
  storeHealthy: {
    name: 'muruna_store_healthy',
    type: 'gauge',
    help: '1 while Redis answers, and 0 while it does not. Absent without Redis.',
    labels: {},
    aggregator: 'min',
  },
  storeOutages: {
    name: 'muruna_store_outages_total',
    type: 'counter',
    help: 'Times that Redis was lost. Absent without Redis.',
    labels: {},
  },
  overridesActive: {
    name: 'muruna_overrides_active',
    type: 'gauge',
    help: 'Live overrides in effect.',
    labels: {},
    aggregator: 'max',
  },
  overridden: {
    name: 'muruna_setting_overridden',
    type: 'gauge',
    help: '1 for each setting under a live override, such as limits.api.limit. The path names no caller or endpoint.',
    labels: { path: null },
    aggregator: 'max',
  },
  setting: {
    name: 'muruna_setting',
    type: 'gauge',
    help: "Current values of each dependency's and limit's main settings. A text setting has the value 1, and its text in the choice label.",
    labels: { kind: null, name: null, setting: null, choice: null },
    aggregator: 'max',
  },
  overrideChanges: {
    name: 'muruna_override_changes_total',
    type: 'counter',
    help: 'Overrides that started or ended on this instance.',
    labels: { action: ['set', 'undo', 'expire'] },
  },
  featureEnabled: {
    name: 'muruna_feature_enabled',
    type: 'gauge',
    help: '1 while a feature is on, and 0 while it is off.',
    labels: { feature: null },
    aggregator: 'min',
  },
  policyFileHealthy: {
    name: 'muruna_policy_file_healthy',
    type: 'gauge',
    help: '0 while the policy file is rejected, otherwise 1. Absent without a file.',
    labels: {},
    aggregator: 'min',
  },
  policyFileReads: {
    name: 'muruna_policy_file_reads_total',
    type: 'counter',
    help: 'Readings of the policy file. Absent without a file.',
    labels: { result: ['loaded', 'rejected'] },
  },
  controlDenials: {
    name: 'muruna_control_denials_total',
    type: 'counter',
    help: 'Requests that the control API rejected.',
    labels: { reason: ['bad_token', 'read_only', 'throttled'] },
  },
  draining: {
    name: 'muruna_draining',
    type: 'gauge',
    help: '1 once a graceful shutdown has begun. The drain command does not set it.',
    labels: {},
    aggregator: 'max',
  },
  warnings: {
    name: 'muruna_warnings_total',
    type: 'counter',
    help: 'Configuration mistakes, and errors outside any request. Each has a log line.',
    labels: {},
  },
  droppedLogLines: {
    name: 'muruna_log_lines_dropped_total',
    type: 'counter',
    help: 'Log lines that the default logger dropped because standard output was blocked or closed.',
    labels: {},
  },
} as const satisfies Definitions;

/** Those without `muruna_` have the names and meanings of prom-client's default metrics. */
const PROCESS = {
  cpu: {
    name: 'process_cpu_seconds_total',
    type: 'counter',
    help: 'CPU time used, user and system together.',
    labels: {},
  },
  residentMemory: {
    name: 'process_resident_memory_bytes',
    type: 'gauge',
    help: 'Memory that the process holds in RAM.',
    labels: {},
  },
  heapUsed: {
    name: 'nodejs_heap_size_used_bytes',
    type: 'gauge',
    help: 'JavaScript heap in use.',
    labels: {},
  },
  heapLimit: {
    name: 'muruna_heap_limit_bytes',
    type: 'gauge',
    help: 'The size of heap at which Node.js runs out of memory.',
    labels: {},
  },
  buildInfo: {
    name: 'muruna_build_info',
    type: 'gauge',
    help: 'Always 1. app_version is your version option, if you set it.',
    labels: { muruna_version: null, node_version: null, app_version: null },
    aggregator: 'max',
  },
  startTime: {
    name: 'process_start_time_seconds',
    type: 'gauge',
    help: 'When the process started, in seconds since 1970.',
    labels: {},
    aggregator: 'max',
  },
  loopDelayP99: {
    name: 'nodejs_eventloop_lag_p99_seconds',
    type: 'gauge',
    help: 'Event loop delay since the last scrape, 99th percentile. An idle process shows 0.01.',
    labels: {},
    aggregator: 'max',
  },
  loopDelayMax: {
    name: 'nodejs_eventloop_lag_max_seconds',
    type: 'gauge',
    help: 'The longest event loop delay since the last scrape.',
    labels: {},
    aggregator: 'max',
  },
  loopTime: {
    name: 'muruna_event_loop_seconds_total',
    type: 'counter',
    help: "Time that the event loop spent working or waiting. The rate of the active state is one process's utilisation.",
    labels: { state: ['active', 'idle'] },
  },
} as const satisfies Definitions;

const WATCHED_CALLS = {
  watchedCalls: {
    name: 'muruna_watched_calls_total',
    type: 'counter',
    help: 'fetch and node:http calls that no client guards. A failure is a 5xx, a 429, a timeout or a lost connection.',
    labels: { host: null, result: ['success', 'failure', 'cancelled'] },
  },
  watchedDuration: {
    name: 'muruna_watched_call_duration_seconds',
    type: 'histogram',
    help: 'Time until an unguarded call got its response headers, or failed.',
    labels: { host: null },
  },
  watchedInFlight: {
    name: 'muruna_watched_calls_in_flight',
    type: 'gauge',
    help: 'Unguarded calls that are waiting for response headers.',
    labels: { host: null },
  },
} as const satisfies Definitions;

/** The catalogue under the headings of its reference page. */
export const SECTIONS: Readonly<Record<string, Definitions>> = {
  Requests: REQUESTS,
  'Inbound guards': INBOUND_GUARDS,
  Dependencies: DEPENDENCIES,
  'Watched calls': WATCHED_CALLS,
  Queues: QUEUES,
  Operations: OPERATIONS,
  Process: PROCESS,
};

/** Every metric, defined once. */
export const CATALOGUE = {
  ...REQUESTS,
  ...INBOUND_GUARDS,
  ...DEPENDENCIES,
  ...WATCHED_CALLS,
  ...QUEUES,
  ...OPERATIONS,
  ...PROCESS,
};

export type MetricKey = keyof typeof CATALOGUE;
