import type { RequestHandler } from 'express';
import { type Metric, type OpenMetricsContentType, Registry } from 'prom-client';

const ASKS_FOR_OPENMETRICS = /application\/openmetrics-text(?![^,]*;\s*q=0(\.0*)?\s*(,|;|$))/i;

/** Only OpenMetrics carries exemplars. A scraper that asks for it gets it, whatever the registry's own format. */
export function metricsEndpoint(registry: Registry): RequestHandler {
  const scrape = async (accept: string): Promise<[string, string]> => {
    const isConverted = registry.contentType === Registry.PROMETHEUS_CONTENT_TYPE && ASKS_FOR_OPENMETRICS.test(accept);
    const source = isConverted ? await asOpenMetrics(registry) : registry;
    return [source.contentType, await source.metrics()];
  };
  return (req, res, next) => {
    scrape(req.headers.accept ?? '')
      .then(([type, text]) => res.setHeader('Content-Type', type).setHeader('Vary', 'Accept').end(text))
      .catch(next);
  };
}

/** A copy, because an OpenMetrics registry renames the counters that it is given. */
async function asOpenMetrics(registry: Registry): Promise<Registry<OpenMetricsContentType>> {
  const copy = new Registry<OpenMetricsContentType>();
  copy.setContentType(Registry.OPENMETRICS_CONTENT_TYPE);
  for (const metric of await registry.getMetricsAsJSON()) {
    const isCounter = String(metric.type) === 'counter';
    // OpenMetrics would add `_total` to a counter without it, and so break the application's queries.
    const changes = metric.name.endsWith('_total') ? { name: metric.name.replace(/_total$/, '') } : { type: 'unknown' };
    const converted = isCounter ? { ...metric, ...changes } : metric;
    copy.registerMetric({ name: metric.name, get: () => converted } as unknown as Metric);
  }
  return copy;
}
