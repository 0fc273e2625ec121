import { blank } from '../../../packages/cli/src/dashboards/blanks.ts';
import { AVAILABILITY, badShare, burnRate, LATENCY, type Objective } from '../objectives.ts';
import { share } from '../promql.ts';
import type { Runbook } from '../runbooks.ts';
import type { Board, Line } from './board.ts';
import { HEAP_USE, LOOP_USE } from './instances.ts';
import { failingCalls, graph, type Panel, queries, stack, stat } from './panels.ts';

const requests = queries.rate('requests');
const by = ['dependency'] as const;
const worst = (expression: string): string => queries.aggregate('max', [], expression);

function burn(objective: Objective, title: string, promise: string, runbook: Runbook): Panel {
  return stat(
    {
      title: `${title}: burn rate`,
      description: `The objective is that ${promise}. Over the last 5 minutes: at 1 the budget lasts exactly 30 days, and at 14.4 about two.`,
      unit: 'none',
      runbook,
      series: { burn: burnRate(objective, queries, '5m') },
    },
    'green',
    ['orange', 1],
    ['red', 6],
  ).decimals(1);
}

const HARM: Line = {
  height: 3,
  panels: [
    burn(AVAILABILITY, 'Availability', `${blank('availability')} of requests succeed`, 'MurunaAvailabilityBurn'),
    burn(
      LATENCY,
      'Latency',
      `${blank('latencyTarget')} of requests are served within ${blank('latency')}`,
      'MurunaLatencyBurn',
    ),
    stat(
      {
        title: 'Restarts',
        description: 'Restarts in the last 30 minutes, of the instance that had most.',
        unit: 'none',
        runbook: 'MurunaInstanceRestarting',
        series: { restarts: worst(queries.restarts('30m')) },
      },
      'green',
      ['orange', 1],
      ['red', 3],
    ),
    stat(
      {
        title: 'Versions running',
        description: 'More than one is a deploy under way, or one that has stalled.',
        unit: 'none',
        runbook: 'first-five-minutes',
        series: {
          versions: queries.aggregate('count', [], queries.gauge('max', 'buildInfo', { by: ['app_version'] })),
        },
      },
      'green',
      ['blue', 2],
    ),
    stat(
      {
        title: 'Overrides',
        description: 'Live overrides in effect, injected faults included. `muruna status` lists them.',
        unit: 'none',
        runbook: 'MurunaOverrideLeftOn',
        series: { overrides: queries.gauge('max', 'overridesActive') },
      },
      'green',
      ['purple', 1],
    ),
    stat(
      {
        title: 'Instances serving',
        description: 'Processes that report metrics and are not shutting down.',
        unit: 'none',
        runbook: 'MurunaServiceSilent',
        series: {
          serving: `${queries.aggregate('count', [], `${queries.series('draining')} == 0`)} or 0 * ${queries.seen([], '1h')}`,
        },
      },
      'red',
      ['green', 1],
    ),
  ],
};

