import { share } from '../promql.ts';
import type { Board, Line } from './board.ts';
import { failingCalls, graph, queries, table, timeline } from './panels.ts';

const by = ['instance'] as const;

export const LOOP_USE = `rate(${queries.series('loopTime', { state: 'active' })}[$__rate_interval])`;
export const HEAP_USE = share(queries.series('heapUsed'), queries.series('heapLimit'));

const TRAFFIC: Line = {
  heading: 'Traffic',
  panels: [
    graph({
      title: 'Requests',
      description: "An uneven share is the load balancer's doing, or that of kept-alive connections.",
      unit: 'reqps',
      runbook: 'MurunaProcessSaturated',
      series: { '{{instance}}': queries.rate('requests', { by }) },
    }),
    graph({
      title: 'Requests that fail',
      description: "The share of each instance's requests that end in a 5xx or are shed.",
      unit: 'percentunit',
      runbook: 'MurunaAvailabilityBurn',
      series: {
        '{{instance}}': share(
          queries.rate('requests', { by, where: { outcome: ['error', 'shed'] } }),
          queries.rate('requests', { by }),
        ),
      },
    }),
    graph({
      title: '99th percentile',
      description: 'Time taken by requests that no guard refused.',
      unit: 's',
      runbook: 'MurunaLatencyBurn',
      series: { '{{instance}}': queries.quantile(0.99, 'servedDuration', { by }) },
    }),
    graph({
      title: 'Calls that fail',
      description: "A dependency that fails for one instance alone points at that instance's network.",
      unit: 'percentunit',
      runbook: 'MurunaBreakerOpen',
      series: { '{{instance}} {{dependency}}': failingCalls([...by, 'dependency']) },
    }),
  ],
};

const BUILDS: Line = {
  heading: 'Builds and restarts',
  panels: [
    table({
      title: 'Versions',
      description: 'What each instance runs. app_version is the `version` given to createResilience().',
      unit: 'none',
      runbook: 'first-five-minutes',
      series: {
        '{{instance}}': queries.gauge('max', 'buildInfo', {
          by: [...by, 'app_version', 'muruna_version', 'node_version'],
        }),
      },
    }),
    graph({
      title: 'Time since start',
      description: 'Each drop to zero is a restart.',
      unit: 's',
      runbook: 'MurunaInstanceRestarting',
      series: { '{{instance}}': `time() - ${queries.gauge('max', 'startTime', { by })}` },
    }),
    graph({
      title: 'Heap use',
      description: 'The process dies near 100%. Low points that keep rising are a leak.',
      unit: 'percentunit',
      runbook: 'MurunaProcessSaturated',
      series: { '{{instance}}': queries.aggregate('max', by, HEAP_USE) },
    }),
  ],
};

const PROCESS: Line = {
  heading: 'Processes',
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

const CONTROLS: Line = {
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
        runbook: 'MurunaPolicyFileRejected',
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
  ],
};

const LOGS: Line = {
  heading: 'Logs',
  panels: [
    graph({
      title: 'Warnings',
      description: 'Wrong set-ups, and errors outside any request. Each has a log line.',
      unit: 'short',
      runbook: 'first-five-minutes',
      series: { '{{instance}}': queries.increase('warnings', { by }) },
    }),
    graph({
      title: 'Log lines dropped',
      description: 'Standard output was blocked or closed, so the log has gaps. Look at what collects it.',
      unit: 'ops',
      runbook: 'first-five-minutes',
      series: { '{{instance}}': queries.rate('droppedLogLines', { by }) },
    }),
  ],
};

export const INSTANCES: Board = {
  uid: 'muruna-instances',
  title: 'Instances',
  description: 'Is one instance worse than the rest, and what does each run?',
  lines: [TRAFFIC, BUILDS, PROCESS, CONTROLS, LOGS],
};
