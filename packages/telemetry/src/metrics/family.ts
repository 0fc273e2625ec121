import type { Histogram } from '@opentelemetry/api';
import type { MetricDefinition } from '../catalogue.ts';
import { Durations, type Labels, type Sample, Series } from './series.ts';

/** `labels` follow the order of the definition's. Without a value there is no series. */
export type Report = (value: number | boolean | undefined, ...labels: string[]) => void;

/** Reports a metric's present values when it is read. */
export type Reader = (report: Report) => void;

const COMBINE = { sum: (a: number, b: number) => a + b, min: Math.min, max: Math.max };

/** One metric of the catalogue, in the form that a prom-client registry reads. Callers bound the labels' values. */
export class Family {
  /** Not the definition's own: an OpenMetrics registry renames counters. */
  name: string;
  readonly type: string;
  readonly help: string;
  readonly aggregator: keyof typeof COMBINE;
  readonly readers = new Set<Reader>();
  /** OpenTelemetry cannot read a histogram's totals, so it is given each observation. */
  mirror: Histogram | undefined;
  readonly #labelNames: string[];
  readonly #series = new Map<string, Series>();

  constructor({ name, type, help, labels, aggregator }: MetricDefinition) {
    this.name = name;
    this.type = type;
    this.help = help;
    this.aggregator = aggregator ?? 'sum';
    this.#labelNames = Object.keys(labels);
  }

  /** `values` follow the order of the definition's labels. An empty one leaves its label out. */
  series(...values: string[]): Series {
    const key = values.join('\n');
    let series = this.#series.get(key);
    if (series === undefined) {
      const labels = this.#labels(values);
      series = this.type === 'histogram' ? new Durations(labels, this) : new Series(labels);
      this.#series.set(key, series);
    }
    return series;
  }

  /** The series that are kept, and those that the readers report now. */
  read(): Series[] {
    const reported = new Map<string, Series>();
    const report: Report = (value, ...values) => {
      if (value === undefined) return;
      const key = values.join('\n');
      const earlier = reported.get(key);
      const series = earlier ?? new Series(this.#labels(values));
      series.value = earlier ? COMBINE[this.aggregator](earlier.value, Number(value)) : Number(value);
      reported.set(key, series);
    };
    for (const reader of this.readers) reader(report);
    return [...this.#series.values(), ...reported.values()];
  }

  async get(): Promise<{ name: string; type: string; help: string; aggregator: string; values: Sample[] }> {
    const { name, type, help, aggregator } = this;
    return { name, type, help, aggregator, values: this.read().flatMap((series) => series.samples(name)) };
  }

  reset(): void {
    for (const series of this.#series.values()) series.reset();
  }

  #labels(values: string[]): Labels {
    return Object.fromEntries(
      this.#labelNames.map((name, index) => [name, values[index]]).filter(([, value]) => value !== ''),
    );
  }
}
