import { share } from '../promql.ts';
import type { Board, Line } from './board.ts';
import { outcomes } from './overview.ts';
import { graph, plot, valueLegend } from './panels.ts';
import { queries, ROUTES } from './queries.ts';

const REQUESTS: Line[] = [
  {
    heading: 'Which routes are hurt?',
    panels: [
      outcomes(),
      plot({
        title: 'Latency',
        description:
          'Leaves out streams, and requests that a guard rejected. If Prometheus stores exemplars, each dot links to a trace.',
        unit: 's',
        runbook: 'MurunaLatencyBurn',
        series: {
          p50: `${queries.quantile(0.5, 'servedDuration')} > 0`,
          p95: `${queries.quantile(0.95, 'servedDuration')} > 0`,
          p99: `${queries.quantile(0.99, 'servedDuration')} > 0`,
        },
      }).legend(valueLegend()),
      graph({
        title: 'Requests in flight',
        description: 'A rise without more traffic means that requests are taking longer.',
        unit: 'short',
        runbook: 'MurunaLatencyBurn',
        series: { '{{instance}}': queries.gauge('sum', 'activeRequests', { by: ['instance'] }) },
      }),
    ],
  },
  {
    panels: [
      graph({
        title: 'Busiest routes',
        description: 'Each named operation has its own line. A request that reached no route is unmatched.',
        unit: 'reqps',
        runbook: 'MurunaSheddingLoad',
        series: { '{{route}}': ROUTES.requests },
      }),
      graph({
        title: 'Slowest routes',
        description: 'The 99th percentile of each route and named operation.',
        unit: 's',
        runbook: 'MurunaLatencyBurn',
        series: { '{{route}}': ROUTES.p99 },
      }),
      graph({
        title: 'Failures by route',
        meaning: 'failed',
        description:
          '5xx responses, markFailed(), and 499 (the caller disconnected). 502 means that a dependency failed, and 504 that time ran out.',
        unit: 'reqps',
        runbook: 'MurunaAvailabilityBurn',
        series: { '{{route}} {{http_response_status_code}}': ROUTES.failuresByStatus },
      }),
    ],
  },
];

const LIMITS: Line = {
  heading: 'Is a rate limit refusing callers?',
  panels: [
    graph({
      title: 'Requests over a rate limit',
      meaning: 'refused',
      description:
        'observed: over the limit, but allowed in observe mode. unavailable: rejected because Redis was down.',
      unit: 'reqps',
      runbook: 'MurunaRateLimitSurge',
      series: {
        '{{limit}} {{decision}}': queries.rate('limitDecisions', {
          by: ['limit', 'decision'],
          where: { decision: ['delayed', 'refused', 'observed', 'unavailable'] },
        }),
      },
    }),
    graph({
      title: 'Quota for each client',
      description: 'Each limit divided by its window. A step comes from a deploy, the policy file or an override.',
      unit: 'reqps',
      runbook: 'MurunaRateLimitSurge',
      series: {
        '{{limit}}': queries.aggregate(
          'max',
          ['limit'],
          share(queries.series('limitQuota'), queries.series('limitWindow')),
        ),
      },
    }),
    graph({
      title: 'Clients held in memory',
      description: 'As a share of maxKeys, on the fullest instance. A sharp rise is a flood of new keys.',
      unit: 'percentunit',
      runbook: 'MurunaRateLimitSurge',
      series: {
        '{{limit}}': queries.aggregate(
          'max',
          ['limit'],
          share(queries.series('limitKeys'), queries.series('limitMaxKeys')),
        ),
      },
    }),
  ],
};

