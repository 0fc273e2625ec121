import { share } from '../promql.ts';
import { type Alert, PERCENT, queries } from './rule.ts';

function saturated(resource: string, use: string, threshold: number, wait: string): Alert {
  return {
    name: 'MurunaProcessSaturated',
    severity: 'ticket',
    labels: { resource },
    when: [`${queries.aggregate('max', ['instance'], use)} > ${threshold}`],
    for: wait,
    summary: `An instance of {{ $labels.job }} has little ${resource} to spare.`,
    description: `{{ $labels.instance }} is using ${PERCENT} of it.`,
  };
}

const builds = queries.aggregate('count', ['instance'], `last_over_time(${queries.series('buildInfo')}[30m])`);
const outages = `increase(${queries.series('storeOutages')}[15m])`;

export const OPERATIONS_ALERTS: Alert[] = [
  {
    name: 'MurunaRedisDegraded',
    severity: 'page',
    when: [`${queries.gauge('min', 'storeHealthy')} == 0`],
    for: '2m',
    summary: '{{ $labels.job }} has lost Redis.',
    description: 'Limits are not shared, requests with an idempotency key get 503, and overrides reach one instance.',
  },
  {
    name: 'MurunaRedisDegraded',
    severity: 'ticket',
    when: [`${queries.aggregate('max', [], outages)} >= 5`],
    summary: '{{ $labels.job }} keeps losing Redis.',
    description: 'One instance lost it {{ $value | printf "%.0f" }} times in 15 minutes.',
  },
  saturated('event-loop time', `rate(${queries.series('loopTime', { state: 'active' })}[5m])`, 0.9, '10m'),
  // This sees a leak that takes 10 minutes or more to fill the heap. MurunaInstanceRestarting sees a faster one.
  saturated('heap', share(queries.series('heapUsed'), queries.series('heapLimit')), 0.7, '3m'),
  {
    name: 'MurunaInstanceRestarting',
    severity: 'page',
    // Restarts into three different builds are deploys.
    when: [`(${queries.restarts('30m')} >= 3 unless ${builds} >= 3)`, `${queries.restarts('15m')} > 0`],
    summary: 'An instance of {{ $labels.job }} keeps restarting.',
    description: '{{ $labels.instance }} restarted {{ $value }} times in 30 minutes.',
  },
  {
    name: 'MurunaPolicyFileRejected',
    severity: 'ticket',
    when: [`${queries.gauge('min', 'policyFileHealthy')} == 0`],
    for: '5m',
    summary: "{{ $labels.job }}'s policy file is rejected.",
    description: 'Running instances keep the last good settings, but a new instance cannot start.',
  },
  {
    name: 'MurunaControlLoginsFailing',
    severity: 'ticket',
    when: [
      `${queries.increase('controlDenials', { where: { reason: ['bad_token', 'throttled'] }, over: '15m' })} >= 10`,
    ],
    summary: "Something keeps trying wrong tokens on {{ $labels.job }}'s control API.",
    description: '{{ $value | printf "%.0f" }} requests were rejected in 15 minutes.',
  },
  {
    name: 'MurunaOverrideLeftOn',
    severity: 'ticket',
    // The window carries the alert over a restart or a missed scrape.
    when: [`${queries.aggregate('max', [], `max_over_time(${queries.series('overridesActive')}[5m])`)} > 0`],
    for: '4h',
    summary: '{{ $labels.job }} has run on overrides for four hours.',
    description: '{{ $value }} override(s) are in effect. Each expires by itself, perhaps when nobody is watching.',
  },
  {
    name: 'MurunaServiceSilent',
    severity: 'page',
    labels: { missing: 'metrics' },
    when: [`${queries.seen([], '1d')}\nunless\n${queries.gauge('count', 'draining')}`],
    for: '5m',
    summary: 'No instance of {{ $labels.job }} is reporting.',
    description: 'It is down, or Prometheus cannot reach it. Its other alerts cannot fire until it reports again.',
  },
  {
    name: 'MurunaServiceSilent',
    severity: 'page',
    labels: { missing: 'requests' },
    // Silence says something only of a service that was busy just before.
    when: [
      `${queries.rate('requests', { over: '10m' })} == 0`,
      `${queries.aggregate('sum', [], `rate(${queries.series('requests')}[1h] offset 10m)`)} > 1`,
    ],
    summary: '{{ $labels.job }} is up, but its traffic has stopped.',
    description: 'No request has ended in 10 minutes, after an hour with more than one a second.',
  },
];
