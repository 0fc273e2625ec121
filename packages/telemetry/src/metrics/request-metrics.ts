import { hasLatency, type Runtime, requestOutcome } from '@muruna/core';
import { methodLabel } from '../labels.ts';
import { exemplarOf, isAdopted } from '../tracing/traced.ts';
import type { Metrics } from './metrics.ts';
import type { Durations } from './series.ts';

/** Past either cap, what is new is counted under the route `other`, with its own method and status. */
const MAX_ROUTES = 1000;
const MAX_SERIES = 5000;
const CATCH_ALL_ROUTES = ['unmatched', 'other'];

/** Finds a request's series without building a key. */
class RouteDurations {
  readonly #metrics: Metrics;
  readonly #byRoute = new Map<string, Record<string, Map<number, Durations>>>();
  #count = 0;

  constructor(metrics: Metrics) {
    this.#metrics = metrics;
    for (const route of CATCH_ALL_ROUTES) this.#byRoute.set(route, {});
  }

  find(route: string, method: string, status: number): Durations {
    const known = this.#byRoute.get(route);
    const existing = known?.[method]?.get(status);
    if (existing !== undefined) return existing;
    const routes = this.#byRoute.size - CATCH_ALL_ROUTES.length;
    const isFull = this.#count >= MAX_SERIES || (known === undefined && routes >= MAX_ROUTES);
    if (isFull && route !== 'other') return this.find('other', method, status);

    const series = this.#metrics.durations('serverDuration', method, route, String(status));
    const byMethod = known ?? {};
    byMethod[method] = (byMethod[method] ?? new Map()).set(status, series);
    this.#byRoute.set(route, byMethod);
    this.#count++;
    return series;
  }
}

/** Returns the function to call with 1 as a request starts, and with -1 if it will never be reported. */
export function recordRequests({ events }: Runtime, metrics: Metrics): (change: 1 | -1) => void {
  const outcomes = metrics.seriesByValue('requests');
  const served = metrics.durations('servedDuration');
  const routes = new RouteDurations(metrics);
  let active = 0;

  metrics.gauge('activeRequests', (report) => report(active));
  events.on('request', (request) => {
    const { method, route, status, durationMs } = request;
    const exemplar = exemplarOf(request);
    active--;
    outcomes[requestOutcome(request)].value++;
    if (hasLatency(request)) served.observe(durationMs, exemplar);
    // The instrumentation whose span was adopted sends this same histogram by OTLP.
    routes.find(route ?? 'unmatched', methodLabel(method), status).observe(durationMs, exemplar, !isAdopted(request));
  });
  return (change) => {
    active += change;
  };
}
