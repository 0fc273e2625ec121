// The overview's table of what may be causing an incident.
import { blank } from '../../../packages/cli/src/dashboards/blanks.ts';
import { badShare, LATENCY } from '../objectives.ts';
import { joinLabels, PER_SERVICE, type Selection, share } from '../promql.ts';
import type { Runbook } from '../runbooks.ts';
import {
  FAILING_BY_VERSION,
  FAILING_SHARE,
  failingDependencies,
  failingHosts,
  HEAP_USE,
  LOOP_USE,
  neighbours,
  POOL_USE,
  queries,
  rejectedCredentials,
  VERSION_START,
  whereFailuresStart,
} from './queries.ts';

interface Cause {
  /** Says what the value is a share of. */
  readonly cause: string;
  /** The labels that name it. */
  readonly name: readonly string[];
  readonly runbook: Runbook;
  /** It has a value only while it is a likely cause. */
  readonly when: string;
}

const by = ['dependency'] as const;
const isSlow = `${badShare(LATENCY, queries)} > ${FAILING_SHARE}`;

/** The failing calls of the services that `calls` go to. */
function nextHop(calls: string): string {
  const jobs = `label_replace(max by (cluster, namespace, dependency) (${calls}), "job", "$1", "dependency", "(.+)")`;
  return `(${failingDependencies(neighbours)} and on (${PER_SERVICE}) ${jobs})`;
}
const secondHop = nextHop(failingDependencies(queries));

const recentVersions = queries.aggregate('max', ['app_version'], `last_over_time(${queries.series('buildInfo')}[30m])`);
const isNewVersion = `time() - ${VERSION_START} < 1800 and on (${PER_SERVICE}) ${queries.aggregate('count', [], recentVersions)} > 1`;

// A quantile of the minutes that have samples is right with any length of history, which an hour's rate is not.
const usualTraffic = `quantile_over_time(0.25, ${queries.rate('requests')}[1h:1m])`;

/** A call that is always slow is no cause while requests are quick. */
function slowCalls<Key extends 'attemptDuration' | 'watchedDuration'>(key: Key, selection: Selection<Key>): string {
  const quick = queries.within('rate', key, blank('latencyBound'), selection);
  return `1 - ${share(quick, queries.rate(key, selection))} > 0.2 and on (${PER_SERVICE}) ${isSlow}`;
}

const refusals = (key: 'limitDecisions' | 'concurrencyDecisions'): string =>
  `${share(queries.rate(key, { by: ['limit'], where: { decision: 'refused' } }), queries.rate(key, { by: ['limit'] }))} > 0.2`;

export const CAUSES: readonly Cause[] = [
  {
    cause: 'Failures start further down',
    name: ['job', 'dependency'],
    runbook: 'MurunaBreakerOpen',
    when: whereFailuresStart(neighbours, `(${secondHop} or ${nextHop(secondHop)})`),
  },
  { cause: 'Calls to a dependency fail', name: by, runbook: 'MurunaBreakerOpen', when: failingDependencies(queries) },
  {
    cause: 'Our credentials are rejected',
    name: by,
    runbook: 'MurunaAvailabilityBurn',
    when: `${rejectedCredentials(queries)} > 0.5 unless ${queries.gauge('max', 'anyOrigin', { by })}`,
  },
  {
    cause: 'Calls to a dependency are slow',
    name: by,
    runbook: 'MurunaLatencyBurn',
    when: slowCalls('attemptDuration', { by }),
  },
  {
    cause: 'A dependency answers 429',
    name: by,
    runbook: 'MurunaUpstreamLimitingUs',
    when: `${share(queries.rate('throttled', { by }), queries.rate('attempts', { by }))} > ${FAILING_SHARE}`,
  },
  {
    cause: 'Unguarded calls fail',
    name: ['host'],
    runbook: 'MurunaAvailabilityBurn',
    when: `${failingHosts} > ${FAILING_SHARE}`,
  },
  {
    cause: 'Unguarded calls are slow',
    name: ['host'],
    runbook: 'MurunaLatencyBurn',
    when: slowCalls('watchedDuration', { by: ['host'] }),
  },
  {
    cause: 'Replicas are out',
    name: by,
    runbook: 'MurunaLastReplica',
    when: `${share(queries.gauge('sum', 'replicaState', { by, where: { state: 'out' } }), queries.gauge('sum', 'replicaState', { by }))} > 0`,
  },
  {
    cause: 'A pool is full',
    name: ['pool'],
    runbook: 'MurunaLatencyBurn',
    when: `${POOL_USE} and ${queries.gauge('sum', 'poolWaiting', { by: ['pool'] })} > 0`,
  },
  {
    cause: 'A queue is filling',
    name: ['name'],
    runbook: 'MurunaQueueFilling',
    when: `${queries.aggregate('max', ['name'], share(queries.series('queueDepth'), queries.series('queueCapacity')))} > 0.8`,
  },
  {
    cause: 'Instances have lost Redis',
    name: ['job'],
    runbook: 'MurunaRedisDegraded',
    when: `1 - ${share(queries.gauge('sum', 'storeHealthy'), queries.gauge('count', 'storeHealthy'))} > 0`,
  },
  {
    cause: 'A new version fails',
    name: ['app_version'],
    runbook: 'first-five-minutes',
    when: `${FAILING_BY_VERSION} > 0.01 and (${isNewVersion})`,
  },
  {
    cause: 'Traffic is above usual by',
    name: ['job'],
    runbook: 'first-five-minutes',
    when: `${share(`(${queries.rate('requests')} > 1)`, usualTraffic)} - 1 > 1`,
  },
  {
    cause: 'A limit refuses requests',
    name: ['limit'],
    runbook: 'MurunaRateLimitSurge',
    when: `${refusals('limitDecisions')} or ${refusals('concurrencyDecisions')}`,
  },
  {
    cause: 'An event loop is busy',
    name: ['instance'],
    runbook: 'MurunaProcessSaturated',
    when: `topk by (${PER_SERVICE}) (1, ${LOOP_USE}) > 0.9`,
  },
  {
    cause: 'A heap is filling',
    name: ['instance'],
    runbook: 'MurunaProcessSaturated',
    when: `topk by (${PER_SERVICE}) (1, ${HEAP_USE}) > 0.7`,
  },
];

/** A row for each cause, with the labels `cause`, `name` and `runbook`. */
export const CAUSES_QUERY = CAUSES.map(({ cause, name, runbook, when }) =>
  Object.entries({ cause, runbook }).reduce(
    (rows, [label, text]) => `label_replace(${rows}, "${label}", "${text}", "", "")`,
    joinLabels(when, 'name', ' → ', name),
  ),
).join('\nor ');
