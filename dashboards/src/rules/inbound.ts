import { share, type Where } from '../promql.ts';
import { type Alert, SHORT_WINDOW as over, PERCENT, queries, settingsPath, shellWord } from './rule.ts';

const refused = queries.increase('limitDecisions', { over, by: ['limit'], where: { decision: 'refused' } });
const queue = ['kind', 'name', 'queue'] as const;
const queueFill = share(`avg_over_time(${queries.series('queueDepth')}[${over}])`, queries.series('queueCapacity'));

// Status 499 is a caller that left before the reply began, so one that closes a stream is not counted.
const hangUps = queries.increase('serverDuration', { over, where: { http_response_status_code: '499' } });

function shedding(severity: Alert['severity'], what: string, where: Where<'shedDecisions'>): Alert {
  const shed = queries.increase('shedDecisions', { over, by: ['shed'], where: { ...where, decision: 'shed' } });
  return {
    name: 'MurunaSheddingLoad',
    severity,
    when: [`${share(shed, queries.increase('shedDecisions', { over, by: ['shed'], where }))} > 0.05`, `${shed} >= 10`],
    for: '5m',
    summary: `{{ $labels.job }} is overloaded, and is shedding ${what}.`,
    description: `{{ $labels.shed }} answers ${PERCENT} of them with 503.`,
    shell: `export SHED=${shellWord('shed')}`,
  };
}

export const INBOUND_ALERTS: Alert[] = [
  {
    name: 'MurunaRateLimitSurge',
    severity: 'ticket',
    when: [`${share(refused, queries.increase('limitDecisions', { over, by: ['limit'] }))} > 0.2`, `${refused} >= 50`],
    for: '5m',
    summary: '{{ $labels.job }} is sending a surge of 429s.',
    description: `The limit {{ $labels.limit }} rejects ${PERCENT} of its requests.`,
    shell: `export LIMIT=${shellWord('limit')}`,
  },
  shedding('page', 'normal or critical requests', { priority: ['critical', 'normal'] }),
  shedding('ticket', 'low-priority requests', { priority: 'low' }),
  {
    name: 'MurunaCallersHangingUp',
    severity: 'page',
    when: [`${share(hangUps, queries.increase('serverDuration', { over }))} > 0.25`, `${hangUps} >= 20`],
    for: '5m',
    summary: "{{ $labels.job }}'s callers disconnect before it responds.",
    description: `${PERCENT} of callers disconnect early. The availability objective does not count these requests.`,
  },
  {
    name: 'MurunaQueueFilling',
    severity: 'page',
    when: [`${queries.aggregate('max', queue, queueFill)} > 0.8`],
    for: '5m',
    summary: "{{ $labels.job }}'s {{ $labels.queue }} queue {{ $labels.name }} is nearly full.",
    description: `It is ${PERCENT} full on the worst instance.`,
    shell: `{{ if eq $labels.queue "bulkhead" }}export SETTINGS=${settingsPath('name')}{{ end }}`,
  },
];
