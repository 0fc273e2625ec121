import type { Histogram, SpanContext } from '@opentelemetry/api';
import { DURATION_BUCKETS } from '../catalogue.ts';

export type Labels = Record<string, string>;

/** One line of a scrape, as prom-client's registry reads it. */
export interface Sample {
  readonly metricName?: string;
  readonly labels: Record<string, string | number>;
  readonly value: number;
  readonly exemplar?: Exemplar | undefined;
}

interface Exemplar {
  readonly labelSet: { readonly trace_id: string; readonly span_id: string };
  readonly value: number;
  readonly timestamp: number;
}

/** One label set's number. Hot paths keep theirs, and so skip the label hashing that prom-client's classes do. */
export class Series {
  readonly labels: Labels;
  value = 0;

  constructor(labels: Labels) {
    this.labels = labels;
  }

  reset(): void {
    this.value = 0;
  }

  samples(_name: string): Sample[] {
    return [{ labels: this.labels, value: this.value }];
  }
}

/** A histogram's series. `value` is the sum. */
export class Durations extends Series {
  /** Observations in each bucket alone; the last is above every bound. */
  readonly #counts = new Float64Array(DURATION_BUCKETS.length + 1);
  readonly #exemplars: Exemplar[] = [];
  readonly #family: { readonly mirror: Histogram | undefined };

  constructor(labels: Labels, family: { readonly mirror: Histogram | undefined }) {
    super(labels);
    this.#family = family;
  }

  /** `span` becomes its bucket's exemplar. */
  observe(durationMs: number, span?: SpanContext, isMirrored = true): void {
    const seconds = durationMs / 1000;
    let bucket = 0;
    while (bucket < DURATION_BUCKETS.length && seconds > (DURATION_BUCKETS[bucket] as number)) bucket++;
    this.#counts[bucket] = (this.#counts[bucket] as number) + 1;
    this.value += seconds;
    if (isMirrored) this.#family.mirror?.record(seconds, this.labels);
    if (span === undefined) return;
    const labelSet = { trace_id: span.traceId, span_id: span.spanId };
    this.#exemplars[bucket] = { labelSet, value: seconds, timestamp: Date.now() / 1000 };
  }

  override reset(): void {
    super.reset();
    this.#counts.fill(0);
    this.#exemplars.length = 0;
  }

  override samples(name: string): Sample[] {
    const { labels } = this;
    let count = 0;
    const buckets = [...this.#counts].map((inBucket, index): Sample => {
      count += inBucket;
      return {
        metricName: `${name}_bucket`,
        labels: { le: DURATION_BUCKETS[index] ?? '+Inf', ...labels },
        value: count,
        exemplar: this.#exemplars[index],
      };
    });
    return [
      ...buckets,
      { metricName: `${name}_sum`, labels, value: this.value },
      { metricName: `${name}_count`, labels, value: count },
    ];
  }
}
