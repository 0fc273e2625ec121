import { CATALOGUE } from '@muruna/telemetry';
import { blank } from '../../../packages/cli/src/dashboards/blanks.ts';
import { AVAILABILITY, badShare, LATENCY } from '../objectives.ts';
import { share } from '../promql.ts';
import type { Board, Line } from './board.ts';
import { CAUSES_QUERY } from './causes.ts';
import {
  boardLink,
  boardUrl,
  graph,
  type Panel,
  plot,
  runbookLink,
  stack,
  stat,
  table,
  valueLegend,
} from './panels.ts';
import { FAILING_BY_VERSION, FAILING_SHARE, failingCalls, queries, ROUTES } from './queries.ts';

const failing = badShare(AVAILABILITY, queries);
const slow = badShare(LATENCY, queries);
const limited = share(queries.rate('requests', { where: { outcome: 'limited' } }), queries.rate('requests'));

export function outcomes(): Panel {
  return stack(
    {
      title: 'Requests by outcome',
      description:
        'error is a 5xx or was marked as failed, limited is a 429, and aborted lost its caller. Growth that is mostly limited is a noisy client.',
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
        title: 'Rate limited',
        description: 'Requests that a limit refused.',
        unit: 'percentunit',
        runbook: 'MurunaRateLimitSurge',
        series: { limited },
      },
      'normal',
      ['refused', FAILING_SHARE],
    ).decimals(1),
    stat(
      {
        title: 'Instances up',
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
        description: 'Restarts in the last 30 minutes, of the instance that had most.',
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
    }).noValue('No requests'),
    outcomes().links([boardLink('muruna-inbound', 'Inbound traffic'), runbookLink('MurunaRateLimitSurge')]),
    graph({
      title: 'Failing dependencies',
      meaning: 'failed',
      description: 'Calls that failed or were rejected unsent, whether or not a fallback then served.',
      unit: 'percentunit',
      runbook: 'MurunaBreakerOpen',
      series: { '{{dependency}}': failingCalls(queries, ['dependency']) },
    }).links([boardLink('muruna-dependencies', 'Dependencies'), runbookLink('MurunaBreakerOpen')]),
    plot({
      title: 'Failing requests by version',
      meaning: 'failed',
      description: 'A version is the `version` given to createResilience(). If only the new one fails, roll it back.',
      unit: 'percentunit',
      runbook: 'first-five-minutes',
      series: { 'version {{app_version}}': FAILING_BY_VERSION },
    })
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
          'Each route and named operation now. Failing counts callers that left. Requests refused before any route took them are unmatched.',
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
    ).noValue('No requests'),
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
