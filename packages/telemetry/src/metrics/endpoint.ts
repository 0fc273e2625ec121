import type { Request, RequestHandler } from 'express';
import { type Metric, type OpenMetricsContentType, Registry } from 'prom-client';

const ASKS_FOR_OPENMETRICS = /application\/openmetrics-text(?![^,]*;\s*q=0(\.0*)?\s*(,|;|$))/i;

/** A registry's metrics, with their values at one moment. */
export type Scrape = Awaited<ReturnType<Registry['getMetricsAsJSON']>>;

/**
 * Only OpenMetrics carries exemplars. A scraper that asks for it gets it, whatever the registry's own format.
 * `gather` gives the values to serve in place of the registry's.
 */
export function metricsEndpoint(registry: Registry, gather?: (req: Request) => Promise<Scrape>): RequestHandler {
  const sourceFor = async (req: Request): Promise<Registry | Registry<OpenMetricsContentType>> => {
    const isOpenMetrics = registry.contentType !== Registry.PROMETHEUS_CONTENT_TYPE;
    const isConverted = !isOpenMetrics && ASKS_FOR_OPENMETRICS.test(req.headers.accept ?? '');
    if (gather === undefined && !isConverted) return registry;
    const scrape = await (gather?.(req) ?? registry.getMetricsAsJSON());
    // A copy, because an OpenMetrics registry renames the counters that it is given.
    const copy = new Registry<OpenMetricsContentType>();
    if (isOpenMetrics || isConverted) copy.setContentType(Registry.OPENMETRICS_CONTENT_TYPE);
    for (const metric of scrape) {
      const served = isOpenMetrics || isConverted ? forOpenMetrics(metric, isConverted) : metric;
      copy.registerMetric({ name: metric.name, get: () => served } as unknown as Metric);
    }
    return copy;
  };
  return (req, res, next) => {
    sourceFor(req)
      .then(async (source) => {
        const text = await source.metrics();
        res.setHeader('Content-Type', source.contentType).setHeader('Vary', 'Accept').end(text);
      })
      .catch(next);
  };
}

function forOpenMetrics(metric: Scrape[number], isConverted: boolean): object {
  if (String(metric.type) !== 'counter') return metric;
  // OpenMetrics would add `_total` to a counter without it, and so break the application's queries.
  if (isConverted && !metric.name.endsWith('_total')) return { ...metric, type: 'unknown' };
  return { ...metric, name: metric.name.replace(/_total$/, '') };
}

/**
 * One scrape of several workers, each with its own series. A sum would fall when a worker restarts, and Prometheus
 * would read all that is left as new events.
 */
export function mergeWorkers(workers: readonly (readonly [slot: number, Scrape])[]): Scrape {
  const merged = new Map<string, Scrape[number]>();
  for (const [worker, scrape] of workers.toSorted(([a], [b]) => a - b)) {
    for (const metric of scrape) {
      const values = metric.values.map((sample) => {
        // The application's own label of that name is kept as Prometheus would keep it.
        const { worker: own, ...labels } = sample.labels ?? {};
        return { ...sample, labels: { ...labels, ...(own !== undefined && { exported_worker: own }), worker } };
      });
      merged.set(metric.name, { ...metric, values: [...(merged.get(metric.name)?.values ?? []), ...values] });
    }
  }
  return [...merged.values()];
}
