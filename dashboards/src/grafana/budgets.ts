import { AVAILABILITY, burnRate, LATENCY, type Objective } from '../objectives.ts';
import type { Runbook } from '../runbooks.ts';
import type { Board } from './board.ts';
import { type Panel, queries, stat } from './panels.ts';

function budget(objective: Objective, title: string, runbook: Runbook): Panel {
  return stat(
    {
      title: `${title}: budget left`,
      description: 'The error budget left over 30 days, or over as much of them as Prometheus keeps.',
      unit: 'percentunit',
      runbook,
      series: { left: `1 - ${burnRate(objective, queries, '30d')}` },
    },
    'red',
    ['orange', 0],
    ['green', 0.25],
  ).decimals(0);
}

export const BUDGETS: Board = {
  uid: 'muruna-budgets',
  title: 'Error budgets',
  description: 'How much of each error budget is left. It reads 30 days of samples, so it does not refresh by itself.',
  isHeavy: true,
  lines: [
    {
      panels: [
        budget(AVAILABILITY, 'Availability', 'MurunaAvailabilityBurn'),
        budget(LATENCY, 'Latency', 'MurunaLatencyBurn'),
      ],
    },
  ],
};
