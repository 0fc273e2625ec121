// The queries that several dashboards share.
import { FAILED_OUTCOMES, JUDGED_OUTCOMES } from '../objectives.ts';
import { joinLabels, type LabelOf, PER_SERVICE, Queries, SERVICE_LABELS, share } from '../promql.ts';

/**
 * Grafana sizes `$__rate_interval` for a 15 s scrape unless its data source says otherwise. A window that suits every
 * scrape would draw a sudden outage as a slow rise, so slower scrapes and OTLP's exports use their last two samples.
 */
const WINDOWS = { window: '$__rate_interval', fallbackWindow: '150s' };

/** One service, so that no legend needs its name. */
export const SCOPE = {
  ...WINDOWS,
  matchers: [...SERVICE_LABELS.map((label) => `${label}="$${label}"`), 'instance=~"$instance"'],
};
export const queries = new Queries(SCOPE);

/** Every service in the chosen clusters and namespaces. */
export const everyService = new Queries({ ...WINDOWS, matchers: ['cluster=~"$cluster"', 'namespace=~"$namespace"'] });

/** Every service in the chosen service's cluster and namespace. */
export const neighbours = new Queries({ ...WINDOWS, matchers: ['cluster="$cluster"', 'namespace="$namespace"'] });

/** A smaller share of failures is taken for noise. */
export const FAILING_SHARE = 0.05;

/** The share of calls that failed or were rejected unsent. */
export function failingCalls(scope: Queries, by: readonly LabelOf<'calls'>[]): string {
  return share(scope.rate('calls', { by, where: { result: ['failure', 'rejected'] } }), scope.rate('calls', { by }));
}

/** It leaves out anyOrigin clients, whose failures strangers can cause. */
export function failingDependencies(scope: Queries): string {
  const by = ['dependency'] as const;
  return `(${failingCalls(scope, by)} > ${FAILING_SHARE} unless ${scope.gauge('max', 'anyOrigin', { by })})`;
}

/** Those of `calls` whose dependency has no failing calls of its own. A dependency is taken to be the job of its name. */
export function whereFailuresStart(scope: Queries, calls: string): string {
  const callers = `label_replace(${scope.aggregate('max', [], failingDependencies(scope))}, "dependency", "$1", "job", "(.+)")`;
  return `(${calls} unless on (cluster, namespace, dependency) ${callers})`;
}

export function rejectedCredentials(scope: Queries): string {
  const by = ['dependency'] as const;
  const where = { http_response_status_code: ['401', '403'] };
  return share(scope.rate('clientDuration', { by, where }), scope.rate('clientDuration', { by }));
}

export const failingHosts = share(
  queries.rate('watchedCalls', { by: ['host'], where: { result: 'failure' } }),
  queries.rate('watchedCalls', { by: ['host'] }),
);

export const POOL_USE = queries.aggregate(
  'max',
  ['pool'],
  share(queries.series('poolInUse'), queries.series('poolSize')),
);
export const HEAP_USE = queries.aggregate(
  'max',
  ['instance'],
  share(queries.series('heapUsed'), queries.series('heapLimit')),
);
export const LOOP_USE = share(
  queries.rate('loopTime', { by: ['instance'], where: { state: 'active' } }),
  queries.rate('loopTime', { by: ['instance'] }),
);

/** Turns a value for each instance into one for each version. */
export function byVersion(operator: 'sum' | 'min', perInstance: string): string {
  const builds = queries.gauge('max', 'buildInfo', { by: ['instance', 'app_version'] });
  return queries.aggregate(
    operator,
    ['app_version'],
    `${builds} * on (${PER_SERVICE}, instance) group_left () (${perInstance})`,
  );
}

/** When each version's oldest instance started. */
export const VERSION_START = byVersion('min', queries.gauge('max', 'startTime', { by: ['instance'] }));

const failed = queries.rate('requests', { by: ['instance'], where: { outcome: FAILED_OUTCOMES } });
const judged = queries.rate('requests', { by: ['instance'], where: { outcome: JUDGED_OUTCOMES } });
export const FAILING_BY_INSTANCE = share(failed, judged);
export const FAILING_BY_VERSION = share(byVersion('sum', failed), byVersion('sum', judged));

const ROUTE = ['http_request_method', 'http_route', 'operation'] as const;
const named = (expression: string): string => joinLabels(expression, 'route', ' ', ROUTE);
const routeRequests = queries.rate('serverDuration', { by: ROUTE });
/** A status has no series until its first reply. */
const routeShare = (part: string): string => named(share(`(${part} or 0 * ${routeRequests})`, routeRequests));

const byStatus = [...ROUTE, 'http_response_status_code'] as const;
// Only a status under 500 has an error_type, so the two kinds of failure never share their labels.
const routeFailures = `(${[{ http_response_status_code: ['5..', '499'] }, { error_type: ['.+'] }]
  .map((where) => queries.rate('serverDuration', { by: byStatus, where }))
  .join(' or ')})`;

/** Each has the label `route`: the method, the route and any operation. */
export const ROUTES = {
  requests: named(`${routeRequests} > 0`),
  p99: named(`${queries.quantile(0.99, 'serverDuration', { by: ROUTE })} > 0`),
  failuresByStatus: named(routeFailures),
  failing: routeShare(queries.aggregate('sum', ROUTE, routeFailures)),
  limited: routeShare(queries.rate('serverDuration', { by: ROUTE, where: { http_response_status_code: '429' } })),
};
