import { REQUEST_OUTCOMES } from '@muruna/core';

export type MetricType = 'counter' | 'gauge' | 'histogram';

export interface MetricDefinition {
  /** As Prometheus spells it. */
  readonly name: string;
  readonly type: MetricType;
  readonly help: string;
  /** Each label's name, with its values where they are fixed. A counter starts at zero for each fixed value. */
  readonly labels: Readonly<Record<string, readonly string[] | null>>;
  /** How the readings of several instances or workers become one. Default `sum`. */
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
    help: 'Incoming requests. error is a 5xx other than shed or was marked as failed, limited is a 429 or a refusal by a limit, and aborted lost its caller.',
    labels: { outcome: REQUEST_OUTCOMES },
  },
  servedDuration: {
    name: 'muruna_served_duration_seconds',
    type: 'histogram',
    help: 'Time taken by incoming requests other than refusals and streams, which would distort a latency objective.',
    labels: {},
  },
  serverDuration: {
    name: 'http_server_request_duration_seconds',
    type: 'histogram',
    help: 'Time taken by incoming requests. Status 499 means that the caller left before the reply began. operation comes from nameOperation, and error_type from markFailed with a status under 500.',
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
    help: 'Incoming requests that have not ended.',
    labels: {},
  },
} as const satisfies Definitions;

