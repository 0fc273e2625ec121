import { CATALOGUE } from '@muruna/telemetry';
import { Queries, share, withOwnEndpoint } from '../promql.ts';
import { type Board, type Line, labelVariable, withAll } from './board.ts';
import { graph, stack, timeline } from './panels.ts';
import { failingCalls, failingHosts, POOL_USE, rejectedCredentials, SCOPE, queries as unfiltered } from './queries.ts';

const queries = new Queries({ ...SCOPE, matchers: [...SCOPE.matchers, 'dependency=~"$dependency"'] });
/** A queue carries its dependency in the label `name`. */
const queues = new Queries({ ...SCOPE, matchers: [...SCOPE.matchers, 'name=~"$dependency"'] });
const by = ['dependency'] as const;

const isIn = (state: 'half-open' | 'open'): string => queries.series('breakerState', { state });
/** 0 to 4, as the panel's states are listed: being forced adds 1 to closed and to open. */
const breakerLevel = queries.aggregate(
  'max',
  by,
  `2 * ${isIn('half-open')} + ignoring (state) 3 * ${isIn('open')} + ignoring (state) ${queries.series('breakerForced')}`,
);

const replica = [...by, 'replica'] as const;
const replicaIs = (state: 'out' | 'forced'): string =>
  queries.gauge('max', 'replicaState', { by: replica, where: { state } });

const HEALTH: Line[] = [
  {
    heading: 'Which dependency is in trouble?',
    panels: [
      graph({
        title: 'Calls that fail',
        meaning: 'failed',
        description:
          'Calls that failed, or that Muruna rejected without sending them. Calls that got a fallback count too.',
        unit: 'percentunit',
        runbook: 'MurunaBreakerOpen',
        series: { '{{dependency}}': failingCalls(queries, by) },
      }),
      graph({
        title: 'Attempt latency, p99',
        description:
          'A line that goes flat at the top has reached the timeout. If Prometheus stores exemplars, each dot links to a trace.',
        unit: 's',
        runbook: 'MurunaLatencyBurn',
        series: { '{{dependency}}': queries.quantile(0.99, 'attemptDuration', { by }) },
      }),
      timeline(
        {
          title: 'Breakers',
          description: 'The worst state on any instance. Forced means held open or closed by a setting or an override.',
          unit: 'none',
          runbook: 'MurunaBreakerOpen',
          series: { '{{dependency}}': breakerLevel },
        },
        ['closed', 'normal'],
        ['forced closed', 'changed'],
        ['half-open', 'degraded'],
        ['open', 'failed'],
        ['forced open', 'refused'],
      ),
    ],
  },
  {
    heading: 'How does it fail?',
    panels: [
      graph({
        title: 'HTTP attempts that fail',
        meaning: 'failed',
        description: 'By HTTP status, or by error code if there was no response.',
        unit: 'reqps',
        runbook: 'MurunaBreakerOpen',
        series: {
          '{{dependency}} {{error_type}}': queries.rate('clientDuration', {
            by: [...by, 'error_type'],
            where: { error_type: ['.+'] },
          }),
        },
      }),
      graph({
        title: 'Rejected credentials',
        meaning: 'failed',
        description:
          'The share of attempts answered with 401 or 403. They do not open the breaker. Check the key or token.',
        unit: 'percentunit',
        runbook: 'MurunaAvailabilityBurn',
        series: { '{{dependency}}': rejectedCredentials(queries) },
      }),
      graph({
        title: 'Endpoints cut off',
        meaning: 'failed',
        description:
          'Breakers of one endpoint, or of one item of it, that are not closed, on the worst instance. If one is unnamed here, `muruna status` gives its name.',
        unit: 'short',
        runbook: 'MurunaEndpointBreakerOpen',
        series: {
          '{{dependency}} {{endpoint}}: {{scope}} {{state}}': queries.aggregate(
            'max',
            [...by, 'endpoint', 'scope', 'state'],
            withOwnEndpoint(queries.series('endpointBreakersOpen')),
          ),
        },
      }),
    ],
  },
  {
    panels: [
      stack(
        {
          title: 'Calls by result',
          description: 'A call counts once, however many attempts it took. A fallback does not change its result.',
          unit: 'reqps',
          runbook: 'MurunaBreakerOpen',
          series: { '{{result}}': queries.rate('calls', { by: ['result'] }) },
        },
        CATALOGUE.calls.labels.result,
      ),
      graph({
        title: 'Fallbacks',
        meaning: 'degraded',
        description: 'The share of calls answered by a fallback or a stale copy. Callers see these as successes.',
        unit: 'percentunit',
        runbook: 'MurunaFallbacksHidingOutage',
        series: { '{{dependency}}': share(queries.rate('fallbacks', { by }), queries.rate('calls', { by })) },
      }),
      graph({
        title: 'Breaker changes',
        meaning: 'degraded',
        description:
          'A breaker opens again after each failed probe, so many openings can be one outage. Many closings mean that it is flapping.',
        unit: 'ops',
        runbook: 'MurunaBreakerFlapping',
        series: { '{{dependency}} {{to}}': queries.rate('breakerTransitions', { by: [...by, 'to'] }) },
      }),
    ],
  },
];

