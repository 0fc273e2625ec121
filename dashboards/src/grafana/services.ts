import { AVAILABILITY, badShare, LATENCY } from '../objectives.ts';
import { joinLabels, PER_SERVICE } from '../promql.ts';
import type { Board } from './board.ts';
import { boardUrl, graph, table } from './panels.ts';
import { failingCalls, failingDependencies, everyService as queries, whereFailuresStart } from './queries.ts';

const services = `sgn(${queries.seen([], '5m')})`;
const inSeveralPlaces = `${services} and on (job) count by (job) (${services}) > 1`;
const places = `(${joinLabels(inSeveralPlaces, 'place', ' ', ['cluster', 'namespace'])} or on (${PER_SERVICE}) ${services})`;

/** A legend gives the cluster and namespace only of a job that runs in several. */
function perService(expression: string): Record<string, string> {
  return { '{{job}} {{place}}': `(${expression}) * on (${PER_SERVICE}) group_left (place) ${places}` };
}

const CALL_COLUMNS = {
  job: { link: { title: 'Incident overview', url: boardUrl('muruna-overview', 'row') } },
  dependency: {},
  failing: { width: 90, step: ['failed', 0.01] },
  cluster: { width: 120 },
  namespace: { width: 120 },
} as const;

export const SERVICES: Board = {
  uid: 'muruna-services',
  title: 'All services',
  description: 'Which services are in trouble, and where does it start?',
  showsAllServices: true,
  lines: [
    {
      panels: [
        graph({
          title: 'Requests that fail',
          meaning: 'failed',
          description: 'The share that end in an error or are shed. The service at fault may be the last to rise.',
          unit: 'percentunit',
          runbook: 'MurunaAvailabilityBurn',
          series: perService(badShare(AVAILABILITY, queries)),
        }),
        graph({
          title: 'Requests that are slow',
          meaning: 'degraded',
          description: 'The share that miss the latency objective.',
          unit: 'percentunit',
          runbook: 'MurunaLatencyBurn',
          series: perService(badShare(LATENCY, queries)),
        }),
        graph({
          title: 'Requests',
          description: 'Requests that ended, whatever their outcome.',
          unit: 'reqps',
          runbook: 'MurunaServiceSilent',
          series: perService(queries.rate('requests')),
        }),
      ],
    },
    {
      height: 10,
      panels: [
        table(
          {
            title: 'Where failures start',
            description:
              'Dependencies that fail over 5% of calls, except those whose own calls fail too. Name each client after the job that it calls.',
            unit: 'percentunit',
            runbook: 'MurunaBreakerOpen',
            series: { failing: whereFailuresStart(queries, failingDependencies(queries)) },
          },
          CALL_COLUMNS,
        ),
        table(
          {
            title: 'All failing calls',
            description: 'Which service fails to call which dependency, even if a fallback hides it.',
            unit: 'percentunit',
            runbook: 'MurunaBreakerOpen',
            series: { failing: `${failingCalls(queries, ['dependency'])} > 0` },
          },
          CALL_COLUMNS,
        ),
      ],
    },
  ],
};
