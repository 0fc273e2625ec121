import type { Events } from '@muruna/core';
import type { Registry, RegistryContentType } from 'prom-client';
import { waitBriefly } from '../sdk.ts';

/** A registry's metrics, with their values at one moment. */
export type Scrape = Awaited<ReturnType<Registry['getMetricsAsJSON']>>;

interface Readable {
  readonly name: string;
  get(): Promise<Scrape[number]> | Scrape[number];
}

/** A registry with the format and default labels of `registry`, that holds the values in `scrape`. */
export function holding(registry: Registry<RegistryContentType>, scrape: Scrape): Registry {
  const metrics = scrape.map((metric): Readable => ({ name: metric.name, get: () => metric }));
  return Object.assign(Object.create(registry), { getMetricsAsArray: () => metrics });
}

/** Returns the function that reads `registry`. A metric whose `collect()` throws or hangs is left out, with one warning. */
export function createScraper(registry: Registry, events: Events): () => Promise<Scrape> {
  const broken = new WeakSet<Readable>();

  return async () => {
    const metrics = registry.getMetricsAsArray() as unknown as Readable[];
    const values = new Map<Readable, Scrape[number]>();
    const errors = new Map<Readable, unknown>();
    const read = async (metric: Readable): Promise<void> => {
      const reading = await metric.get();
      // The registry writes its default labels into the samples that it is given.
      values.set(metric, { ...reading, values: (reading.values ?? []).map((sample) => ({ ...sample })) });
    };
    await waitBriefly(...metrics.map((metric) => read(metric).catch((error) => errors.set(metric, error))));

    for (const metric of metrics) {
      if (values.has(metric)) broken.delete(metric);
      else if (!broken.has(metric)) {
        broken.add(metric);
        const cause = errors.has(metric) ? 'threw' : 'took too long';
        const message = `The metric ${metric.name} is left out of scrapes, because its collect() ${cause}.`;
        events.emit('warning', { message, error: errors.get(metric) });
      }
    }
    const scrape = metrics.flatMap((metric) => values.get(metric) ?? []);
    return holding(registry, scrape).getMetricsAsJSON();
  };
}
