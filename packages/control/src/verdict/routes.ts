import type { ServiceStatus } from '@muruna/core';
import { showMs, showNumber, showShare } from './format.ts';
import { countOf } from './harms.ts';
import { groups, sum } from './lists.ts';

/** The last minute of one route or operation, over all instances. Latencies are the slowest instance's. */
export interface RouteRow {
  readonly route: string;
  readonly operation: string | undefined;
  readonly requests: number;
  readonly failed: number;
  readonly refused: number;
  /** Slow, still waiting, or given up by the caller. */
  readonly late: number;
  readonly p50Ms: number | null;
  readonly p99Ms: number | null;
  readonly errorType: string | null;
  readonly correlationId: string | null;
}

function highest(values: readonly (number | null)[]): number | null {
  return values.reduce((a, b) => (a === null || (b !== null && b > a) ? b : a), null);
}

/** Those in the most trouble first, then the busiest. Instances of 0.2.0 report no routes. */
export function routeRows({ instances }: ServiceStatus): RouteRow[] {
  const trouble = ({ failed, refused, late }: RouteRow): number => failed + refused + late;
  return groups(
    instances.flatMap(({ routes = [] }) => routes),
    ({ route }) => route,
  )
    .map((same) => {
      const harms = same.flatMap((each) => each.harms);
      const [errors] = groups(
        same.filter(({ error }) => error),
        ({ error }) => error?.type,
      ).sort((a, b) => sum(b, ({ error }) => error?.count ?? 0) - sum(a, ({ error }) => error?.count ?? 0));
      const example = errors?.[0] ?? same.find((each) => each.harms.length > 0) ?? same[0];
      return {
        route: example.route,
        operation: example.operation,
        requests: sum(same, ({ requests }) => requests),
        failed: countOf(harms, 'failed'),
        refused: countOf(harms, 'refused'),
        late: countOf(harms, 'slow', 'stuck', 'abandoned'),
        p50Ms: highest(same.map(({ p50Ms }) => p50Ms)),
        p99Ms: highest(same.map(({ p99Ms }) => p99Ms)),
        errorType: example.error?.type ?? null,
        correlationId: example.correlationId,
      };
    })
    .sort((a, b) => trouble(b) - trouble(a) || b.requests - a.requests || a.route.localeCompare(b.route));
}

export function showLatency(ms: number | null): string {
  return ms === null ? '-' : showMs(ms);
}

export function showFailed({ failed, requests }: RouteRow): string {
  return failed === 0 ? '0' : `${showNumber(failed)} (${showShare(failed, requests)})`;
}
