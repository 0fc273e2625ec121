// Two overrides belong to no guard: a route that is switched off, and an instance that is drained.
import type { AuditEntry, InstanceReport } from '@muruna/core';
import { showShare } from './format.ts';

const PROTECTED =
  /\/(?:healthz?|health-?check|readyz?|readiness|livez|liveness|health\/\w+|metrics|console(?:\/.*)?|control\/(?:status|audit|top|changes|counts))$/;

export const DRAIN_WARNING = 'Some platforms, such as ECS, replace an instance that is not ready.';

export function routeOffPath(route: string): string {
  return `routes.${route}.off`;
}

export function drainPath({ id, serving }: { id: string; serving?: { name: string } }): string {
  return `instances.${serving?.name ?? id}.drained`;
}

/** The route that an override of this path switches off, if it is of that kind. */
export function routeIn(path: string): string | undefined {
  return /^routes\.(.+)\.off$/s.exec(path)?.[1];
}

/** An override's value, for people. A route's is the share of its requests that is switched off, or false. */
export function readable(path: string, value: unknown): unknown {
  return routeIn(path) === undefined || value === null || value === undefined
    ? value
    : `${showShare(Number(value), 1)} of requests`;
}

export function isSwitch(path: string): boolean {
  return routeIn(path) !== undefined || /^instances\..+\.drained$/s.test(path);
}

/** A health check, or a route of `ops()`. */
export function isProtectedRoute(route: string): boolean {
  return PROTECTED.test(route);
}

/** Those of the live `instances` that would take this one's requests if it were drained. */
export function othersServing<Instance extends InstanceReport>(
  instance: InstanceReport,
  instances: readonly Instance[],
  overrides: readonly AuditEntry[],
): Instance[] {
  const drained = new Set([drainPath(instance), ...overrides.map(({ path }) => path)]);
  const takesRequests = ({ serving, traffic }: InstanceReport): boolean => serving?.takesRequests ?? traffic.length > 0;
  return instances.filter(
    (other) =>
      !other.isDraining && !drained.has(drainPath(other)) && (takesRequests(other) || !takesRequests(instance)),
  );
}
