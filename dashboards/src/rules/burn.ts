import { blank } from '../../../packages/cli/src/dashboards/blanks.ts';
import { AVAILABILITY, burnRate, LATENCY, type Objective } from '../objectives.ts';
import { type Alert, queries } from './rule.ts';

/** The long window shows that it matters, and the short one that it is still going on. */
const BURNS = [
  { severity: 'page', factor: 14.4, long: '1h', short: '5m' },
  { severity: 'page', factor: 6, long: '6h', short: '30m' },
  { severity: 'ticket', factor: 1, long: '3d', short: '6h' },
] as const;

/** On a quiet service one bad request is a large share, and nothing to wake anyone for. */
const MIN_BAD_REQUESTS = 10;

const WINDOWS = ['5m', '30m', '1h', '6h', '3d'];

function recorded({ name }: Objective, window: string): string {
  return `job:muruna_${name}:burnrate${window}`;
}

export const BURN_RATES = [AVAILABILITY, LATENCY].flatMap((objective) =>
  WINDOWS.map((window) => ({ record: recorded(objective, window), expr: burnRate(objective, queries, window) })),
);

function burnAlerts(objective: Objective, name: Alert['name'], promise: string): Alert[] {
  const condition = ({ factor, long, short }: (typeof BURNS)[number]): string => {
    const threshold = blank(`${objective.name}Burn`, factor);
    const windows = [long, short].map((window) => `${recorded(objective, window)} > ${threshold}`);
    return `(${[...windows, `${objective.bad(queries, 'increase', long)} >= ${MIN_BAD_REQUESTS}`].join('\n  and ')})`;
  };
  return (['page', 'ticket'] as const).map((severity) => ({
    name,
    severity,
    when: [
      BURNS.filter((burn) => burn.severity === severity)
        .map(condition)
        .join('\nor\n'),
    ],
    for: severity === 'page' ? '2m' : '1h',
    summary: `{{ $labels.job }} is spending its ${objective.name} budget ${severity === 'page' ? 'fast' : 'steadily'}.`,
    description: `It has {{ $value | printf "%.1f" }} times as many bad requests as the objective allows. The objective is that ${promise}.`,
  }));
}

export const BURN_ALERTS: Alert[] = [
  ...burnAlerts(AVAILABILITY, 'MurunaAvailabilityBurn', `${blank('availability')} of requests succeed`),
  ...burnAlerts(LATENCY, 'MurunaLatencyBurn', `${blank('latencyTarget')} are served within ${blank('latency')}`),
];
