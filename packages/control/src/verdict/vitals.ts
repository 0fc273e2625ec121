import type { AbsentInstance, InstanceStatus, ServiceStatus, TrafficPoint } from '@muruna/core';
import { courseOf, MINUTE_MS, SAMPLE_MS, type Trouble } from './course.ts';
import { showCompact, showMs, showShare } from './format.ts';
import { sum } from './lists.ts';

const NOTABLE_ERROR_SHARE = 0.01;

/** An instance whose report is older than this was asked for a new one, and gave none. */
const ANSWERS_WITHIN_MS = 3000;

export type InstanceState = 'ready' | 'draining' | 'drained' | 'not answering' | AbsentInstance['state'];

/** One instance's requests, in the minute before its latest report. */
export interface Vitals {
  readonly instance: InstanceStatus;
  readonly state: InstanceState;
  readonly requests: number;
  readonly errors: Trouble;
  readonly abandoned: Trouble;
  readonly stuck: number;
  /** The middle one of its two-second percentiles. Null without requests. */
  readonly p50Ms: number | null;
  readonly p99Ms: number | null;
}

/** The lower one, of an even number. */
export function median(values: readonly number[]): number | null {
  return values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] ?? null;
}

export function errorShare({ errors: { all, bad } }: Vitals): number {
  return all === 0 ? 0 : bad / all;
}

function stateOf(instance: InstanceStatus | AbsentInstance): InstanceState {
  if ('state' in instance) return instance.state;
  if (instance.ageMs > ANSWERS_WITHIN_MS) return 'not answering';
  if (instance.isDraining) return 'draining';
  return instance.serving?.isDrained ? 'drained' : 'ready';
}

function vitalsOf(instance: InstanceStatus): Vitals {
  const { traffic, reportedAt, lateRoutes } = instance;
  const points = traffic.filter(([at]) => at > reportedAt - MINUTE_MS);
  const requests = sum(points, (point) => point[1]);
  const troubleIn = (badOf: (point: TrafficPoint) => number, noise?: number): Trouble => {
    const samples = points.map((point) => ({
      agoMs: reportedAt - point[0] + SAMPLE_MS,
      all: point[1],
      bad: badOf(point),
    }));
    return { all: requests, bad: sum(points, badOf), course: courseOf(samples, noise) };
  };
  return {
    instance,
    state: stateOf(instance),
    requests,
    errors: troubleIn((point) => point[2], NOTABLE_ERROR_SHARE),
    abandoned: troubleIn((point) => point[6]),
    stuck: sum(lateRoutes, ({ stuck }) => stuck),
    p50Ms: median(points.flatMap((point) => point[4] ?? [])),
    p99Ms: median(points.flatMap((point) => point[5] ?? [])),
  };
}

/** Includes absent instances, whose history still counts. */
export function everyInstance({ instances, absent }: ServiceStatus): InstanceStatus[] {
  return [...instances, ...absent];
}

export function isAnswering({ state }: Vitals): boolean {
  return state === 'ready' || state === 'draining' || state === 'drained';
}

/** Whether requests are coming at least twice as fast as in the quieter part of the last five minutes. */
export function isSurging(all: readonly Vitals[]): boolean {
  const counts = all.filter(isAnswering).map(({ instance }) => instance.traffic.map(([, requests]) => requests));
  const now = sum(counts, (each) => each.at(-1) ?? 0);
  return now > 2 * sum(counts, (each) => each.toSorted((a, b) => a - b)[each.length >> 3] ?? 0);
}

/** The higher, the more it needs a look. Errors count in steps, so that noise does not reorder a list. */
function concern(vitals: Vitals): number {
  if (vitals.state === 'stopped') return -1;
  if (vitals.state === 'silent' || vitals.state === 'not answering') return 100;
  return Math.floor(errorShare(vitals) * 20) + (vitals.stuck > 0 || vitals.state === 'restarted' ? 1 : 0);
}

/** Worst first. */
export function vitalsOfAll(status: ServiceStatus): Vitals[] {
  return everyInstance(status)
    .map(vitalsOf)
    .sort((a, b) => concern(b) - concern(a) || a.instance.id.localeCompare(b.instance.id));
}

/** Its figures in words, with a dash for each that is unknown. */
export function showVitals(
  vitals: Vitals,
): Record<'requests' | 'errors' | 'p50' | 'p99' | 'memory' | 'heap' | 'version', string> {
  const {
    instance: { memory, version },
    requests,
    errors,
    p50Ms,
    p99Ms,
  } = vitals;
  return {
    requests: showCompact(requests),
    errors: showShare(errors.bad, requests),
    p50: p50Ms === null ? '-' : showMs(p50Ms),
    p99: p99Ms === null ? '-' : showMs(p99Ms),
    memory: memory?.residentBytes ? `${Math.round(memory.residentBytes / 2 ** 20)} MiB` : '-',
    heap: memory ? showShare(memory.heapBytes, memory.heapLimitBytes) : '-',
    version: version ?? '-',
  };
}