const CONCURRENCY: Line = {
  heading: 'Is a concurrency limit refusing callers?',
  panels: [
    graph({
      title: 'Requests over a concurrency limit',
      meaning: 'refused',
      description: 'refused: a client had too many requests in progress. This also rises when responses slow down.',
      unit: 'reqps',
      runbook: 'MurunaRateLimitSurge',
      series: {
        '{{limit}} {{decision}}': queries.rate('concurrencyDecisions', {
          by: ['limit', 'decision'],
          where: { decision: ['refused', 'observed', 'unavailable'] },
        }),
      },
    }),
    graph({
      title: 'Slots in use',
      description: 'Requests in progress under each concurrency limit, for all clients together.',
      unit: 'short',
      runbook: 'MurunaLatencyBurn',
      series: { '{{limit}}': queries.gauge('sum', 'concurrencyRunning', { by: ['limit'] }) },
    }),
  ],
};

const IDEMPOTENCY: Line = {
  heading: 'Are callers repeating writes?',
  panels: [
    graph({
      title: 'Idempotency outcomes',
      description: 'replayed and in_flight: a caller retried. unavailable: rejected because the store was down.',
      unit: 'reqps',
      runbook: 'MurunaRedisDegraded',
      series: { '{{name}} {{outcome}}': queries.rate('idempotency', { by: ['name', 'outcome'] }) },
    }),
    graph({
      title: 'Idempotency memory',
      description: 'By keys or by bytes, on the fullest instance. At 100% new keys are refused. Empty with Redis.',
      unit: 'percentunit',
      runbook: 'MurunaAvailabilityBurn',
      series: { '{{name}}': queries.gauge('max', 'idempotencyFullness', { by: ['name'] }) },
    }).max(1),
  ],
};

const SHEDDING: Line[] = [
  {
    heading: 'Are we overloaded?',
    panels: [
      graph({
        title: 'Shed by priority',
        meaning: 'shed',
        description:
          'The share of each priority that is answered with 503. Low priority is shed first, and critical last.',
        unit: 'percentunit',
        runbook: 'MurunaSheddingLoad',
        series: {
          '{{shed}} {{priority}}': share(
            queries.rate('shedDecisions', { by: ['shed', 'priority'], where: { decision: 'shed' } }),
            queries.rate('shedDecisions', { by: ['shed', 'priority'] }),
          ),
        },
      }),
      graph({
        title: 'Wait for admission',
        description: 'How long admitted requests waited in a shed. It rises before anything is shed.',
        unit: 's',
        runbook: 'MurunaSheddingLoad',
        series: { '{{shed}} p95': queries.quantile(0.95, 'shedWait', { by: ['shed'] }) },
      }),
      graph({
        title: 'Adaptive concurrency',
        description: 'Requests running over all instances, and the limit on those instances that now have one.',
        unit: 'short',
        runbook: 'MurunaSheddingLoad',
        series: {
          '{{shed}} running': queries.gauge('sum', 'shedRunning', { by: ['shed'] }),
          '{{shed}} limit': queries.aggregate('sum', ['shed'], queries.series('shedConcurrencyLimit')),
        },
      }),
    ],
  },
  {
    panels: [
      graph({
        title: 'Too late to start',
        meaning: 'shed',
        description:
          'Requests whose handler never ran. expired: the deadline had passed. abandoned: the caller had disconnected.',
        unit: 'reqps',
        runbook: 'MurunaSheddingLoad',
        series: {
          '{{shed}} {{decision}}': queries.rate('shedDecisions', {
            by: ['shed', 'decision'],
            where: { decision: ['expired', 'abandoned'] },
          }),
        },
      }),
      graph({
        title: 'Queues',
        description: "What waits in sheds, leaky buckets and the application's own queues.",
        unit: 'short',
        runbook: 'MurunaQueueFilling',
        series: {
          '{{name}} {{queue}}': queries.gauge('sum', 'queueDepth', {
            by: ['name', 'queue'],
            where: { queue: ['shed', 'leaky-bucket', 'app'] },
          }),
        },
      }),
    ],
  },
];

export const INBOUND: Board = {
  uid: 'muruna-inbound',
  title: 'Inbound traffic',
  description: 'What callers send, and what the guards do with it.',
  lines: [...REQUESTS, ...SHEDDING, LIMITS, CONCURRENCY, IDEMPOTENCY],
};