const INBOUND_GUARDS = {
  limitDecisions: {
    name: 'muruna_limit_decisions_total',
    type: 'counter',
    help: 'Decisions of a rate limit. observed would have been refused; unavailable was refused for want of Redis.',
    labels: { limit: null, decision: ['allowed', 'delayed', 'refused', 'observed', 'unavailable'] },
  },
  limitUsage: {
    name: 'muruna_limit_usage_total',
    type: 'counter',
    help: "Requests that a rate limit let through, by the share of their client's quota then in use. Each counts in one band.",
    labels: { limit: null, up_to: ['0.01', '0.1', '0.5', '0.75', '1'] },
  },
  limitQuota: {
    name: 'muruna_limit_quota',
    type: 'gauge',
    help: 'What a limit now allows each client in a window. Absent while a function gives it.',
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
    help: "Clients that a limit counts in this process's memory.",
    labels: { limit: null },
  },
  limitMaxKeys: {
    name: 'muruna_limit_max_keys',
    type: 'gauge',
    help: "The most clients that a limit keeps in this process's memory.",
    labels: { limit: null },
  },
  concurrencyDecisions: {
    name: 'muruna_concurrency_limit_decisions_total',
    type: 'counter',
    help: 'Decisions of a concurrency limit. observed would have been refused; unavailable could not be counted.',
    labels: { limit: null, decision: ['allowed', 'refused', 'observed', 'unavailable'] },
  },
  concurrencyRunning: {
    name: 'muruna_concurrency_limit_running',
    type: 'gauge',
    help: 'Requests that hold a place under a concurrency limit, all clients together.',
    labels: { limit: null },
  },
  concurrencyPlaces: {
    name: 'muruna_concurrency_limit_places',
    type: 'gauge',
    help: 'How many requests each client may now have in progress. Absent while a function gives it.',
    labels: { limit: null },
    aggregator: 'max',
  },
  shedDecisions: {
    name: 'muruna_shed_decisions_total',
    type: 'counter',
    help: 'Decisions of a shedder. expired had passed its deadline and abandoned had lost its caller; neither was started.',
    labels: {
      shed: null,
      priority: ['critical', 'normal', 'low'],
      decision: ['admitted', 'shed', 'expired', 'abandoned'],
    },
  },
  shedWait: {
    name: 'muruna_shed_wait_seconds',
    type: 'histogram',
    help: 'Time that admitted requests waited for a shedder.',
    labels: { shed: null },
  },
  shedRunning: {
    name: 'muruna_shed_running',
    type: 'gauge',
    help: 'Requests that a shedder has admitted and that have not ended.',
    labels: { shed: null },
  },
  shedConcurrencyLimit: {
    name: 'muruna_shed_concurrency_limit',
    type: 'gauge',
    help: 'How many requests a shedder now lets run at once. Absent while there is no limit.',
    labels: { shed: null },
  },
  idempotency: {
    name: 'muruna_idempotency_outcomes_total',
    type: 'counter',
    help: 'What became of requests under an idempotency guard.',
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
    help: 'Calls to a dependency, however many attempts each took, by their result before any fallback.',
    labels: { ...DEPENDENCY, result: ['success', 'failure', 'rejected', 'cancelled'] },
  },
  attempts: {
    name: 'muruna_attempts_total',
    type: 'counter',
    help: 'Attempts at a dependency. Only failures count against its breaker.',
    labels: { ...DEPENDENCY, outcome: ['success', 'failure', 'neutral'] },
  },
  attemptDuration: {
    name: 'muruna_attempt_duration_seconds',
    type: 'histogram',
    help: 'Time taken by each attempt of a client or a policy.',
    labels: DEPENDENCY,
  },
  successDuration: {
    name: 'muruna_success_duration_seconds',
    type: 'histogram',
    help: 'Time taken by each attempt that succeeded. Timeouts and other failures do not distort it.',
    labels: DEPENDENCY,
  },
  clientDuration: {
    name: 'http_client_request_duration_seconds',
    type: 'histogram',
    help: 'Time taken by each attempt of an HTTP client, by method and reply.',
    labels: { dependency: null, http_request_method: null, http_response_status_code: null, error_type: null },
  },
  callsInFlight: {
    name: 'muruna_calls_in_flight',
    type: 'gauge',
    help: 'Attempts that are running.',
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
    help: 'Calls that were never sent, by what stopped them.',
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
    help: 'Retries that succeeded, by which attempt of its call each was.',
    labels: { ...DEPENDENCY, attempt: ['second', 'third', 'later'] },
  },
  retriesDenied: {
    name: 'muruna_retries_denied_total',
    type: 'counter',
    help: 'Retries not sent because the budget was spent, the deadline was too near, or the upstream forbade them.',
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
    help: 'Hedges sent, by whether the hedge gave the answer.',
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
    help: 'Attempts a second that the pace is set to allow. Absent without a pace.',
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
    help: 'Breakers of single endpoints, keys or items that are not closed, up to 20. endpoint is unnamed unless the code names it.',
    labels: { ...DEPENDENCY, scope: ['endpoint', 'item'], endpoint: null, state: ['open', 'half-open', 'forced'] },
  },
  replicaState: {
    name: 'muruna_replica_state',
    type: 'gauge',
    help: '1 for the state that a replica is in: in service, left out for its failures, or forced out. 0 for the others.',
    labels: { ...DEPENDENCY, replica: null, state: ['in', 'out', 'forced'] },
    aggregator: 'max',
  },
  replicaAttempts: {
    name: 'muruna_replica_attempts_total',
    type: 'counter',
    help: 'Attempts at each replica. Neutral ones are not counted.',
    labels: { ...DEPENDENCY, replica: null, outcome: ['success', 'failure'] },
  },
  replicaLatency: {
    name: 'muruna_replica_latency_seconds',
    type: 'gauge',
    help: "The typical time of a replica's latest attempts, by which calls are spread.",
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
    help: '1 for an anyOrigin client, whose failures strangers can cause. Other dependencies have no sample.',
    labels: DEPENDENCY,
    aggregator: 'max',
  },
  breakerTransitions: {
    name: 'muruna_breaker_transitions_total',
    type: 'counter',
    help: 'Changes of state of a breaker, by the new state.',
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
    help: "What is waiting in a guard's queue, or in one of the application's own (app).",
    labels: QUEUE,
  },
  queueCapacity: {
    name: 'muruna_queue_capacity',
    type: 'gauge',
    help: 'The most that a queue holds. Absent where none is stated, as for a queue bounded by waiting time.',
    labels: QUEUE,
  },
  poolSize: {
    name: 'muruna_pool_size',
    type: 'gauge',
    help: "A pg pool's max, or less while the server grants less. A pool has the name of the first postgres() on it.",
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
    help: '1 for each setting under a live override, such as limits.api.limit. The path names no client or endpoint.',
    labels: { path: null },
    aggregator: 'max',
  },
  setting: {
    name: 'muruna_setting',
    type: 'gauge',
    help: 'The main settings in force for each dependency and limit, in their own units. One that is a word is 1, with the word in choice.',
    labels: { kind: null, name: null, setting: null, choice: null },
    aggregator: 'max',
  },
  overrideChanges: {
    name: 'muruna_override_changes_total',
    type: 'counter',
    help: 'Overrides that took or lost effect on this instance.',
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
    help: '0 while the policy file is rejected and its last good settings hold, otherwise 1. Absent without a file.',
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
    help: 'Requests that the control API turned away.',
    labels: { reason: ['bad_token', 'read_only', 'throttled'] },
  },
  draining: {
    name: 'muruna_draining',
    type: 'gauge',
    help: '1 once a graceful shutdown has begun.',
    labels: {},
    aggregator: 'max',
  },
  warnings: {
    name: 'muruna_warnings_total',
    type: 'counter',
    help: 'Wrong set-ups and errors outside any request. Each has a log line.',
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
    help: 'Always 1. app_version is the version option, and is absent without it.',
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
    help: 'The 99th percentile of the time between ticks of a 10 ms timer, since the last reading. Idle is 0.01.',
    labels: {},
    aggregator: 'max',
  },
  loopDelayMax: {
    name: 'nodejs_eventloop_lag_max_seconds',
    type: 'gauge',
    help: 'The longest time between ticks of a 10 ms timer, since the last reading.',
    labels: {},
    aggregator: 'max',
  },
  loopTime: {
    name: 'muruna_event_loop_seconds_total',
    type: 'counter',
    help: "Time that the event loop spent working or waiting. The rate of active is one process's utilisation.",
    labels: { state: ['active', 'idle'] },
  },
} as const satisfies Definitions;

const WATCHED_CALLS = {
  watchedCalls: {
    name: 'muruna_watched_calls_total',
    type: 'counter',
    help: 'Calls of requests and jobs that no client guards. A failure is a 5xx, a 429, a timeout or a lost connection.',
    labels: { host: null, result: ['success', 'failure', 'cancelled'] },
  },
  watchedDuration: {
    name: 'muruna_watched_call_duration_seconds',
    type: 'histogram',
    help: "Time until each of those calls had its reply's head, or ended without one.",
    labels: { host: null },
  },
  watchedInFlight: {
    name: 'muruna_watched_calls_in_flight',
    type: 'gauge',
    help: "Those calls that are waiting for their reply's head.",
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
