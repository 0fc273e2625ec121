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

export interface Selection<Key extends MetricKey> {
  readonly where?: Where<Key>;
  readonly by?: readonly LabelOf<Key>[];
  /** In place of the scope's window. */
  readonly over?: string;
}

/** These tell one service from another, and every aggregation keeps them. PromQL ignores any that a series lacks. */
export const SERVICE_LABELS = ['cluster', 'namespace', 'job'] as const;

export interface Scope {
  /** Added to every selector. */
  readonly matchers: readonly string[];
  readonly window: string;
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

  /** The largest series of each service. */
  top(count: number, expression: string): string {
    return `topk by (${SERVICE_LABELS.join(', ')}) (${count}, ${expression})`;
  }

  /** How often each instance restarted. Other programs export a start time too. */
  restarts(over: string): string {
    const changes = this.aggregate('max', ['instance'], `changes(${this.series('startTime')}[${over}])`);
    return `(${changes} and ${this.seen(['instance'], over)})`;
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
    return this.aggregate(operator, by, this.series(key, where));
  }

  /** Events a second. For a histogram, its observations. */
  rate<Key extends KeyOfType<'counter' | 'histogram'>>(key: Key, selection: Selection<Key> = {}): string {
    return this.#summed('rate', key, selection, CATALOGUE[key].type === 'histogram' ? '_count' : '');
  }

  increase<Key extends KeyOfType<'counter' | 'histogram'>>(key: Key, selection: Selection<Key> = {}): string {
    return this.#summed('increase', key, selection, CATALOGUE[key].type === 'histogram' ? '_count' : '');
  }

  /** How many observations were within the bound that the pattern matches. */
  increaseWithin<Key extends KeyOfType<'histogram'>>(key: Key, bound: string, selection: Selection<Key> = {}): string {
    return this.#summed('increase', key, selection, '_bucket', `le=~"${bound}"`);
  }

  quantile<Key extends KeyOfType<'histogram'>>(share: number, key: Key, selection: Selection<Key> = {}): string {
    const buckets = this.#summed('rate', key, { ...selection, by: [...(selection.by ?? []), 'le'] }, '_bucket');
    return `histogram_quantile(${share}, ${buckets})`;
  }

  #summed<Key extends MetricKey>(
    change: 'rate' | 'increase',
    key: Key,
    { where, by = [], over = this.#scope.window }: Omit<Selection<Key>, 'by'> & { by?: readonly string[] },
    suffix: string,
    ...more: string[]
  ): string {
    return this.aggregate('sum', by, `${change}(${this.series(key, where, suffix, ...more)}[${over}])`);
  }
}

/** The Prometheus Operator gives every target a label `endpoint`, and Prometheus then renames ours. */
export function withOwnEndpoint(series: string): string {
  return `label_replace(${series}, "endpoint", "$1", "exported_endpoint", "(.+)")`;
}

/** Has no value, where a plain division would give NaN, while the whole is zero. */
export function share(part: string, whole: string): string {
  return `${part} / (${whole} > 0)`;
}
