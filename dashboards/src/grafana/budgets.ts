import { blank } from '../../../packages/cli/src/dashboards/blanks.ts';
import { AVAILABILITY, burnRate, LATENCY, type Objective } from '../objectives.ts';
import type { Runbook } from '../runbooks.ts';
import type { Board } from './board.ts';
import { type Panel, stat } from './panels.ts';
import { queries } from './queries.ts';

function tiles(objective: Objective, runbook: Runbook): Panel[] {
  return [
    stat(
      {
        title: 'Budget left',
        description: 'Over 30 days, or over the history that Prometheus has. It stops at 0%.',
        unit: 'percentunit',
        runbook,
        series: { left: `clamp_min(1 - ${burnRate(objective, queries, '30d')}, 0)` },
      },
      'failed',
      ['degraded', 0.01],
      ['normal', 0.25],
    ).decimals(0),
    stat(
      {
        title: 'Burn rate, last hour',
        description: 'At 1 the budget lasts exactly 30 days, and at 14.4 about two.',
        unit: 'none',
        runbook,
        series: { burn: burnRate(objective, queries, '1h') },
      },
      'normal',
      ['degraded', 1],
      ['failed', 6],
    ).decimals(1),
  ];
}

const HISTORY = stat(
  {
    title: 'History behind these budgets',
    description: 'With much less than 30 days, one short incident spends a whole budget.',
    unit: 's',
    runbook: 'MurunaAvailabilityBurn',
    series: { history: `300 * count_over_time(${queries.gauge('count', 'draining')}[30d:5m])` },
  },
  'neutral',
);

export const BUDGETS: Board = {
  uid: 'muruna-budgets',
  title: 'Error budgets',
  description: 'How much of each error budget is left. It reads 30 days of samples, so it does not refresh by itself.',
  isHeavy: true,
  lines: [
    {
      heading: `Availability: ${blank('availability')} of requests succeed`,
      height: 4,
      panels: tiles(AVAILABILITY, 'MurunaAvailabilityBurn'),
    },
    {
      heading: `Latency: ${blank('latencyTarget')} of requests are served within ${blank('latency')}`,
      height: 4,
      panels: tiles(LATENCY, 'MurunaLatencyBurn'),
    },
    { height: 3, panels: [HISTORY] },
  ],
};
