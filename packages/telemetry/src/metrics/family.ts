import { DURATION_BUCKETS, type MetricDefinition } from '../catalogue.ts';

/** Past this many label sets in one metric, new ones are counted together under `other`. */
const MAX_SERIES = 5000;

interface Sample {
  readonly metricName?: string;
  readonly labels: Record<string, string | number>;
  readonly value: number;
}

/** One label set's numbers. Hot paths keep theirs, and so skip the label hashing that prom-client's classes do. */
export class Series {
  readonly labels: Record<string, string>;
  /** A counter's or gauge's value, or a histogram's sum. */
  value = 0;
  /** A histogram's observations in each bucket alone; the last is above every bound. */
  readonly counts: Float64Array | undefined;

  constructor(labels: Record<string, string>, isHistogram: boolean) {
    this.labels = labels;
    this.counts = isHistogram ? new Float64Array(DURATION_BUCKETS.length + 1) : undefined;
  }

  observe(seconds: number): void {
    const counts = this.counts as Float64Array;
    let bucket = 0;
    while (bucket < DURATION_BUCKETS.length && seconds > (DURATION_BUCKETS[bucket] as number)) bucket++;
    counts[bucket] = (counts[bucket] as number) + 1;
    this.value += seconds;
  }
}

/** One metric of the catalogue, in the form that a prom-client registry reads. */
export class Family {
  /** Not the definition's own: an OpenMetrics registry renames counters. */
  name: string;
  readonly type: string;
  readonly help: string;
  readonly aggregator = 'sum';
  /** Each sets gauges just before they are read. */
  readonly collectors = new Set<() => void>();
  readonly #labelNames: string[];
  readonly #series = new Map<string, Series>();

  constructor({ name, type, help, labels }: MetricDefinition) {
    this.name = name;
    this.type = type;
    this.help = help;
    this.#labelNames = Object.keys(labels);
  }

  /** `values` follow the order of the definition's labels. An empty one leaves its label out. */
  series(...values: string[]): Series {
    const key = values.join('\n');
    const existing = this.#series.get(key);
    if (existing !== undefined) return existing;
    if (this.#series.size >= MAX_SERIES && values.some((value) => value !== 'other')) {
      return this.series(...values.map(() => 'other'));
    }
    const labels = this.#labelNames.map((name, index) => [name, values[index]]).filter(([, value]) => value !== '');
    const series = new Series(Object.fromEntries(labels), this.type === 'histogram');
    this.#series.set(key, series);
    return series;
  }

  async get(): Promise<{ name: string; type: string; help: string; aggregator: string; values: Sample[] }> {
    for (const collect of this.collectors) collect();
    const values = [...this.#series.values()].flatMap((series) => this.#samples(series));
    return { name: this.name, type: this.type, help: this.help, aggregator: this.aggregator, values };
  }

  reset(): void {
    for (const series of this.#series.values()) {
      series.value = 0;
      series.counts?.fill(0);
    }
  }

  #samples({ labels, value, counts }: Series): Sample[] {
    if (counts === undefined) return [{ labels, value }];
    let count = 0;
    const buckets = [...counts].map((inBucket, index): Sample => {
      count += inBucket;
      return {
        metricName: `${this.name}_bucket`,
        labels: { le: DURATION_BUCKETS[index] ?? '+Inf', ...labels },
        value: count,
      };
    });
    return [
      ...buckets,
      { metricName: `${this.name}_sum`, labels, value },
      { metricName: `${this.name}_count`, labels, value: count },
    ];
  }
}