const REPLICAS: Line = {
  heading: 'Is it one replica?',
  panels: [
    timeline(
      {
        title: 'Replicas',
        description: 'A replica is out while any instance has stopped calling it because it fails.',
        unit: 'none',
        runbook: 'MurunaLastReplica',
        series: { '{{replica}}': `clamp_max(${replicaIs('out')} + 2 * ${replicaIs('forced')}, 2)` },
      },
      ['in service', 'normal'],
      ['out', 'failed'],
      ['forced out', 'refused'],
    ),
    graph({
      title: 'Replica attempts that fail',
      meaning: 'failed',
      description: 'The share of attempts at each replica. One that is out gets only probes.',
      unit: 'percentunit',
      runbook: 'MurunaLastReplica',
      series: {
        '{{replica}}': share(
          queries.rate('replicaAttempts', { by: replica, where: { outcome: 'failure' } }),
          queries.rate('replicaAttempts', { by: replica }),
        ),
      },
    }),
    graph({
      title: 'Replica latency',
      description: 'The typical time of an attempt, on the instance that waits longest.',
      unit: 's',
      runbook: 'MurunaLastReplica',
      series: { '{{replica}}': queries.gauge('max', 'replicaLatency', { by: replica }) },
    }),
  ],
};

const UNGUARDED: Line = {
  heading: 'Is it a host that no client guards?',
  panels: [
    graph({
      title: 'Unguarded calls that fail',
      meaning: 'failed',
      description: 'The share that end in a 5xx, a 429, a timeout or a lost connection.',
      unit: 'percentunit',
      runbook: 'MurunaAvailabilityBurn',
      series: { '{{host}}': failingHosts },
    }),
    graph({
      title: 'Unguarded latency, p99',
      description: 'Time until the response headers arrived, or the call failed.',
      unit: 's',
      runbook: 'MurunaLatencyBurn',
      series: { '{{host}}': unfiltered.quantile(0.99, 'watchedDuration', { by: ['host'] }) },
    }),
    graph({
      title: 'Unguarded calls waiting',
      description: 'A host that hangs shows only here, since its calls never end.',
      unit: 'short',
      runbook: 'MurunaCallersHangingUp',
      series: { '{{host}}': unfiltered.gauge('sum', 'watchedInFlight', { by: ['host'] }) },
    }),
  ],
};

const POOLS: Line = {
  heading: 'Is a PostgreSQL pool full?',
  panels: [
    graph({
      title: 'Pool use',
      description: 'Connections in use as a share of the pool, on the fullest instance.',
      unit: 'percentunit',
      runbook: 'MurunaLatencyBurn',
      series: { '{{pool}}': POOL_USE },
    }).axisSoftMax(1),
    graph({
      title: 'Waiting for a connection',
      meaning: 'degraded',
      description: 'Calls and handlers that wait for a connection, over all instances.',
      unit: 'short',
      runbook: 'MurunaLatencyBurn',
      series: { '{{pool}}': unfiltered.gauge('sum', 'poolWaiting', { by: ['pool'] }) },
    }),
  ],
};

const RETRIES: Line = {
  heading: 'Are retries adding load?',
  panels: [
    graph({
      title: 'Load added by retries',
      meaning: 'degraded',
      description: 'Retries for each call made. At 100% the dependency gets twice the traffic.',
      unit: 'percentunit',
      runbook: 'MurunaRetryStorm',
      series: { '{{dependency}}': share(queries.rate('retries', { by }), queries.rate('calls', { by })) },
    }),
    graph({
      title: 'Retry budget spent',
      meaning: 'degraded',
      description: 'On the instance that has spent most. It rises while retries do not help.',
      unit: 'percentunit',
      runbook: 'MurunaRetryStorm',
      series: { '{{dependency}}': `1 - ${queries.gauge('min', 'retryBudget', { by })}` },
    }).max(1),
    graph({
      title: 'Denied retries',
      meaning: 'refused',
      description:
        'Retries not sent: the budget was spent, the deadline was too near, or the dependency said not to retry.',
      unit: 'ops',
      runbook: 'MurunaRetryStorm',
      series: { '{{dependency}} {{reason}}': queries.rate('retriesDenied', { by: [...by, 'reason'] }) },
    }),
    graph({
      title: 'Hedges',
      description:
        'Second attempts for slow calls. lost means that the first attempt finished first, so the hedge only added load.',
      unit: 'ops',
      runbook: 'MurunaLatencyBurn',
      series: { '{{dependency}} {{result}}': queries.rate('hedges', { by: [...by, 'result'] }) },
    }),
  ],
};

