import { CATALOGUE, type MetricKey } from '@muruna/telemetry';

type Catalogue = typeof CATALOGUE;
type KeyOfType<Type> = { [Key in MetricKey]: Catalogue[Key]['type'] extends Type ? Key : never }[MetricKey];
type Labels<Key extends MetricKey> = Catalogue[Key]['labels'];
type Value<Values> = Values extends readonly (infer Fixed)[] ? Fixed : string;

/** A list matches any of its values. */
export type Where<Key extends MetricKey> = {
  readonly [Label in keyof Labels<Key>]?: Value<Labels<Key>[Label]> | readonly Value<Labels<Key>[Label]>[];
};

export type LabelOf<Key extends MetricKey> = (keyof Labels<Key> & string) | 'job' | 'instance';

export type Change = 'rate' | 'increase';

export interface Selection<Key extends MetricKey> {
  readonly where?: Where<Key>;
  readonly by?: readonly LabelOf<Key>[];
  /** In place of the scope's window. */
  readonly over?: string;
}

/** These tell one service from another, and every aggregation keeps them. PromQL ignores any that a series lacks. */
export const SERVICE_LABELS = ['cluster', 'namespace', 'job'] as const;

export const PER_SERVICE = SERVICE_LABELS.join(', ');

export interface Scope {
  /** Added to every selector. */
  readonly matchers: readonly string[];
  readonly window: string;
  /** Where `window` holds too few samples for a rate, the last two within this time give it. */
  readonly fallbackWindow?: string;
}

/** Writes PromQL. Metrics, labels and their values are typed by the catalogue, so a rename there fails to compile. */
export class Queries {
  readonly #scope: Scope;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  series<Key extends MetricKey>(key: Key, where: Where<Key> = {}, suffix: string = '', ...more: string[]): string {
    const own = Object.entries(where).map(([label, value]) =>
      Array.isArray(value) ? `${label}=~"${value.join('|')}"` : `${label}="${value}"`,
    );
    const matchers = [...this.#scope.matchers, ...own, ...more].join(', ');
    return `${CATALOGUE[key].name}${suffix}${matchers === '' ? '' : `{${matchers}}`}`;
  }

  aggregate(operator: 'sum' | 'min' | 'max' | 'count', by: readonly string[], expression: string): string {
    return `${operator} by (${[...SERVICE_LABELS, ...by].join(', ')}) (${expression})`;
  }

  /** How often each instance restarted. */
  restarts(over: string): string {
    const changes = `changes(${this.series('startTime')}[${over}])`;
    return this.aggregate('max', ['instance'], this.#ours('startTime', changes, over));
  }

  /** Counts the processes that have reported. Each has this gauge, whether it is scraped or sends by OTLP. */
  seen(by: readonly 'instance'[], over: string): string {
    return this.aggregate('count', by, `last_over_time(${this.series('draining')}[${over}])`);
  }

  gauge<Key extends KeyOfType<'gauge'>>(
    operator: 'sum' | 'min' | 'max' | 'count',
    key: Key,
    { where, by = [] }: Selection<Key> = {},
  ): string {
    return this.aggregate(operator, by, this.#ours(key, this.series(key, where)));
  }

  /** Events a second. For a histogram, its observations. */
  rate<Key extends KeyOfType<'counter' | 'histogram'>>(key: Key, selection: Selection<Key> = {}): string {
    return this.#summed('rate', key, selection, CATALOGUE[key].type === 'histogram' ? '_count' : '');
  }

  increase<Key extends KeyOfType<'counter' | 'histogram'>>(key: Key, selection: Selection<Key> = {}): string {
    return this.#summed('increase', key, selection, CATALOGUE[key].type === 'histogram' ? '_count' : '');
  }

  /** The observations that were within the bound that the pattern matches. */
  within<Key extends KeyOfType<'histogram'>>(
    change: Change,
    key: Key,
    bound: string,
    selection: Selection<Key> = {},
  ): string {
    return this.#summed(change, key, selection, '_bucket', `le=~"${bound}"`);
  }

  quantile<Key extends KeyOfType<'histogram'>>(share: number, key: Key, selection: Selection<Key> = {}): string {
    const buckets = this.#summed('rate', key, { ...selection, by: [...(selection.by ?? []), 'le'] }, '_bucket');
    return `histogram_quantile(${share}, ${buckets})`;
  }

  #summed<Key extends MetricKey>(
    change: Change,
    key: Key,
    { where, by = [], over = this.#scope.window }: Omit<Selection<Key>, 'by'> & { by?: readonly string[] },
    suffix: string,
    ...more: string[]
  ): string {
    const { window, fallbackWindow } = this.#scope;
    const series = this.series(key, where, suffix, ...more);
    let changes = `${change}(${series}[${over}])`;
    if (change === 'rate' && over === window && fallbackWindow !== undefined) {
      // `and` leaves out a series that has ended, whose last rate would otherwise linger.
      changes = `(${changes} or irate(${series}[${fallbackWindow}]) and ${series})`;
    }
    return this.aggregate('sum', by, this.#ours(key, changes));
  }

  /** Other programs export the metrics with standard names too. This keeps the instances that run Muruna. */
  #ours(key: MetricKey, expression: string, over: string = '5m'): string {
    if (CATALOGUE[key].name.startsWith('muruna_')) return expression;
    return `${expression} and on (${PER_SERVICE}, instance) ${this.seen(['instance'], over)}`;
  }
}

/** The Prometheus Operator gives every target a label `endpoint`, and Prometheus then renames ours. */
export function withOwnEndpoint(series: string): string {
  return `label_replace(${series}, "endpoint", "$1", "exported_endpoint", "(.+)")`;
}

/** Adds a label that holds the values of others. */
export function joinLabels(expression: string, label: string, separator: string, from: readonly string[]): string {
  return `label_join(${expression}, "${label}", "${separator}", ${from.map((each) => `"${each}"`).join(', ')})`;
}

/** Has no value, where a plain division would give NaN, while the whole is zero. */
export function share(part: string, whole: string): string {
  return `${part} / (${whole} > 0)`;
}
