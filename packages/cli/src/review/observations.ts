import type { GuardName } from '@muruna/control/settings';
import type { Labels, Prometheus, Range, Series, Values } from '../prometheus/client.ts';
import { serviceMatchers } from '../prometheus/services.ts';

/** The counter behind each measure, and the label that it is kept apart by. */
const COUNTERS = {
  attempts: ['attempts_total', 'outcome'],
  successesWithin: ['success_duration_seconds_bucket', 'le'],
  successSeconds: ['success_duration_seconds_sum'],
  timeouts: ['timeouts_total', 'scope'],
  rejections: ['rejections_total', 'reason'],
  retries: ['retries_total'],
  retrySuccesses: ['retry_successes_total', 'attempt'],
  retriesDenied: ['retries_denied_total', 'reason'],
  breakerChanges: ['breaker_transitions_total', 'to'],
  limitDecisions: ['limit_decisions_total', 'decision'],
  limitUsage: ['limit_usage_total', 'up_to'],
  concurrencyDecisions: ['concurrency_limit_decisions_total', 'decision'],
  watchedCalls: ['watched_calls_total', 'host, result'],
} as const;

type Measure = keyof typeof COUNTERS | 'attemptsOfBusiestInstance' | 'bulkheadShare' | 'overridden';

function queries(service: Labels, { stepMs }: Range): Record<string, string> {
  const of = (metric: string): string => `muruna_${metric}{${serviceMatchers(service)}}`;
  const increase = (metric: string): string => `increase(${of(metric)}[${stepMs}ms])`;
  const peak = (metric: string): string => `max_over_time(${of(metric)}[${stepMs}ms])`;
  const counted = Object.entries(COUNTERS).map(([measure, [metric, label = '']]) => {
    return [measure, `sum by (kind, dependency, limit, ${label}) (${increase(metric)})`];
  });
  return {
    ...Object.fromEntries(counted),
    attemptsOfBusiestInstance: `max by (kind, dependency) (sum without (outcome) (${increase('attempts_total')}))`,
    // A share, because both gauges are sums over the workers of a cluster.
    bulkheadShare: `max by (kind, dependency) (${peak('calls_in_flight')} / ${peak('bulkhead_concurrency_limit')})`,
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
