import { metrics as api } from '@opentelemetry/api';
import { CATALOGUE, DURATION_BUCKETS, type MetricKey } from '../catalogue.ts';
import type { Family } from './family.ts';
import type { Metrics } from './metrics.ts';

/** The provider that each family feeds. Instances that share a registry must not both report it. */
const providers = new WeakMap<Family, object>();

/**
 * Offers the catalogue to OpenTelemetry's meter provider. Names are already in Prometheus's spelling and have no unit,
 * so they come out the same whether or not a receiver adds suffixes.
 */
export function mirrorMetrics(metrics: Metrics, service: string, provider: object): void {
  if (providers.get(metrics.families.requests) === provider) return;
  providers.set(metrics.families.requests, provider);
  const meter = api.getMeter(`muruna/${service}`);

  for (const [key, { name, type, help: description }] of Object.entries(CATALOGUE)) {
    const family = metrics.families[key as MetricKey];
    if (type === 'histogram') {
      const advice = { explicitBucketBoundaries: [...DURATION_BUCKETS] };
      family.mirror = meter.createHistogram(name, { description, advice });
      continue;
    }
    const create = type === 'counter' ? meter.createObservableCounter : meter.createObservableGauge;
    create.call(meter, name, { description }).addCallback((result) => {
      for (const { value, labels } of family.read()) result.observe(value, labels);
    });
  }
}
