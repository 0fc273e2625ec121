import { everyInstance } from '@muruna/control/verdict';
import type { ServiceStatus, TrafficPoint } from '@muruna/core';

const STEP_MS = 2000;
const LONGEST_MS = 296_000;
const SHORTEST_MS = 60_000;

/** A point is drawn once every instance has had time to report it, or the line would end in a false dip. */
const SAMPLING_LAG_MS = 400;
const REPORTING_LAG_MS = 1800;

export type Values = (number | null)[];

/** The whole service's traffic at even steps. Null is a gap: before it started, or a latency without requests. */
export interface Series {
  /** Seconds since 1970. */
  readonly times: number[];
  /** These four are per second. */
  readonly requests: Values;
  readonly errors: Values;
  readonly abandoned: Values;
  readonly refused: Values;
  /** Percentiles cannot be added up, so these are the slowest instance's. */
  readonly p50: Values;
  readonly p99: Values;
}

export function seriesOf(status: ServiceStatus): Series {
  const { now } = status;
  const instances = everyInstance(status);
  const startedAt = Math.min(...instances.map((instance) => instance.startedAt));
  const lagMs = instances.length > 1 ? REPORTING_LAG_MS : SAMPLING_LAG_MS;
  const end = Math.floor((now - lagMs) / STEP_MS) * STEP_MS;
  const steps = Math.ceil(Math.min(LONGEST_MS, Math.max(SHORTEST_MS, end - startedAt)) / STEP_MS);
  const times = Array.from({ length: steps + 1 }, (_, index) => end - (steps - index) * STEP_MS);

  const pointsAt = new Map(times.map((at): [number, TrafficPoint[]] => [at, []]));
  for (const { traffic } of instances) for (const point of traffic) pointsAt.get(point[0])?.push(point);

  const rate = (column: 1 | 2 | 3 | 6): Values =>
    [...pointsAt].map(([at, points]) =>
      at <= startedAt ? null : points.reduce((sum, point) => sum + point[column], 0) / (STEP_MS / 1000),
    );
  const slowest = (column: 4 | 5): Values =>
    [...pointsAt.values()].map((points) => {
      const latencies = points.flatMap((point) => point[column] ?? []);
      return latencies.length === 0 ? null : Math.max(...latencies);
    });
  return {
    times: times.map((at) => at / 1000),
    requests: rate(1),
    errors: rate(2),
    abandoned: rate(6),
    refused: rate(3),
    p50: slowest(4),
    p99: slowest(5),
  };
}