const BOUNDS: Line[] = [
  {
    heading: 'What holds calls back?',
    panels: [
      graph({
        title: 'Timeouts and deadlines',
        meaning: 'failed',
        description: "Work stopped by timeoutMs (attempt), deadlineMs (call) or the incoming request's deadline.",
        unit: 'ops',
        runbook: 'MurunaLatencyBurn',
        series: { '{{dependency}} {{scope}}': queries.rate('timeouts', { by: [...by, 'scope'] }) },
      }),
      graph({
        title: 'Calls never sent',
        meaning: 'refused',
        description: 'Calls stopped by an open breaker, a full bulkhead, the pace, or a deadline that had passed.',
        unit: 'ops',
        runbook: 'MurunaBreakerOpen',
        series: { '{{dependency}} {{reason}}': queries.rate('rejections', { by: [...by, 'reason'] }) },
      }),
      graph({
        title: 'Bulkhead use',
        description: 'Running attempts as a share of the concurrency limit, on the fullest instance.',
        unit: 'percentunit',
        runbook: 'MurunaQueueFilling',
        series: {
          '{{dependency}}': queries.aggregate(
            'max',
            by,
            share(queries.series('callsInFlight'), queries.series('bulkheadLimit')),
          ),
        },
      }),
    ],
  },
  {
    panels: [
      graph({
        title: 'Calls waiting',
        meaning: 'degraded',
        description: 'Calls queued for a slot in the bulkhead, or for their turn under the pace.',
        unit: 'short',
        runbook: 'MurunaQueueFilling',
        series: {
          '{{name}} {{queue}}': queues.gauge('sum', 'queueDepth', {
            by: ['name', 'queue'],
            where: { queue: ['bulkhead', 'pace'] },
          }),
        },
      }),
      graph({
        title: 'Pace',
        description:
          'Attempts per second, beside the rate that `pace` allows. Without Redis each instance has the whole pace.',
        unit: 'reqps',
        runbook: 'MurunaUpstreamLimitingUs',
        series: {
          '{{dependency}} attempts': `${queries.rate('attempts', { by })} and ${queries.gauge('max', 'paceLimit', { by })}`,
          '{{dependency}} pace': queries.gauge('max', 'paceLimit', { by }),
        },
      }),
      graph({
        title: '429s received',
        meaning: 'refused',
        description:
          'Attempts that the dependency rejected because this service is over its quota. They do not open the breaker.',
        unit: 'reqps',
        runbook: 'MurunaUpstreamLimitingUs',
        series: { '{{dependency}}': queries.rate('throttled', { by }) },
      }),
    ],
  },
];

const FAULTS_AND_REDIS: Line = {
  heading: 'Is it Redis, or a fault injected on purpose?',
  panels: [
    graph({
      title: 'Injected faults',
      meaning: 'changed',
      description: 'Faults put into attempts on purpose. `muruna status` says by whom, and until when.',
      unit: 'ops',
      runbook: 'MurunaOverrideLeftOn',
      series: { '{{dependency}} {{fault}}': queries.rate('faults', { by: [...by, 'fault'] }) },
    }),
    timeline(
      {
        title: 'Redis',
        description: 'Whether each instance can reach Redis.',
        unit: 'none',
        runbook: 'MurunaRedisDegraded',
        series: { '{{instance}}': `1 - ${unfiltered.gauge('min', 'storeHealthy', { by: ['instance'] })}` },
      },
      ['up', 'normal'],
      ['lost', 'failed'],
    ),
    graph({
      title: 'Redis outages',
      meaning: 'failed',
      description: 'Times that Redis was lost, including those too short for a scrape to see.',
      unit: 'ops',
      runbook: 'MurunaRedisDegraded',
      series: { '{{instance}}': unfiltered.rate('storeOutages', { by: ['instance'] }) },
    }),
  ],
};

export const DEPENDENCIES: Board = {
  uid: 'muruna-dependencies',
  title: 'Dependencies',
  description: 'What this service calls, and what its clients and policies do about it.',
  variables: [withAll(labelVariable('dependency', unfiltered.series('dependencyHealthy')))],
  lines: [...HEALTH, REPLICAS, UNGUARDED, POOLS, RETRIES, ...BOUNDS, FAULTS_AND_REDIS],
};
