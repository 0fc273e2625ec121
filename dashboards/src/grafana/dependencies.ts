import { Queries, share, withOwnEndpoint } from '../promql.ts';
import { type Board, type Line, labelVariable, withAll } from './board.ts';
import { graph, SCOPE, stack, timeline, queries as unfiltered } from './panels.ts';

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

const HEALTH: Line[] = [
  {
    heading: 'Health',
    panels: [
      timeline(
        {
          title: 'Breakers',
          description: 'The worst state on any instance. Forced means held open or closed by a setting or an override.',
          unit: 'none',
          runbook: 'MurunaBreakerOpen',
          series: {
            '{{dependency}}': breakerLevel,
          },
        },
        ['closed', 'green'],
        ['forced closed', 'blue'],
        ['half-open', 'orange'],
        ['open', 'red'],
        ['forced open', 'purple'],
      ),
      graph({
        title: 'Endpoints cut off',
        description:
          'Breakers of one endpoint, or of one item of it, that are not closed, on the worst instance. `muruna status` names the unnamed.',
        unit: 'short',
        runbook: 'MurunaEndpointBreakerOpen',
        series: {
          '{{dependency}} {{endpoint}}: {{scope}} {{state}}': `${queries.aggregate(
            'max',
            [...by, 'endpoint', 'scope', 'state'],
            withOwnEndpoint(queries.series('endpointBreakersOpen')),
          )} > 0`,
        },
      }),
      stack({
        title: 'Calls by result',
        description: 'Each call once, however many attempts it took, and before any fallback.',
        unit: 'reqps',
        runbook: 'MurunaBreakerOpen',
        series: { '{{dependency}} {{result}}': queries.rate('calls', { by: [...by, 'result'] }) },
      }),
      graph({
        title: 'Attempt latency',
        description: 'Time taken by each attempt. Dots lead to traces, where exemplars are kept.',
        unit: 's',
        runbook: 'MurunaLatencyBurn',
        series: {
          '{{dependency}} p50': queries.quantile(0.5, 'attemptDuration', { by }),
          '{{dependency}} p99': queries.quantile(0.99, 'attemptDuration', { by }),
        },
      }),
    ],
  },
  {
    panels: [
      graph({
        title: 'HTTP attempts by reply',
        description: 'The status that each attempt got, and the error if it had one.',
        unit: 'reqps',
        runbook: 'MurunaBreakerOpen',
        series: {
          '{{dependency}} {{http_response_status_code}} {{error_type}}': queries.rate('clientDuration', {
            by: [...by, 'http_response_status_code', 'error_type'],
          }),
        },
      }),
      graph({
        title: 'Fallbacks',
        description: 'The share of calls answered by a fallback or a stale copy. Callers see these as successes.',
        unit: 'percentunit',
        runbook: 'MurunaFallbacksHidingOutage',
        series: { '{{dependency}}': share(queries.rate('fallbacks', { by }), queries.rate('calls', { by })) },
      }),
      graph({
        title: 'Breaker changes',
        description: 'Repeated openings alone are one outage being probed. Repeated closings are flapping.',
        unit: 'ops',
        runbook: 'MurunaBreakerFlapping',
        series: { '{{dependency}} {{to}}': queries.rate('breakerTransitions', { by: [...by, 'to'] }) },
      }),
    ],
  },
];

const RETRIES: Line = {
  heading: 'Retries and hedges',
  panels: [
    graph({
      title: 'Load added by retries',
      description: 'Retries for each call made. At 100% the dependency gets twice the traffic.',
      unit: 'percentunit',
      runbook: 'MurunaRetryStorm',
      series: { '{{dependency}}': share(queries.rate('retries', { by }), queries.rate('calls', { by })) },
    }),
    graph({
      title: 'Retry budget',
      description: 'What is left on the instance that has least. It drains while retries do not help.',
      unit: 'percentunit',
      runbook: 'MurunaRetryStorm',
      series: { '{{dependency}}': queries.gauge('min', 'retryBudget', { by }) },
    }).max(1),
    graph({
      title: 'Denied retries',
      description: 'Retries not sent: the budget was spent, the deadline was too near, or the upstream forbade them.',
      unit: 'ops',
      runbook: 'MurunaRetryStorm',
      series: { '{{dependency}} {{reason}}': queries.rate('retriesDenied', { by: [...by, 'reason'] }) },
    }),
    graph({
      title: 'Hedges',
      description: 'Second attempts for slow calls. Those that lost were load with no gain.',
      unit: 'ops',
      runbook: 'MurunaLatencyBurn',
      series: { '{{dependency}} {{result}}': queries.rate('hedges', { by: [...by, 'result'] }) },
    }),
  ],
};

const BOUNDS: Line[] = [
  {
    heading: 'Deadlines, bulkheads and pace',
    panels: [
      graph({
        title: 'Timeouts and deadlines',
        description: "Work stopped by timeoutMs (attempt), deadlineMs (call) or the incoming request's deadline.",
        unit: 'ops',
        runbook: 'MurunaLatencyBurn',
        series: { '{{dependency}} {{scope}}': queries.rate('timeouts', { by: [...by, 'scope'] }) },
      }),
      graph({
        title: 'Calls never sent',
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
        description: 'Calls queued for a place in the bulkhead, or for their turn under the pace.',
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
        description: 'Attempts against the pace, where one is set. Without Redis each instance has the whole pace.',
        unit: 'reqps',
        runbook: 'MurunaUpstreamLimitingUs',
        series: {
          '{{dependency}} attempts': queries.rate('attempts', { by }),
          '{{dependency}} pace': queries.gauge('max', 'paceLimit', { by }),
        },
      }),
      graph({
        title: '429s received',
        description: 'Attempts that the dependency refused for being over its quota. They trip no breaker.',
        unit: 'reqps',
        runbook: 'MurunaUpstreamLimitingUs',
        series: { '{{dependency}}': queries.rate('throttled', { by }) },
      }),
    ],
  },
];

const FAULTS_AND_REDIS: Line = {
  heading: 'Injected faults and Redis',
  panels: [
    graph({
      title: 'Injected faults',
      description: 'Faults put into attempts on purpose. `muruna status` says by whom, and until when.',
      unit: 'ops',
      runbook: 'MurunaOverrideLeftOn',
      series: { '{{dependency}} {{fault}}': queries.rate('faults', { by: [...by, 'fault'] }) },
    }),
    timeline(
      {
        title: 'Redis',
        description: 'Whether each instance can reach Redis. Empty for a service without it.',
        unit: 'none',
        runbook: 'MurunaRedisDegraded',
        series: { '{{instance}}': unfiltered.gauge('min', 'storeHealthy', { by: ['instance'] }) },
      },
      ['lost', 'red'],
      ['up', 'green'],
    ),
    graph({
      title: 'Redis outages',
      description: 'Times that Redis was lost, including those too short for a scrape to see.',
      unit: 'short',
      runbook: 'MurunaRedisDegraded',
      series: { '{{instance}}': unfiltered.increase('storeOutages', { by: ['instance'] }) },
    }),
  ],
};

export const DEPENDENCIES: Board = {
  uid: 'muruna-dependencies',
  title: 'Dependencies',
  description: 'What this service calls, and what its clients and policies do about it.',
  variables: [withAll(labelVariable('dependency', unfiltered.series('dependencyHealthy')))],
  lines: [...HEALTH, RETRIES, ...BOUNDS, FAULTS_AND_REDIS],
};