const SUSPECTS: Line = {
  height: 3,
  panels: [
    stat(
      {
        title: 'Us: busiest event loop',
        description: 'The share of time that the busiest process spends working.',
        unit: 'percentunit',
        runbook: 'MurunaProcessSaturated',
        series: { busiest: worst(LOOP_USE) },
      },
      'green',
      ['orange', 0.7],
      ['red', 0.9],
    ),
    stat(
      {
        title: 'Us: errors',
        description: 'Requests that end in a 5xx other than shedding. If no dependency is failing, look at our code.',
        unit: 'percentunit',
        runbook: 'MurunaAvailabilityBurn',
        series: {
          errors: share(queries.increase('requests', { where: { outcome: 'error' } }), AVAILABILITY.all(queries)),
        },
      },
      'green',
      ['orange', 0.001],
      ['red', 0.01],
    ),
    stat(
      {
        title: 'Callers: traffic growth',
        description: 'Requests in the last 5 minutes, as a multiple of the average over the last hour.',
        unit: 'none',
        runbook: 'MurunaSheddingLoad',
        series: {
          growth: `12 * ${share(queries.increase('requests', { over: '5m' }), queries.increase('requests', { over: '1h' }))}`,
        },
      },
      'green',
      ['orange', 1.5],
      ['red', 3],
    ).decimals(1),
    stat(
      {
        title: 'Callers: turned away',
        description: 'Requests that a limit refused or a shedder shed.',
        unit: 'percentunit',
        runbook: 'MurunaRateLimitSurge',
        series: { refused: share(queries.rate('requests', { where: { outcome: ['limited', 'shed'] } }), requests) },
      },
      'green',
      ['orange', 0.05],
      ['red', 0.2],
    ),
    stat(
      {
        title: 'Dependencies: unhealthy',
        description: 'Dependencies whose breaker is not closed, or whose last 5 attempts failed, on any instance.',
        unit: 'none',
        runbook: 'MurunaBreakerOpen',
        series: {
          unhealthy: queries.aggregate(
            'sum',
            [],
            `1 - ${queries.gauge('min', 'dependencyHealthy', { by: ['kind', 'dependency'] })}`,
          ),
        },
      },
      'green',
      ['red', 1],
    ),
    stat(
      {
        title: 'Dependencies: Redis lost',
        description: 'Instances that cannot reach Redis. It has no value for a service without Redis.',
        unit: 'none',
        runbook: 'MurunaRedisDegraded',
        series: { lost: queries.aggregate('sum', [], `1 - ${queries.series('storeHealthy')}`) },
      },
      'green',
      ['red', 1],
    ),
  ],
};

const SYMPTOMS: Line = {
  height: 7,
  panels: [
    graph({
      title: 'Us: requests that miss an objective',
      description: 'What callers feel. Compare the moment that it rose with the marks for restarts and overrides.',
      unit: 'percentunit',
      runbook: 'first-five-minutes',
      series: {
        'failed or shed': badShare(AVAILABILITY, queries),
        [`slower than ${blank('latency')}`]: badShare(LATENCY, queries),
      },
    }),
    stack({
      title: 'Callers: requests by outcome',
      description: 'Growth that is mostly limited is a noisy client. Growth with shed is a crowd.',
      unit: 'reqps',
      runbook: 'MurunaRateLimitSurge',
      series: { '{{outcome}}': queries.rate('requests', { by: ['outcome'] }) },
    }),
    graph({
      title: 'Dependencies: calls that fail',
      description: 'Calls that failed or were rejected unsent, whether or not a fallback then served.',
      unit: 'percentunit',
      runbook: 'MurunaBreakerOpen',
      series: {
        '{{dependency}}': failingCalls(by),
      },
    }),
  ],
};

const CAUSES: Line = {
  height: 7,
  panels: [
    graph({
      title: 'Us: saturation',
      description: 'The most used event loop, heap and bounded queue on any instance.',
      unit: 'percentunit',
      runbook: 'MurunaProcessSaturated',
      series: {
        'event loop': worst(LOOP_USE),
        heap: worst(HEAP_USE),
        'fullest queue': worst(share(queries.series('queueDepth'), queries.series('queueCapacity'))),
      },
    }),
    graph({
      title: 'Callers: busiest routes',
      description: 'Where the traffic goes. Requests that a guard refused before any route took them are unmatched.',
      unit: 'reqps',
      runbook: 'MurunaSheddingLoad',
      series: { '{{http_route}}': queries.top(5, queries.rate('serverDuration', { by: ['http_route'] })) },
    }),
    graph({
      title: 'Dependencies: 99th percentile',
      description: 'Time taken by an attempt. A flat top is the timeout.',
      unit: 's',
      runbook: 'MurunaLatencyBurn',
      series: { '{{dependency}}': queries.quantile(0.99, 'attemptDuration', { by }) },
    }),
  ],
};

export const OVERVIEW: Board = {
  uid: 'muruna-overview',
  title: 'Incident overview',
  description: 'How bad is it, and is it us (left), a caller (middle) or a dependency (right)?',
  lines: [HARM, SUSPECTS, SYMPTOMS, CAUSES],
};
