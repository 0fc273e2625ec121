import type { RouteReport } from '@muruna/core';
import { LATELY_MS } from './course.ts';
import type { Fleet } from './fleet.ts';
import { counted, sentences, showNumber, showShare } from './format.ts';
import type { PlacedHarm } from './harms.ts';
import { listed, subject } from './instances.ts';
import { groups, sum } from './lists.ts';
import { type Control, onSome, type Problem } from './problem.ts';
import { isProtectedRoute, routeOffPath } from './switches.ts';
import { isAnswering, type Vitals } from './vitals.ts';

const NOTABLY_BLOCKED = 0.25;
const NEARLY_FULL_HEAP = 0.85;

/** A pool's holders that are not routes. */
const HOLDERS: Readonly<Record<string, string>> = {
  direct: 'code that calls the pg pool directly',
  background: 'work outside any request',
};

export function isBlocked({ instance: { blockedMs = 0 } }: Vitals): boolean {
  return blockedMs >= LATELY_MS * NOTABLY_BLOCKED;
}

/** Switching a route off fails its own requests, so it is offered only if it has under half of the traffic. */
function switchOff(name: string, { status }: Fleet): Control[] {
  const all = status.instances.flatMap(({ routes = [] }) => routes);
  const own = all.filter(({ route, operation }) => route === name && operation === undefined);
  const isFewer = own.length > 0 && sum(own, ({ lately }) => lately) < sum(all, ({ lately }) => lately) / 2;
  const isOff = status.overrides.some(({ path }) => path === routeOffPath(name));
  return isFewer && !isOff && !isProtectedRoute(name) ? [{ kind: 'routeOff', route: name }] : [];
}

/** The name that has more than half of the whole. */
function mostOf(
  parts: readonly { name: string; amount: number }[],
  whole: number,
): { name: string; amount: number } | undefined {
  return groups(parts, ({ name }) => name)
    .map((same) => ({ name: same[0].name, amount: sum(same, ({ amount }) => amount) }))
    .find(({ amount }) => amount > whole / 2);
}

function blockedLoop(fleet: Fleet, all: readonly Vitals[]): Problem[] {
  const some = all.filter(isBlocked);
  if (some.length === 0) return [];
  const blockedMs = sum(some, ({ instance }) => instance.blockedMs ?? 0);
  const partOf = ({ route, blockedMs = 0 }: RouteReport): { name: string; amount: number } => ({
    name: route,
    amount: blockedMs,
  });
  const blocker = mostOf(some.flatMap(({ instance }) => instance.routes ?? []).map(partOf), blockedMs);
  const where =
    some.length === 1 && all.length > 1 ? ` of instance ${some[0]?.instance.id}` : onSome(some.length, all.length);
  return [
    {
      key: 'event loop',
      level: 'warning',
      title: blocker ? `${blocker.name} is blocking the event loop${where}` : `The event loop${where} is blocked`,
      detail: sentences(
        `It was blocked for ${showShare(blockedMs, some.length * LATELY_MS)} of the last ten seconds, and every request waits meanwhile.`,
        !blocker && 'No single route explains it. Look at timers, garbage collection and the CPU.',
      ),
      controls: blocker ? switchOff(blocker.name, fleet) : [],
      isOverload: true,
      explains: ({ kind, vitals }) => some.includes(vitals) && (kind === 'slow' || kind === 'abandoned'),
    },
  ];
}

function fullHeap(all: readonly Vitals[]): Problem[] {
  const fullness = ({ instance: { memory } }: Vitals): number =>
    memory ? memory.heapBytes / memory.heapLimitBytes : 0;
  const some = all.filter((vitals) => fullness(vitals) >= NEARLY_FULL_HEAP);
  if (some.length === 0) return [];
  const title = `${subject(some, 'has', 'have')} a heap that is ${showShare(Math.max(...some.map(fullness)), 1)} full`;
  const detail = sentences(listed(some), 'The process dies when it is full. Restart it, and look for a leak.');
  return [{ key: 'heap', level: 'warning', title, detail, controls: [] }];
}

/** A pool is often full for a moment, so it is a problem only while its calls are slow or refused. */
function fullPools(fleet: Fleet): Problem[] {
  const full = fleet.status.instances.flatMap(({ pools = [] }) => pools).filter(({ inUse, size }) => inUse >= size);
  return groups(full, ({ name }) => name).flatMap((same): Problem[] => {
    const paths = same.flatMap(({ policies }) => policies.map((name) => `policies.${name}`));
    // Muruna cannot see which requests use the pool directly, so waits with no other cause are taken to be theirs.
    const isUsedDirectly = same.some(({ holders }) => holders.some(({ name }) => name === 'direct'));
    const explains = ({ cause, kind }: PlacedHarm): boolean =>
      paths.includes(cause) || (isUsedDirectly && cause === '' && ['stuck', 'slow', 'abandoned'].includes(kind));
    const harms = fleet.harms.filter((harm) => explains(harm) && !harm.course?.hasEnded);
    const waiting = sum(same, (pool) => pool.waiting);
    if (waiting === 0 || sum(harms, ({ lately }) => lately) < 3) return [];
    const inUse = sum(same, (pool) => pool.inUse);
    const holder = mostOf(
      same.flatMap(({ holders }) => holders.map(({ name, connections }) => ({ name, amount: connections }))),
      inUse,
    );
    const held = holder
      ? `: ${HOLDERS[holder.name] ?? holder.name} holds ${showNumber(holder.amount)} of ${counted(inUse, 'connection')}`
      : '';
    const starvesOthers = holder && harms.some(({ route }) => route.route !== holder.name);
    return [
      {
        key: `pool ${same[0]?.name}`,
        level: 'warning',
        title: `The pool of ${same[0]?.name} is full${held}`,
        detail: `${counted(waiting, 'call is', 'calls are')} waiting for a connection. Look for a slow query, or a lock.`,
        controls: starvesOthers ? switchOff(holder.name, fleet) : [],
        isOverload: true,
        explains,
        replaces: paths.flatMap((path) => [`health ${path}`, `bulkhead ${path}`]),
      },
    ];
  });
}

/** What all of an instance's requests share. */
export function resourceProblems(fleet: Fleet): Problem[] {
  const all = fleet.vitals.filter(isAnswering);
  return [...fullPools(fleet), ...blockedLoop(fleet, all), ...fullHeap(all)];
}
