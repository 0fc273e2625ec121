import { AVAILABILITY, badShare, LATENCY } from '../objectives.ts';
import type { Board } from './board.ts';
import { failingCalls, graph, queries, table } from './panels.ts';

const calls = failingCalls(['dependency']);
const failing = `(${calls} > 0.05)`;
/** A dependency is taken to be the job of the same name. */
const failingCallers = `label_replace(${failing}, "dependency", "$1", "job", "(.+)")`;

export const SERVICES: Board = {
  uid: 'muruna-services',
  title: 'All services',
  description: 'Which services are in trouble, and where does it start?',
  showsAllJobs: true,
  lines: [
    {
      height: 10,
      panels: [
        table(
          {
            title: 'Where failures start',
            description:
              'Dependencies that fail over 5% of calls, less those whose own calls fail too. Name each client after the job that it calls.',
            unit: 'percentunit',
            runbook: 'MurunaBreakerOpen',
            series: { '{{dependency}}': `${failing} unless on (cluster, namespace, dependency) ${failingCallers}` },
          },
          'calls failing',
        ),
        table(
          {
            title: 'All failing calls',
            description: 'Which service fails to call which dependency, whether or not a fallback then serves.',
            unit: 'percentunit',
            runbook: 'MurunaBreakerOpen',
            series: { '{{dependency}}': `${calls} > 0` },
          },
          'calls failing',
        ),
      ],
    },
    {
      panels: [
        graph({
          title: 'Requests that fail',
          description: 'The share that end in a 5xx or are shed. The first to rise is nearest to the cause.',
          unit: 'percentunit',
          runbook: 'MurunaAvailabilityBurn',
          series: { '': badShare(AVAILABILITY, queries) },
        }),
        graph({
          title: 'Requests that are slow',
          description: 'The share that miss the latency objective.',
          unit: 'percentunit',
          runbook: 'MurunaLatencyBurn',
          series: { '': badShare(LATENCY, queries) },
        }),
        graph({
          title: 'Requests',
          description: 'All that end, whatever their outcome.',
          unit: 'reqps',
          runbook: 'MurunaServiceSilent',
          series: { '': queries.rate('requests') },
        }),
      ],
    },
  ],
};
