import type { GuardName } from '@muruna/control/settings';
import type { Labels, Prometheus, Range, Series, Values } from '../prometheus/client.ts';
import { serviceMatchers } from '../prometheus/services.ts';

type Measure =
  | 'attempts'
  | 'attemptsOfBusiestInstance'
  | 'successesWithin'
  | 'successSeconds'
  | 'timeouts'
  | 'rejections'
  | 'retries'
  | 'retrySuccesses'
  | 'retriesDenied'
  | 'breakerChanges'
  | 'bulkheadShare'
  | 'limitDecisions'
  | 'limitUsage'
  | 'concurrencyDecisions'
  | 'overridden';

function queries(service: Labels, { stepMs }: Range): Record<Measure, string> {
  const of = (metric: string): string => `muruna_${metric}{${serviceMatchers(service)}}`;
  const increase = (metric: string): string => `increase(${of(metric)}[${stepMs}ms])`;
  const peak = (metric: string): string => `max_over_time(${of(metric)}[${stepMs}ms])`;
  const counted = (metric: string, label = ''): string =>
    `sum by (kind, dependency, limit, ${label}) (${increase(metric)})`;
  return {
    attempts: counted('attempts_total', 'outcome'),
    attemptsOfBusiestInstance: `max by (kind, dependency) (sum without (outcome) (${increase('attempts_total')}))`,
    successesWithin: counted('success_duration_seconds_bucket', 'le'),
    successSeconds: counted('success_duration_seconds_sum'),
    timeouts: counted('timeouts_total', 'scope'),
    rejections: counted('rejections_total', 'reason'),
    retries: counted('retries_total'),
    retrySuccesses: counted('retry_successes_total', 'attempt'),
    retriesDenied: counted('retries_denied_total', 'reason'),
    breakerChanges: counted('breaker_transitions_total', 'to'),
    // A share, because both gauges are sums over the workers of a cluster.
    bulkheadShare: `max by (kind, dependency) (${peak('calls_in_flight')} / ${peak('bulkhead_concurrency_limit')})`,
    limitDecisions: counted('limit_decisions_total', 'decision'),
    limitUsage: counted('limit_usage_total', 'up_to'),
    concurrencyDecisions: counted('concurrency_limit_decisions_total', 'decision'),
    overridden: `max by (path) (${peak('setting_overridden')})`,
  };
}

/** What Prometheus saw of a service or of one guard, step by step. */
export class Observations {
  readonly #series: ReadonlyMap<string, readonly Series[]>;

  constructor(series: ReadonlyMap<string, readonly Series[]>) {
    this.#series = series;
  }

  /** One query at a time, since this Prometheus also runs the alerts. */
  static async read(prometheus: Prometheus, service: Labels, range: Range): Promise<Observations> {
    const series = new Map<string, Series[]>();
    for (const [measure, query] of Object.entries(queries(service, range))) {
      series.set(measure, await prometheus.history(query, range));
    }
    return new Observations(series);
  }

  of({ kind, name }: GuardName): Observations {
    const isOwn = ({ labels }: Series): boolean =>
      labels.dependency === undefined ? labels.limit === name : labels.kind === kind && labels.dependency === name;
    return new Observations(new Map([...this.#series].map(([measure, series]) => [measure, series.filter(isOwn)])));
  }

  series(measure: Measure): readonly Series[] {
    return this.#series.get(measure) ?? [];
  }

  /** The sum of the measure's series, or of those whose `label` is one of `wanted`. */
  total(measure: Measure, label?: string, ...wanted: string[]): Values {
    const chosen = this.series(measure).filter(({ labels }) => !label || wanted.includes(labels[label] ?? ''));
    return sumOf(chosen);
  }
}

export function sumOf(series: readonly Series[]): Values {
  return series[0]?.values.map((_, step) => series.reduce((sum, { values }) => sum + (values[step] ?? 0), 0)) ?? [];
}
