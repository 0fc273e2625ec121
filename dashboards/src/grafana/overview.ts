import { FieldColorModeId } from '@grafana/grafana-foundation-sdk/dashboard';
import { CATALOGUE } from '@muruna/telemetry';
import { blank } from '../../../packages/cli/src/dashboards/blanks.ts';
import { AVAILABILITY, badShare, LATENCY } from '../objectives.ts';
import { PER_SERVICE, share } from '../promql.ts';
import type { Board, Line } from './board.ts';
import { CAUSES_QUERY } from './causes.ts';
import {
  boardLink,
  boardUrl,
  color,
  graph,
  type Panel,
  plot,
  runbookLink,
  stack,
  stat,
  table,
  valueLegend,
} from './panels.ts';
import { FAILING_BY_VERSION, FAILING_SHARE, failingCalls, queries, ROUTES, VERSION_START } from './queries.ts';

const failing = badShare(AVAILABILITY, queries);
const slow = badShare(LATENCY, queries);
const limited = share(queries.rate('requests', { where: { outcome: 'limited' } }), queries.rate('requests'));

const newestVersion = `topk by (${PER_SERVICE}) (1, min_over_time((${VERSION_START})[$__range:$__interval] @ end()))`;
const withAge = (age: string, versions: string): string => `label_replace(${versions}, "age", "${age}", "", "")`;
/** The label `age` is `newest` for the version that started last in the time shown, and `older` for the others. */
const failingByAge = `${withAge('newest', `${FAILING_BY_VERSION} and ${newestVersion}`)}
or ignoring (age) ${withAge('older', FAILING_BY_VERSION)}`;

export function outcomes(): Panel {
  return stack(
    {
      title: 'Requests by outcome',
      description:
        'error: a 5xx, or markFailed(). limited: a limit rejected it. aborted: the caller disconnected. If mostly limited grows, look for one noisy caller.',
      unit: 'reqps',
      runbook: 'MurunaRateLimitSurge',
      series: { '{{outcome}}': queries.rate('requests', { by: ['outcome'] }) },
    },
    CATALOGUE.requests.labels.outcome,
  );
}

const NOW: Line = {
  height: 3,
  panels: [
    stat(
      {
        title: 'Traffic',
        description:
          'Requests that end each second. 0 means that the service reports, but no request ends. "No metrics" means that it is down, or that Prometheus cannot reach it.',
        unit: 'reqps',
        runbook: 'MurunaServiceSilent',
        series: { traffic: `${queries.rate('requests')} and ${queries.gauge('count', 'draining')}` },
        noValue: 'No metrics',
      },
      'normal',
    ),
    stat(
      {
        title: 'In flight',
        description: 'Requests that have not ended. If this grows while Traffic is 0, handlers are stuck.',
        unit: 'none',
        runbook: 'MurunaServiceSilent',
        series: { running: queries.gauge('sum', 'activeRequests') },
      },
      'normal',
    ),
    stat(
      {
        title: 'Failing',
        description: `Requests that end in an error or are shed. The objective is that ${blank('availability')} succeed.`,
        unit: 'percentunit',
        runbook: 'MurunaAvailabilityBurn',
        series: { failing },
      },
      'normal',
      ['degraded', 0.001],
      ['failed', 0.01],
    ).decimals(1),
    stat(
      {
        title: 'Slow',
        description: `Requests that take over ${blank('latency')}. The objective is that ${blank('latencyTarget')} do not.`,
        unit: 'percentunit',
        runbook: 'MurunaLatencyBurn',
        series: { slow },
      },
      'normal',
      ['degraded', FAILING_SHARE],
    ).decimals(1),
    stat(
      {
        title: 'Limited',
        description: 'Requests that a rate limit or a concurrency limit rejected.',
        unit: 'percentunit',
        runbook: 'MurunaRateLimitSurge',
        series: { limited },
      },
      'normal',
      ['refused', FAILING_SHARE],
    ).decimals(1),
    stat(
      {
        title: 'Instances',
        description: 'Processes that report metrics and are not shutting down.',
        unit: 'none',
        runbook: 'MurunaServiceSilent',
        series: {
          serving: `${queries.aggregate('count', [], `${queries.series('draining')} == 0`)} or 0 * ${queries.seen([], '1h')}`,
        },
      },
      'failed',
      ['normal', 1],
    ),
    stat(
      {
        title: 'Restarts',
        description: 'The most restarts that any one instance had in the last 30 minutes.',
        unit: 'none',
        runbook: 'MurunaInstanceRestarting',
        series: { restarts: queries.aggregate('max', [], queries.restarts('30m')) },
      },
      'normal',
      ['changed', 1],
      ['failed', 3],
    ),
    stat(
      {
        title: 'Overrides',
        description: 'Live overrides in effect, injected faults included. `muruna status` lists them.',
        unit: 'none',
        runbook: 'MurunaOverrideLeftOn',
        series: { overrides: queries.gauge('max', 'overridesActive') },
      },
      'normal',
      ['changed', 1],
    ),
  ],
};

