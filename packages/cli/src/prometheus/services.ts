import { EXIT, Failure } from '../failure.ts';
import type { Labels, Prometheus, Range, Series } from './client.ts';

const SERVICE_LABELS = ['cluster', 'namespace', 'job'];

/** For a `by` or `on` clause. */
export const SERVICE: string = SERVICE_LABELS.join(', ');

/** Every instance of every release exports it. */
export const ANY_INSTANCE = 'muruna_draining';

/** Such as `eu/shop/checkout`. */
export function serviceName(labels: Labels): string {
  return SERVICE_LABELS.flatMap((label) => labels[label] || []).join('/');
}

/** Selects one service. PromQL reads a JSON string as the same text. */
export function serviceMatchers(labels: Labels): string {
  return SERVICE_LABELS.map((label) => `${label}=${JSON.stringify(labels[label] ?? '')}`).join(', ');
}

/** A gauge's highest value since the step before, whether steps are longer or shorter than scrapes. */
export function highest(selector: string, { stepMs }: Range): string {
  return `(max_over_time(${selector}[${stepMs}ms]) or ${selector})`;
}

/** Each service, with a value at the steps when it was scraped. */
export async function findServices(prometheus: Prometheus, range: Range): Promise<Series[]> {
  const services = await prometheus.history(`count by (${SERVICE}) ${highest(ANY_INSTANCE, range)}`, range);
  if (services.length > 0) return services;
  throw new Failure(EXIT.refused, 'Prometheus has no metrics from Muruna for this time. Does it scrape ops()?');
}
