import type {
  ConcurrencyLimitReport,
  DependencyReport,
  FeatureReport,
  InstanceReport,
  LimitReport,
  QueueReport,
  ServiceStatus,
  ShedReport,
} from '@muruna/core';
import { harmsOf, type PlacedHarm } from './harms.ts';
import { sum } from './lists.ts';
import { type Vitals, vitalsOfAll } from './vitals.ts';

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
export type AnyLimit = Guard<LimitReport | ConcurrencyLimitReport>;
export type Shed = Guard<ShedReport>;
export type Feature = Guard<FeatureReport>;

/** What the reports of every kind of guard have in common. */
export interface GuardReport {
  readonly kind?: DependencyReport['kind'];
  readonly name: string;
  readonly settings?: object;
  readonly lastMinute?: object;
}

/** The status by guard instead of by instance. Each list is in order of name, whichever instance answered. */
export interface Fleet {
  readonly status: ServiceStatus;
  /** Of every instance, present or absent, worst first. */
  readonly vitals: readonly Vitals[];
  /** The requests that went badly in the last minute. */
  readonly harms: readonly PlacedHarm[];
  /** Every list, including those of kinds that have no field below. */
  readonly lists: Readonly<Record<string, readonly Guard<GuardReport>[]>>;
  readonly dependencies: readonly Dependency[];
  readonly limits: readonly Limit[];
  readonly concurrencyLimits: readonly AnyLimit[];
  readonly sheds: readonly Shed[];
  readonly queues: readonly Guard<QueueReport>[];
  readonly features: readonly Feature[];
}

const LISTS_WITH_OWN_PANEL = ['dependencies', 'limits', 'concurrencyLimits', 'sheds', 'queues', 'features'];
const DEPENDENCY_SECTIONS = { client: 'clients', policy: 'policies' };

/** The kinds of guard that this page knows only from the status. */
export function otherKinds({ kinds }: ServiceStatus): ServiceStatus['kinds'] {
  return kinds.filter(({ list }) => !LISTS_WITH_OWN_PANEL.includes(list));
}

function gather({ instances }: ServiceStatus, list: string): Guard<GuardReport>[] {
  const guards = new Map<string, Guard<GuardReport> & { reports: GuardReport[]; instances: InstanceReport[] }>();
  for (const instance of instances) {
    for (const report of (Reflect.get(instance, list) ?? []) as GuardReport[]) {
      const section = report.kind === undefined ? list : DEPENDENCY_SECTIONS[report.kind];
      const path = `${section}.${report.name}`;
      const guard = guards.get(path) ?? { path, name: report.name, first: report, reports: [], instances: [] };
      guard.reports.push(report);
      guard.instances.push(instance);
      guards.set(path, guard);
    }
  }
  return [...guards.values()].sort((a, b) => a.name.localeCompare(b.name) || a.path.localeCompare(b.path));
}

export function fleetOf(status: ServiceStatus): Fleet {
  const names = [...LISTS_WITH_OWN_PANEL, ...otherKinds(status).map(({ list }) => list)];
  const lists = Object.fromEntries(names.map((list) => [list, gather(status, list)]));
  const vitals = vitalsOfAll(status);
  return { ...lists, lists, status, vitals, harms: harmsOf(vitals) } as unknown as Fleet;
}

export function total<Report>({ reports }: Guard<Report>, amountOf: (report: Report) => number): number {
  return sum(reports, amountOf);
}

/** The last minute's counts, added up over the instances. A report may lack some. */
export function lastMinute<Counts extends object>(guard: Guard<{ readonly lastMinute: Counts }>): Counts {
  const names = [...new Set(guard.reports.flatMap((report) => Object.keys(report.lastMinute)))] as (keyof Counts)[];
  const sums = names.map((name) => [name, total(guard, (report) => (report.lastMinute[name] ?? 0) as number)]);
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

type NarrowBreaker = DependencyReport['endpoints'][number];

/** Each endpoint whose own breaker is forced or not closed, and on how many instances. */
export function trippedEndpoints({ reports }: Dependency): (NarrowBreaker & { count: number })[] {
  const byName = new Map<string, NarrowBreaker & { count: number }>();
  for (const each of reports.flatMap(({ endpoints }) => endpoints).filter(({ scope }) => scope === 'endpoint')) {
    const earlier = byName.get(each.endpoint);
    byName.set(each.endpoint, { ...(earlier?.state === 'open' ? earlier : each), count: (earlier?.count ?? 0) + 1 });
  }
  return [...byName.values()];
}
