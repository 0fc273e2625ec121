import { type Dependency, type Fleet, type Guard, total } from './fleet.ts';

/** Anything in which work waits. Each instance has its own, and the fullest is shown. */
export interface Queue {
  readonly key: string;
  readonly name: string;
  readonly kind: 'application' | 'bulkhead' | 'pace' | 'leaky bucket' | 'admission';
  /** Null when no instance could read it. */
  readonly depth: number | null;
  readonly capacity: number | null;
  readonly dependency?: Dependency;
}

export const NEARLY_FULL = 0.8;

export function fullness({ depth, capacity }: Pick<Queue, 'depth' | 'capacity'>): number {
  return depth && capacity !== null ? depth / capacity : 0;
}

function deepest<Report>(
  guard: Guard<Report>,
  kind: Queue['kind'],
  measure: (report: Report) => [depth: number | null, capacity?: number | null],
): Queue {
  const [fullest] = guard.reports
    .map(measure)
    .map(([depth, capacity = null]) => ({ depth, capacity }))
    .sort((a, b) => fullness(b) - fullness(a) || (b.depth ?? -1) - (a.depth ?? -1));
  return { key: `${kind} ${guard.path}`, name: guard.name, kind, depth: null, capacity: null, ...fullest };
}

function queuesBefore(dependency: Dependency): Queue[] {
  const bulkhead = deepest(dependency, 'bulkhead', ({ queued, settings }) => [
    queued,
    settings.bulkhead ? settings.bulkhead.queue : null,
  ]);
  const isPaced = dependency.first.settings.pace !== false || total(dependency, ({ paced }) => paced) > 0;
  return [
    ...(dependency.first.settings.bulkhead ? [bulkhead] : []),
    ...(isPaced ? [deepest(dependency, 'pace', ({ paced }) => [paced])] : []),
  ].map((queue) => ({ ...queue, dependency }));
}

export function queuesOf({ queues, dependencies, limits, sheds }: Fleet): Queue[] {
  return [
    ...queues.map((queue) => deepest(queue, 'application', ({ depth, capacity }) => [depth, capacity])),
    ...sheds.map((shed) => deepest(shed, 'admission', ({ queued }) => [queued])),
    ...limits
      .filter(({ first }) => first.settings.algorithm === 'leaky-bucket')
      .map((limit) => deepest(limit, 'leaky bucket', ({ waiting }) => [waiting])),
    ...dependencies.flatMap(queuesBefore),
  ];
}
