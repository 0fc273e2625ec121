import type { DependencyReport, ReplicaStatus } from '@muruna/core';
import { showMs } from './format.ts';
import { onSome } from './problem.ts';

export interface FleetReplica extends ReplicaStatus {
  /** The instances that have it, and those of them that have left it out. */
  readonly instances: number;
  readonly outOn: number;
}

const isOut = ({ state }: ReplicaStatus): boolean => state !== 'closed';
const worstFirst = (a: ReplicaStatus, b: ReplicaStatus): number =>
  Number(isOut(b)) - Number(isOut(a)) || (b.latencyMs ?? 0) - (a.latencyMs ?? 0);

/** Each replica's worst report, over all instances. Those that are out come first, then the slowest. */
export function replicasOf(reports: readonly DependencyReport[]): FleetReplica[] {
  const byOrigin = new Map<string, FleetReplica>();
  for (const each of reports.flatMap(({ replicas = [] }) => replicas).sort(worstFirst)) {
    const { instances, outOn, ...worst } = byOrigin.get(each.replica) ?? { ...each, instances: 0, outOn: 0 };
    byOrigin.set(each.replica, { ...worst, instances: instances + 1, outOn: outOn + Number(isOut(each)) });
  }
  return [...byOrigin.values()];
}

const MAX_SHOWN = 10;

/** A count, then a line for each of the worst replicas. Empty for a dependency with one URL. */
export function showReplicas(replicas: readonly FleetReplica[]): string[] {
  const lines = replicas
    .slice(0, MAX_SHOWN)
    .map(({ replica, isForced, reason, lastError, latencyMs, outOn, instances }) => {
      if (outOn === 0)
        return `${replica} is ${isForced ? 'forced ' : ''}in${latencyMs === null ? '' : `, at ${showMs(latencyMs)}`}`;
      const why = isForced ? '' : `: ${reason}${lastError ? ` (${lastError})` : ''}`;
      return `${replica} is ${isForced ? 'forced ' : ''}out${onSome(outOn, instances)}${why}`;
    });
  const inService = replicas.filter(({ outOn }) => outOn === 0).length;
  return replicas.length === 0 ? [] : [`${inService} of ${replicas.length} replicas in service`, ...lines];
}
