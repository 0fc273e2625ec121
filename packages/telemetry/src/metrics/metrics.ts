import { metrics as otel, type SpanContext } from '@opentelemetry/api';
import type { Counter, Histogram, Registry } from 'prom-client';
import { CATALOGUE, DURATION_BUCKETS, type MetricDefinition, type MetricKey } from '../catalogue.ts';
import { type Instrument, type Instruments, instrumentsIn, type Reader } from './instruments.ts';

type Catalogue = typeof CATALOGUE;
type KeyOf<Type> = { [Key in MetricKey]: Catalogue[Key]['type'] extends Type ? Key : never }[MetricKey];
type ValueOf<Values> = Values extends readonly string[] ? Values[number] : string;

/** A scrape lists labels in the order given. The code that passes a value must cap it, unless the catalogue fixes it. */
export type Labels<Key extends MetricKey> = {
  readonly [Name in keyof Catalogue[Key]['labels']]?: ValueOf<Catalogue[Key]['labels'][Name]>;
};

/** The provider that each registry's instruments feed. Instances that share them must not both report them. */
const providers = new WeakMap<Instruments, object>();

/** One instance's use of the catalogue's metrics. */
export class Metrics {
  readonly #instruments: Instruments;
  readonly #readers: [Instrument, Reader][] = [];

  constructor(registry: Registry) {
    this.#instruments = instrumentsIn(registry);
  }

  /** Starts series at zero: one with these labels for each fixed value of the others. */
  start(keys: readonly KeyOf<'counter' | 'histogram'>[], given: Record<string, string> = {}): void {
    for (const key of keys) {
      const { metric, started } = this.#instruments[key];
      const definition: MetricDefinition = CATALOGUE[key];
      let all = [given];
      for (const [name, values] of Object.entries(definition.labels)) {
        if (values !== null) all = all.flatMap((labels) => values.map((value) => ({ ...labels, [name]: value })));
      }
      for (const labels of all) {
        if (!('zero' in metric)) metric.inc(labels, 0);
        else if (!started.has(JSON.stringify(labels))) metric.zero(labels);
        started.add(JSON.stringify(labels));
      }
    }
  }

  count<Key extends KeyOf<'counter'>>(key: Key, labels: Labels<Key> = {}): void {
    (this.#instruments[key].metric as Counter).inc(labels as Record<string, string>);
  }

  /** `span` becomes its bucket's exemplar. */
  observe<Key extends KeyOf<'histogram'>>(
    key: Key,
    given: Labels<Key>,
    durationMs: number,
    span?: SpanContext,
    isMirrored = true,
  ): void {
    const { metric, mirror } = this.#instruments[key];
    const labels = given as Record<string, string>;
    const value = durationMs / 1000;
    const exemplarLabels = span && { trace_id: span.traceId, span_id: span.spanId };
    (metric as Histogram).observe({ labels, value, exemplarLabels });
    if (isMirrored) mirror?.record(value, labels);
  }

  /** `reader` is asked at each scrape, until `close`. A counter that something else keeps is read the same way. */
  gauge(key: MetricKey, reader: Reader): void {
    this.#readers.push([this.#instruments[key], reader]);
    this.#instruments[key].readers.add(reader);
  }

  /** Like `gauge`, for a value of the whole process. A `reader` that instances share reports once, even after `close`. */
  processGauge(key: MetricKey, reader: Reader): void {
    this.#instruments[key].readers.add(reader);
  }

  /**
   * Offers the catalogue to OpenTelemetry's meter provider. Names are already in Prometheus's spelling and have no unit,
   * so they come out the same whether or not a receiver adds suffixes.
   */
  mirror(service: string, provider: object): void {
    if (providers.get(this.#instruments) === provider) return;
    providers.set(this.#instruments, provider);
    const meter = otel.getMeter(`muruna/${service}`);

    for (const [key, { name, type, help: description }] of Object.entries(CATALOGUE)) {
      const instrument = this.#instruments[key as MetricKey];
      if (type === 'histogram') {
        const advice = { explicitBucketBoundaries: [...DURATION_BUCKETS] };
        instrument.mirror = meter.createHistogram(name, { description, advice });
        continue;
      }
      const create = type === 'counter' ? meter.createObservableCounter : meter.createObservableGauge;
      create.call(meter, name, { description }).addCallback(async (result) => {
        for (const { value, labels } of (await instrument.metric.get()).values) result.observe(value, labels);
      });
    }
  }

  /** Counts stay, for a last scrape. */
  close(): void {
    for (const [{ readers }, reader] of this.#readers.splice(0)) readers.delete(reader);
  }
}
