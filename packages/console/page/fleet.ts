import type { DependencyReport, InstanceReport, LimitReport, ServiceStatus, ShedReport } from '@muruna/core';

export type QueueReport = InstanceReport['queues'][number];
export type FeatureReport = InstanceReport['features'][number];

/** One named thing, as each instance that has it reports it. */
export interface Guard<Report> {
  /** Such as `clients.shipping`. Commands take it as a name, and it is never ambiguous. */
  readonly path: string;
  readonly name: string;
  /** The answering instance's, where it has one. */
  readonly first: Report;
  readonly reports: readonly Report[];
  /** In the order of `reports`. */
  readonly instances: readonly InstanceReport[];
}

export type Dependency = Guard<DependencyReport>;
export type Limit = Guard<LimitReport>;
export type Shed = Guard<ShedReport>;
export type Feature = Guard<FeatureReport>;

/** The status by guard instead of by instance. Each list is in order of name, whichever instance answered. */
export interface Fleet {
  readonly status: ServiceStatus;
  readonly dependencies: readonly Dependency[];
  readonly limits: readonly Limit[];
  readonly sheds: readonly Shed[];
  readonly queues: readonly Guard<QueueReport>[];
  readonly features: readonly Feature[];
}

function gather<Report extends { readonly name: string }>(
  { instances }: ServiceStatus,
  reportsOf: (instance: InstanceReport) => readonly Report[],
  sectionOf: (report: Report) => string,
): Guard<Report>[] {
  const guards = new Map<string, Guard<Report> & { reports: Report[]; instances: InstanceReport[] }>();
  for (const instance of instances) {
    for (const report of reportsOf(instance)) {
      const path = `${sectionOf(report)}.${report.name}`;
      const guard = guards.get(path) ?? { path, name: report.name, first: report, reports: [], instances: [] };
      guard.reports.push(report);
      guard.instances.push(instance);
      guards.set(path, guard);
    }
  }
  return [...guards.values()].sort((a, b) => a.name.localeCompare(b.name) || a.path.localeCompare(b.path));
}

export function fleetOf(status: ServiceStatus): Fleet {
  const named = <List extends 'limits' | 'sheds' | 'queues' | 'features'>(
    list: List,
  ): Guard<InstanceReport[List][number]>[] =>
    gather<InstanceReport[List][number]>(
      status,
      (instance) => instance[list],
      () => list,
    );
  return {
    status,
    dependencies: gather(
      status,
      ({ dependencies }) => dependencies,
      ({ kind }) => (kind === 'client' ? 'clients' : 'policies'),
    ),
    limits: named('limits'),
    sheds: named('sheds'),
    queues: named('queues'),
    features: named('features'),
  };
}

export function total<Report>({ reports }: Guard<Report>, amountOf: (report: Report) => number): number {
  return reports.reduce((sum, report) => sum + amountOf(report), 0);
}

/** The last minute's counts, added up over the instances. */
export function lastMinute<Counts extends object>(guard: Guard<{ readonly lastMinute: Counts }>): Counts {
  const names = Object.keys(guard.first.lastMinute) as (keyof Counts)[];
  const sums = names.map((name) => [name, total(guard, (report) => report.lastMinute[name] as number)]);
  return Object.fromEntries(sums) as Counts;
}

/** The report whose breaker most needs a look, and how many are like it. Open and half-open are alike. */
export function worstBreaker({ reports, first }: Dependency): { worst: DependencyReport; count: number } {
  const worst =
    reports.find(({ breaker }) => breaker.isForced) ??
    reports.find(({ breaker }) => breaker.state === 'open') ??
    reports.find(({ breaker }) => breaker.state === 'half-open') ??
    first;
  const isTripped = ({ breaker }: DependencyReport): boolean => breaker.state !== 'closed';
  const alike = reports.filter(
    (report) => isTripped(report) === isTripped(worst) && report.breaker.isForced === worst.breaker.isForced,
  );
  return { worst, count: alike.length };
}

function leaves(path: string, value: unknown): [string, unknown][] {
  if (typeof value !== 'object' || value === null) return [[path, value]];
  return [[path, value], ...Object.entries(value).flatMap(([key, inner]) => leaves(`${path}.${key}`, inner))];
}

/** Every setting and group of settings, by its path, with the value that the first instance has. */
export function settingsOf({ dependencies, limits, sheds, features }: Fleet): Map<string, unknown> {
  const guards = [...dependencies, ...limits, ...sheds, ...features];
  return new Map(guards.flatMap(({ path, first }) => leaves(path, first.settings).slice(1)));
}
