import type { Line } from './board.ts';
import { graph, queries, timeline } from './panels.ts';

const by = ['instance'] as const;

export const PROCESS: Line = {
  heading: 'Instances',
  panels: [
    graph({
      title: 'CPU',
      description: 'CPU time used. 100% is one core.',
      unit: 'percentunit',
      runbook: 'MurunaProcessSaturated',
      series: { '{{instance}}': queries.rate('cpu', { by }) },
    }),
    graph({
      title: 'Event-loop delay',
      description: 'Time between ticks of a 10 ms timer, so an idle process shows 10 ms.',
      unit: 's',
      runbook: 'MurunaProcessSaturated',
      series: {
        '{{instance}} p99': queries.gauge('max', 'loopDelayP99', { by }),
        '{{instance}} max': queries.gauge('max', 'loopDelayMax', { by }),
      },
    }),
    graph({
      title: 'Memory',
      description: 'Memory held in RAM, and the JavaScript heap within it.',
      unit: 'bytes',
      runbook: 'MurunaProcessSaturated',
      series: {
        '{{instance}} resident': queries.gauge('sum', 'residentMemory', { by }),
        '{{instance}} heap': queries.gauge('sum', 'heapUsed', { by }),
      },
    }),
    timeline(
      {
        title: 'Draining',
        description: 'An instance drains during a graceful shutdown. One that takes less than a scrape may not show.',
        unit: 'none',
        runbook: 'MurunaServiceSilent',
        series: { '{{instance}}': queries.gauge('max', 'draining', { by }) },
      },
      ['serving', 'green'],
      ['draining', 'orange'],
    ),
  ],
};

export const OPERATIONS: Line = {
  heading: 'Live controls',
  panels: [
    timeline(
      {
        title: 'Features',
        description: 'A feature shows as off while it is off on any instance.',
        unit: 'none',
        runbook: 'MurunaOverrideLeftOn',
        series: { '{{feature}}': queries.gauge('min', 'featureEnabled', { by: ['feature'] }) },
      },
      ['off', 'purple'],
      ['on', 'green'],
    ),
    timeline(
      {
        title: 'Policy file',
        description: 'While the file is rejected its last good settings hold. `muruna check FILE` says what is wrong.',
        unit: 'none',
        runbook: 'first-five-minutes',
        series: { '{{instance}}': queries.gauge('min', 'policyFileHealthy', { by }) },
      },
      ['rejected', 'red'],
      ['loaded', 'green'],
    ),
    graph({
      title: 'Control requests denied',
      description: 'Requests that the control API turned away. The log has their addresses.',
      unit: 'reqps',
      runbook: 'MurunaControlLoginsFailing',
      series: { '{{reason}}': queries.rate('controlDenials', { by: ['reason'] }) },
    }),
    graph({
      title: 'Warnings',
      description: 'Wrong set-ups, and errors outside any request. Each has a log line.',
      unit: 'short',
      runbook: 'first-five-minutes',
      series: { '{{instance}}': queries.increase('warnings', { by }) },
    }),
  ],
};
