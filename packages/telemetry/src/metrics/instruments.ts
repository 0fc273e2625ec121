import { ConfigError } from '@muruna/core';
import type { Histogram as OtelHistogram } from '@opentelemetry/api';
import { type Aggregator, Counter, Gauge, Histogram, type Registry } from 'prom-client';
import { CATALOGUE, DURATION_BUCKETS, type MetricDefinition, type MetricKey } from '../catalogue.ts';

/** Reports a metric's present values. `labels` follow the catalogue's order. Without a value there is no series. */
export type Reader = (report: (value: number | boolean | undefined, ...labels: string[]) => void) => void;

/** One metric of the catalogue, in one registry. */
export interface Instrument {
  readonly metric: Counter | Gauge | Histogram;
  readonly readers: Set<Reader>;
  /** The series that have been started at zero. To start a histogram's again would empty it. */
  readonly started: Set<string>;
  /** OpenTelemetry cannot read a histogram's totals, so it is given each observation. */
  mirror?: OtelHistogram;
}

export type Instruments = Readonly<Record<MetricKey, Instrument>>;

/** The names that prom-client's `collectDefaultMetrics` also uses. */
const DEFAULT_METRIC = /^(process|nodejs)_/;

const COMBINE = { sum: (a: number, b: number) => a + b, min: Math.min, max: Math.max };

/** Maps each of our metrics to the whole set that it was registered with. */
const registeredWith = new WeakMap<object, Instruments>();

/** Registers the catalogue. Instances that share a registry get the same instruments. */
export function instrumentsIn(registry: Registry): Instruments {
  const shared = registeredWith.get(registry.getSingleMetric(CATALOGUE.requests.name) ?? {});
  if (shared !== undefined) return shared;
  for (const { name } of Object.values(CATALOGUE)) {
    if (registry.getSingleMetric(name) === undefined || DEFAULT_METRIC.test(name)) continue;
    throw new ConfigError(`registry already has a metric called ${name}. Remove or rename yours; Muruna records it.`);
  }
  const instruments = {} as Record<string, Instrument>;
  for (const [key, definition] of Object.entries(CATALOGUE)) {
    const readers = new Set<Reader>();
    const metric = createMetric(definition, readers);
    instruments[key] = { metric, readers, started: new Set() };
    registeredWith.set(metric, instruments as Instruments);
    if (registry.getSingleMetric(definition.name) === undefined) registry.registerMetric(metric);
  }
  giveWayToDefaultMetrics(registry);
  return instruments as Instruments;
}

function createMetric(definition: MetricDefinition, readers: Set<Reader>): Instrument['metric'] {
  const { name, type, help, labels, aggregator = 'sum' } = definition;
  const config = { name, help, aggregator: aggregator as Aggregator, labelNames: Object.keys(labels), registers: [] };
  if (type === 'histogram') return new Histogram({ ...config, buckets: [...DURATION_BUCKETS], enableExemplars: true });

  const metric = new (type === 'counter' ? Counter : Gauge)({ ...config, collect });
  let hasBeenRead = false;
  // prom-client starts a metric without labels at zero, and some of ours are absent until they apply.
  metric.remove({});

  function collect(): void {
    hasBeenRead ||= readers.size > 0;
    if (!hasBeenRead) return;
    metric.reset();
    metric.remove({});
    for (const [value, values] of readAll(readers, COMBINE[aggregator])) {
      const pairs = config.labelNames.map((label, index) => [label, values[index]]);
      metric.inc(Object.fromEntries(pairs.filter(([, text]) => text !== '')), value);
    }
  }
  return metric;
}

/** Reports with the same labels, as from two instances, become one. */
function readAll(readers: Set<Reader>, combine: (a: number, b: number) => number): Iterable<[number, string[]]> {
  const readings = new Map<string, [number, string[]]>();
  for (const reader of readers) {
    reader((value, ...labels) => {
      if (value === undefined) return;
      const key = labels.join('\n');
      const earlier = readings.get(key);
      readings.set(key, [earlier ? combine(earlier[0], Number(value)) : Number(value), labels]);
    });
  }
  return readings.values();
}

/** A registry throws at a second metric of one name, so ours is removed when `collectDefaultMetrics` adds its own. */
function giveWayToDefaultMetrics(registry: Registry): void {
  const { registerMetric } = registry;
  registry.registerMetric = (metric): void => {
    const { name } = metric as unknown as { name: string };
    const isOurs = registeredWith.has(registry.getSingleMetric(name) ?? {});
    if (isOurs && DEFAULT_METRIC.test(name)) registry.removeSingleMetric(name);
    registerMetric.call(registry, metric);
  };
}
