import type { Request, RequestHandler } from 'express';
import { Registry, type RegistryContentType } from 'prom-client';
import { holding, type Scrape } from './scrape.ts';

const ASKS_FOR_OPENMETRICS = /application\/openmetrics-text(?![^,]*;\s*q=0(\.0*)?\s*(,|;|$))/i;

/** Only OpenMetrics carries exemplars. A scraper that asks for it gets it, whatever the registry's own format. */
export function metricsEndpoint(registry: Registry, gather: (req: Request) => Promise<Scrape>): RequestHandler {
  return (req, res, next) => {
    const isOpenMetrics = registry.contentType !== Registry.PROMETHEUS_CONTENT_TYPE;
    const isConverted = !isOpenMetrics && ASKS_FOR_OPENMETRICS.test(req.headers.accept ?? '');
    const format = new Registry<RegistryContentType>();
    if (isOpenMetrics || isConverted) format.setContentType(Registry.OPENMETRICS_CONTENT_TYPE);
    gather(req)
      .then(async (scrape) => {
        const served = isOpenMetrics || isConverted ? scrape.map((one) => forOpenMetrics(one, isConverted)) : scrape;
        const text = await holding(format, served).metrics();
        res.setHeader('Content-Type', format.contentType).setHeader('Vary', 'Accept').end(text);
      })
      .catch(next);
  };
}

function forOpenMetrics(metric: Scrape[number], isConverted: boolean): Scrape[number] {
  if (String(metric.type) !== 'counter') return metric;
  // OpenMetrics would add `_total` to a counter without it, and so break the application's queries.
  if (isConverted && !metric.name.endsWith('_total')) return { ...metric, type: 'unknown' as never };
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
