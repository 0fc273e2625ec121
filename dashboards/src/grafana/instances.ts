import type { Board, Line } from './board.ts';
import { graph, table, timeline } from './panels.ts';
import { FAILING_BY_INSTANCE, failingCalls, HEAP_USE, LOOP_USE, queries } from './queries.ts';

const by = ['instance'] as const;

const TRAFFIC: Line = {
  heading: 'Is one instance worse than the rest?',
  panels: [
    graph({
      title: 'Requests',
      description: 'If instances get uneven shares, look at the load balancer and at kept-alive connections.',
      unit: 'reqps',
      runbook: 'MurunaProcessSaturated',
      series: { '{{instance}}': queries.rate('requests', { by }) },
    }),
    graph({
      title: 'Requests that fail',
      meaning: 'failed',
      description: "The share of each instance's requests that end in an error or are shed.",
      unit: 'percentunit',
      runbook: 'MurunaAvailabilityBurn',
      series: { '{{instance}}': FAILING_BY_INSTANCE },
    }),
    graph({
      title: '99th percentile',
      description: 'Latency, without streams and requests that a guard rejected.',
      unit: 's',
      runbook: 'MurunaLatencyBurn',
      series: { '{{instance}}': queries.quantile(0.99, 'servedDuration', { by }) },
    }),
    graph({
      title: 'Calls that fail',
      meaning: 'failed',
      description: "If a dependency fails for only one instance, check that instance's network.",
      unit: 'percentunit',
      runbook: 'MurunaBreakerOpen',
      series: { '{{instance}} {{dependency}}': failingCalls(queries, [...by, 'dependency']) },
    }),
  ],
};

const BUILDS: Line = {
  heading: 'What was deployed or restarted?',
  panels: [
    table(
      {
        title: 'Versions',
        description: 'How many instances run each build. app_version is the `version` given to createResilience().',
        unit: 'none',
        runbook: 'first-five-minutes',
        series: {
          instances: queries.gauge('count', 'buildInfo', { by: ['app_version', 'muruna_version', 'node_version'] }),
        },
      },
      { app_version: {}, muruna_version: {}, node_version: {}, instances: { width: 100 } },
    ),
    graph({
      title: 'Restarts by instance',
      meaning: 'changed',
      description: 'In the 30 minutes before each moment. Switch on the Restarts marks to see new instances too.',
      unit: 'short',
      runbook: 'MurunaInstanceRestarting',
      series: { '{{instance}}': queries.restarts('30m') },
    }),
  ],
};

const SATURATION: Line = {
  heading: 'Is a process saturated?',
  panels: [
    graph({
      title: 'Event-loop use',
      description: 'The share of time that the process spends working.',
      unit: 'percentunit',
      runbook: 'MurunaProcessSaturated',
      series: { '{{instance}}': LOOP_USE },
    }).axisSoftMax(1),
    graph({
      title: 'Event-loop delay',
      description: 'The longest time between ticks of a 10 ms timer, so an idle process shows 10 ms.',
      unit: 's',
      runbook: 'MurunaProcessSaturated',
      series: { '{{instance}}': queries.gauge('max', 'loopDelayMax', { by }) },
    }),
    graph({
      title: 'Heap use',
      description: 'The process dies near 100%. Low points that keep rising are a leak.',
      unit: 'percentunit',
      runbook: 'MurunaProcessSaturated',
      series: { '{{instance}}': HEAP_USE },
    }).axisSoftMax(1),
  ],
};

const PROCESS: Line = {
  panels: [
    graph({
      title: 'CPU',
      description: 'CPU time used. 100% is one core.',
      unit: 'percentunit',
      runbook: 'MurunaProcessSaturated',
      series: { '{{instance}}': queries.rate('cpu', { by }) },
    }),
    graph({
      title: 'Memory',
      description: 'Memory held in RAM.',
      unit: 'bytes',
      runbook: 'MurunaProcessSaturated',
      series: { '{{instance}}': queries.gauge('sum', 'residentMemory', { by }) },
    }),
    timeline(
      {
        title: 'Draining',
        description: 'An instance drains during a graceful shutdown. A shutdown between two scrapes does not show.',
        unit: 'none',
        runbook: 'MurunaServiceSilent',
        series: { '{{instance}}': queries.gauge('max', 'draining', { by }) },
      },
      ['serving', 'normal'],
      ['draining', 'changed'],
    ),
  ],
};

const CONTROLS: Line = {
  heading: 'What was changed while it ran?',
  panels: [
    timeline(
      {
        title: 'Features',
        description: 'A feature shows as off while it is off on any instance.',
        unit: 'none',
        runbook: 'MurunaOverrideLeftOn',
        series: { '{{feature}}': `1 - ${queries.gauge('min', 'featureEnabled', { by: ['feature'] })}` },
      },
      ['on', 'normal'],
      ['off', 'changed'],
    ),
    timeline(
      {
        title: 'Policy file',
        description:
          'While the file is rejected Muruna keeps the last good settings. `muruna check FILE` says what is wrong.',
        unit: 'none',
        runbook: 'MurunaPolicyFileRejected',
        series: { '{{instance}}': `1 - ${queries.gauge('min', 'policyFileHealthy', { by })}` },
      },
      ['loaded', 'normal'],
      ['rejected', 'failed'],
    ),
    graph({
      title: 'Control requests denied',
      meaning: 'refused',
      description: 'Requests that the control API rejected. The log has their addresses.',
      unit: 'reqps',
      runbook: 'MurunaControlLoginsFailing',
      series: { '{{reason}}': queries.rate('controlDenials', { by: ['reason'] }) },
    }),
  ],
};

const LOGS: Line = {
  heading: 'Is there something to read in the logs?',
  panels: [
    graph({
      title: 'Warnings',
      meaning: 'degraded',
      description: 'Configuration mistakes, and errors outside any request. Each has a log line.',
      unit: 'ops',
      runbook: 'first-five-minutes',
      series: { '{{instance}}': queries.rate('warnings', { by }) },
    }),
    graph({
      title: 'Log lines dropped',
      meaning: 'failed',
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
  lines: [TRAFFIC, BUILDS, SATURATION, PROCESS, CONTROLS, LOGS],
};
