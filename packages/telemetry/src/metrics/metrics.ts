import { ConfigError } from '@muruna/core';
import type { Metric, Registry } from 'prom-client';
import { CATALOGUE, type MetricDefinition, type MetricKey } from '../catalogue.ts';
import { Family, type Reader } from './family.ts';
import type { Durations, Series } from './series.ts';

type LabelsOf<Key extends MetricKey> = (typeof CATALOGUE)[Key]['labels'];
type FixedValue<Key extends MetricKey> = Extract<LabelsOf<Key>[keyof LabelsOf<Key>], readonly string[]>[number];

/** The names that prom-client's `collectDefaultMetrics` also uses. */
const DEFAULT_METRIC = /^(process|nodejs)_/;

/** The catalogue's metrics in one registry. Instances that share a registry share them. */
export class Metrics {
  readonly families: Readonly<Record<MetricKey, Family>>;
  readonly #readers: [Family, Reader][] = [];

  constructor(registry: Registry) {
    const isFirst = !(registry.getSingleMetric(CATALOGUE.requests.name) instanceof Family);
    for (const definition of Object.values(CATALOGUE)) checkNameIsFree(registry, definition);
    const families = Object.entries(CATALOGUE).map(([key, definition]) => [key, register(registry, definition)]);
    this.families = Object.fromEntries(families);
    if (isFirst) giveWayToDefaultMetrics(registry);
  }

  series(key: MetricKey, ...labels: string[]): Series {
    return this.families[key].series(...labels);
  }

  durations(key: MetricKey, ...labels: string[]): Durations {
    return this.series(key, ...labels) as Durations;
  }

  /** One series, starting at zero, for each fixed value of the metric's last label. */
  seriesByValue<Key extends MetricKey>(key: Key, ...leading: string[]): Record<FixedValue<Key>, Series> {
    const values = Object.values<readonly string[] | null>(CATALOGUE[key].labels).at(-1) ?? [];
    return Object.fromEntries(values.map((value) => [value, this.series(key, ...leading, value)])) as never;
  }

  /** `reader` is asked at each scrape, until `close`. */
  gauge(key: MetricKey, reader: Reader): void {
    this.families[key].readers.add(reader);
    this.#readers.push([this.families[key], reader]);
  }

  /** Counts stay, for a last scrape. */
  close(): void {
    for (const [family, reader] of this.#readers.splice(0)) family.readers.delete(reader);
  }
}

function checkNameIsFree(registry: Registry, { name }: MetricDefinition): void {
  const existing: unknown = registry.getSingleMetric(name);
  if (existing === undefined || existing instanceof Family || DEFAULT_METRIC.test(name)) return;
  throw new ConfigError(`registry already has a metric called ${name}. Remove yours; Muruna records it.`);
}

function register(registry: Registry, definition: MetricDefinition): Family {
  const existing: unknown = registry.getSingleMetric(definition.name);
  if (existing instanceof Family) return existing;
  const family = new Family(definition);
  if (existing === undefined) registry.registerMetric(family as unknown as Metric);
  return family;
}

/** A registry throws at a second metric of one name, so a later `collectDefaultMetrics` must find ours gone. */
function giveWayToDefaultMetrics(registry: Registry): void {
  const { registerMetric } = registry;
  registry.registerMetric = (metric): void => {
    const { name } = metric as unknown as { name: string };
    if (DEFAULT_METRIC.test(name) && registry.getSingleMetric(name) instanceof Family) {
      registry.removeSingleMetric(name);
    }
    registerMetric.call(registry, metric);
  };
}
