import { hasLatency, OTHER_NAME, type Runtime, requestOutcome } from '@muruna/core';
import { errorLabel, methodLabel } from '../labels.ts';
import { exemplarOf, isAdopted } from '../tracing/traced.ts';
import type { Labels, Metrics } from './metrics.ts';

/** Past either cap, what is new is counted under the route `other`, with its own method and status. */
const MAX_ROUTES = 1000;
const MAX_SERIES = 5000;
/** Operations have a cap of their own, so that they cannot use up the cap on routes. */
const MAX_OPERATION_SERIES = 2500;
const UNMATCHED = 'unmatched';

/** Returns the function to call with 1 as a request starts, and with -1 if it will never be reported. */
export function recordRequests({ events }: Runtime, metrics: Metrics): (change: 1 | -1) => void {
  const byRoute = new Map<string, Record<string, Set<number>>>([[UNMATCHED, {}]]);
  const operationSeries = new Set<string>();
  let series = 0;
  let active = 0;

  function routeLabel(route: string, method: string, status: number): string {
    const known = byRoute.get(route);
    if (known?.[method]?.has(status)) return route;
    if (series >= MAX_SERIES || (known === undefined && byRoute.size > MAX_ROUTES)) return 'other';
    byRoute.set(route, { ...known, [method]: new Set(known?.[method]).add(status) });
    series++;
    return route;
  }

  function operationLabel(operation: string, rest: string): string {
    const key = `${rest}\n${operation}`;
    if (operationSeries.size < MAX_OPERATION_SERIES) operationSeries.add(key);
    return operationSeries.has(key) ? operation : OTHER_NAME;
  }

  metrics.start(['requests', 'servedDuration']);
  metrics.gauge('activeRequests', (report) => report(active));
  events.on('request', (request) => {
    const [method, status] = [methodLabel(request.method), String(request.status)];
    const route = routeLabel(request.route ?? UNMATCHED, method, request.status);
    let labels: Labels<'serverDuration'> = {
      http_request_method: method,
      http_route: route,
      http_response_status_code: status,
    };
    if (request.operationLabel !== undefined) {
      labels = { ...labels, operation: operationLabel(request.operationLabel, `${method} ${status} ${route}`) };
    }
    if (request.isMarkedFailed && request.status < 500) labels = { ...labels, error_type: errorLabel(request.error) };
    const exemplar = exemplarOf(request);
    active--;
    metrics.count('requests', { outcome: requestOutcome(request) });
    if (hasLatency(request)) metrics.observe('servedDuration', {}, request.durationMs, exemplar);
    // The instrumentation whose span was adopted sends this same histogram by OTLP.
    metrics.observe('serverDuration', labels, request.durationMs, exemplar, !isAdopted(request));
  });
  return (change) => {
    active += change;
  };
}
