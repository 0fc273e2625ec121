import { EXIT, Failure } from '../failure.ts';
import { plain } from '../format.ts';
import type { Labels, Prometheus, Range, Series } from './client.ts';

/** Mimir adds the first when a query spans tenants. */
export const SERVICE_LABELS: readonly string[] = ['__tenant_id__', 'cluster', 'namespace', 'job'];

/** For a `by` or `on` clause. */
export const SERVICE: string = SERVICE_LABELS.join(', ');

/** Every instance of every release exports it. */
export const ANY_INSTANCE = 'muruna_draining';

/** Such as `eu/shop/checkout`. */
export function serviceName(labels: Labels, from = 0): string {
  return SERVICE_LABELS.slice(from)
    .flatMap((label) => labels[label] || [])
    .join('/');
}

export function listServices(services: readonly Series[]): string {
  return services.map(({ labels }) => plain(serviceName(labels))).join(', ');
}

/** All of them, or those that `name` names. It may leave out the first labels. */
export function chooseServices(services: Series[], name: string | undefined): Series[] {
  if (name === undefined) return services;
  const chosen = services.filter(({ labels }) => SERVICE_LABELS.some((_, from) => serviceName(labels, from) === name));
  if (chosen.length > 0) return chosen;
  throw new Failure(EXIT.refused, `There is no service ${plain(name)}. Use one of: ${listServices(services)}.`);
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
  const cure = 'Does it scrape ops()? With Mimir, is --tenant right?';
  throw new Failure(EXIT.refused, `Prometheus has no metrics from Muruna for this time. ${cure}`);
}
