import { share, withOwnEndpoint } from '../promql.ts';
import { type Alert, PERCENT, queries, SHORT_WINDOW, settingsPath, shellWord } from './rule.ts';

const by = ['kind', 'dependency'] as const;
const CALLER = '{{ $labels.job }}';
const DEPENDENCY = '{{ $labels.dependency }}';
const shell = `export DEPENDENCY=${shellWord('dependency')} SETTINGS=${settingsPath('dependency')}`;

const retries = queries.increase('retries', { by, over: SHORT_WINDOW });
const fallbacks = queries.increase('fallbacks', { by });
const throttled = queries.increase('throttled', { by });
const perInstance = { by: [...by, 'instance'] } as const;
const notClosed = `${queries.gauge('min', 'breakerState', { ...perInstance, where: { state: 'closed' } })} == 0`;

// Only a failed call opens a breaker again, so one that nothing calls stays half-open and is not counted.
const openEndpoints = queries.series('endpointBreakersOpen', { scope: 'endpoint', state: 'open' });
const IS_NAMED = '{{ if ne $labels.endpoint "unnamed" }}';

const replicas = (state: 'in' | 'out'): string =>
  queries.gauge('sum', 'replicaState', { ...perInstance, where: { state } });

export const DEPENDENCY_ALERTS: Alert[] = [
  {
    name: 'MurunaBreakerOpen',
    severity: 'page',
    when: [
      queries.aggregate('count', by, `${notClosed} unless ${queries.gauge('max', 'breakerForced', perInstance)} == 1`),
      // With no calls to probe with, a breaker stays half-open long after its dependency has recovered.
      `${queries.increase('calls', { by, where: { result: ['failure', 'rejected'] }, over: SHORT_WINDOW })} > 0`,
    ],
    for: '3m',
    summary: `${CALLER} has stopped calling ${DEPENDENCY}.`,
    description: 'Its breaker is not closed on {{ $value }} instance(s), and calls are failing or being rejected.',
    shell,
  },
  {
    name: 'MurunaEndpointBreakerOpen',
    severity: 'page',
    when: [
      `${queries.aggregate('max', [...by, 'endpoint'], withOwnEndpoint(`max_over_time(${openEndpoints}[${SHORT_WINDOW}])`))} > 0`,
    ],
    for: '5m',
    summary: `${CALLER} has stopped calling ${IS_NAMED}{{ $labels.endpoint }}{{ else }}an endpoint{{ end }} of ${DEPENDENCY}.`,
    description: 'That endpoint keeps failing its probes. `muruna status` names it, and says why its breaker opened.',
    shell: `${shell}${IS_NAMED} ENDPOINT=${shellWord('endpoint')}{{ end }}`,
  },
  {
    name: 'MurunaLastReplica',
    severity: 'ticket',
    when: [
      queries.aggregate('count', by, `${replicas('in')} == 1 and ${replicas('out')} > 0`),
      // With no calls to probe with, a replica stays out long after it has recovered.
      `${queries.increase('replicaAttempts', { by, where: { outcome: 'failure' }, over: SHORT_WINDOW })} > 0`,
    ],
    for: '5m',
    summary: `${CALLER} is down to the last replica of ${DEPENDENCY}.`,
    description:
      'The others keep failing, as seen from {{ $value }} instance(s). `muruna status` names them, and says why.',
    shell,
  },
  {
    name: 'MurunaBreakerFlapping',
    severity: 'ticket',
    // Closings are counted, because a breaker reopens after each failed probe of one long outage.
    when: [
      `${queries.aggregate('max', by, `increase(${queries.series('breakerTransitions', { to: 'closed' })}[15m])`)} >= 4`,
    ],
    summary: `${CALLER}'s breaker for ${DEPENDENCY} keeps opening and closing.`,
    description: 'On one instance it closed {{ $value | printf "%.0f" }} times in 15 minutes.',
    shell,
  },
  {
    name: 'MurunaRetryStorm',
    severity: 'page',
    when: [
      `${share(retries, queries.increase('calls', { by, over: SHORT_WINDOW }))} > 0.25`,
      // Strangers choose an anyOrigin client's origins, and each has its own retry budget.
      `${retries} >= 30 unless ${queries.gauge('max', 'anyOrigin', { by })}`,
    ],
    for: '5m',
    summary: `${CALLER}'s retries are adding to the load on ${DEPENDENCY}.`,
    description: `Retries add ${PERCENT} to the calls made.`,
    shell,
  },
  {
    name: 'MurunaFallbacksHidingOutage',
    severity: 'ticket',
    when: [`${share(fallbacks, queries.increase('calls', { by }))} > 0.1`, `${fallbacks} >= 3`],
    for: '10m',
    summary: `${CALLER} is answering without ${DEPENDENCY}.`,
    description: `${PERCENT} of calls get a fallback or a stale copy. The error rate does not show this.`,
    shell,
  },
  {
    name: 'MurunaUpstreamLimitingUs',
    severity: 'ticket',
    when: [`${share(throttled, queries.increase('attempts', { by }))} > 0.05`, `${throttled} >= 10`],
    for: '10m',
    summary: `${DEPENDENCY} is rate limiting ${CALLER}.`,
    description: `${PERCENT} of attempts are answered with 429.`,
    shell,
  },
];