const SINCE: Line = {
  panels: [
    plot({
      title: 'Callers hurt, since when',
      description:
        'The share of requests that fail, are slow or are rate limited. Dashed lines mark deploys and overrides.',
      unit: 'percentunit',
      runbook: 'first-five-minutes',
      series: { limited, slow, failing },
    }).noValue('No requests seen'),
    outcomes().links([boardLink('muruna-inbound', 'Inbound traffic'), runbookLink('MurunaRateLimitSurge')]),
    graph({
      title: 'Failing dependencies',
      meaning: 'failed',
      description:
        'Calls that failed, or that Muruna rejected without sending them. Calls that got a fallback count too.',
      unit: 'percentunit',
      runbook: 'MurunaBreakerOpen',
      series: { '{{dependency}}': failingCalls(queries, ['dependency']) },
    }).links([boardLink('muruna-dependencies', 'Dependencies'), runbookLink('MurunaBreakerOpen')]),
    plot({
      title: 'Failing requests by version',
      meaning: 'failed',
      description:
        'Each `version` that you gave to createResilience(). Older versions are grey. If only the newest fails, roll it back.',
      unit: 'percentunit',
      runbook: 'first-five-minutes',
      series: { '{{age}} {{app_version}}': failingByAge },
    })
      .overrideByRegexp('/^older.*/', [{ id: 'color', value: color(FieldColorModeId.Fixed, 'neutral').build() }])
      .legend(valueLegend())
      .links([boardLink('muruna-instances', 'Instances'), runbookLink('first-five-minutes')]),
  ],
};

const WHERE: Line = {
  height: 7,
  panels: [
    table(
      {
        title: 'Which routes',
        description:
          'Each route and named operation now. Failing includes callers that disconnected. A request that reached no route is unmatched.',
        unit: 'percentunit',
        runbook: 'MurunaAvailabilityBurn',
        series: { failing: ROUTES.failing, limited: ROUTES.limited, p99: ROUTES.p99, requests: ROUTES.requests },
      },
      {
        route: { link: { title: 'Inbound traffic', url: boardUrl('muruna-inbound') } },
        failing: { width: 90, step: ['failed', 0.01] },
        limited: { width: 90, step: ['refused', FAILING_SHARE] },
        p99: { width: 90, unit: 's' },
        requests: { width: 110, unit: 'reqps' },
      },
    ).noValue('No requests seen'),
    table(
      {
        title: 'Likely causes',
        description:
          'What is wrong now with dependencies, versions, traffic and processes. If requests fail and this is empty, read the logs of the failing route.',
        unit: 'percentunit',
        runbook: 'first-five-minutes',
        series: { share: CAUSES_QUERY },
      },
      {
        cause: { width: 235 },
        share: { width: 75 },
        name: {},
        runbook: { width: 215, link: { title: 'Open the runbook', url: `${blank('runbookUrl')}/\${__value.raw}.md` } },
      },
    ).decimals(0),
  ],
};

export const OVERVIEW: Board = {
  uid: 'muruna-overview',
  title: 'Incident overview',
  description: 'Are callers hurt, since when, on which routes, and because of what?',
  lines: [NOW, SINCE, WHERE],
};
