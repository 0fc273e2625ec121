import { showCompact, showMs } from '../format.ts';
import type { ChartPlan } from './chart.ts';

export const CHARTS: readonly ChartPlan[] = [
  { title: 'Traffic', show: showCompact, lines: [{ values: 'requests', label: 'requests/s', colour: 'teal' }] },
  {
    title: 'Errors',
    show: showCompact,
    lines: [
      { values: 'errors', label: '5xx/s', colour: 'red' },
      { values: 'abandoned', label: 'given up/s', colour: 'amber' },
    ],
  },
  {
    title: 'Latency',
    show: showMs,
    lines: [
      { values: 'p99', label: 'p99', colour: 'violet' },
      { values: 'p50', label: 'p50', colour: 'blue' },
    ],
  },
  { title: 'Refusals', show: showCompact, lines: [{ values: 'refused', label: 'limited or shed/s', colour: 'amber' }] },
];
