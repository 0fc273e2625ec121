import { ConfigError } from '@muruna/core';
import type { Metric, Registry } from 'prom-client';
import { CATALOGUE, type MetricDefinition, type MetricKey } from '../catalogue.ts';
import { Family, type Series } from './family.ts';

type FixedValue<Key extends MetricKey> = Extract<
  (typeof CATALOGUE)[Key]['labels'][keyof (typeof CATALOGUE)[Key]['labels']],
  readonly string[]
>[number];

/** The catalogue's metrics in one registry. Instances that share a registry share them. */
export class Metrics {
  readonly #families: Record<MetricKey, Family>;

  constructor(registry: Registry) {
    const families = Object.entries(CATALOGUE).map(([key, definition]) => [key, register(registry, definition)]);
    this.#families = Object.fromEntries(families);
  }

  family(key: MetricKey): Family {
    return this.#families[key];
  }

  /** One series, starting at zero, for each fixed value of the metric's last label. */
  seriesByValue<Key extends MetricKey>(key: Key, ...leading: string[]): Record<FixedValue<Key>, Series> {
    const values = Object.values<readonly string[] | null>(CATALOGUE[key].labels).at(-1) ?? [];
    const entries = values.map((value) => [value, this.#families[key].series(...leading, value)]);
    return Object.fromEntries(entries);
  }
}

function register(registry: Registry, definition: MetricDefinition): Family {
  const existing: unknown = registry.getSingleMetric(definition.name);
  if (existing instanceof Family) return existing;
  if (existing !== undefined) {
    throw new ConfigError(`registry already has a metric called ${definition.name}. Remove yours; Muruna records it.`);
  }
  const family = new Family(definition);
  registry.registerMetric(family as unknown as Metric);
  return family;
}
