import type { InstanceReport, ServiceStatus } from '@muruna/core';
import type { Fleet } from './fleet.ts';
import { counted } from './format.ts';
import { groups, sum } from './lists.ts';
import type { Problem } from './problem.ts';

/** A host that is called without a client, over all instances. Counts cover the last minute. */
export interface UnguardedRow {
  readonly host: string;
  readonly calls: number;
  readonly failed: number;
  readonly meanMs: number | null;
  readonly inFlight: number;
  readonly stuck: number;
}

/** Says how many calls went to a client's host without passing through the client, if any did. */
export function describeBypass(path: string, instances: readonly InstanceReport[]): string | undefined {
  const hosts = instances.flatMap(({ unguarded = [] }) => unguarded).filter(({ bypasses }) => bypasses === path);
  if (hosts[0] === undefined) return undefined;
  const calls = sum(hosts, ({ lastMinute, inFlight }) => lastMinute.calls + inFlight);
  return `In the last minute ${counted(calls, 'call')} to ${hosts[0].host} bypassed ${path}, so its breaker and settings did not apply. Send such calls through guardAxios, guardAgent or resilience.fetch.`;
}

/** A bypass may be deliberate, so it is a problem only while someone relies on an override of that client. */
export function bypasses({ dependencies, status }: Fleet): Problem[] {
  return dependencies.flatMap(({ name, path }): Problem[] => {
    const detail = describeBypass(path, status.instances);
    if (detail === undefined) return [];
    const level = status.overrides.some((override) => override.path.startsWith(`${path}.`)) ? 'warning' : 'notice';
    return [{ key: `bypass ${path}`, level, title: `Calls are bypassing the client ${name}`, detail, controls: [] }];
  });
}

/** In order of name, so that rows keep their place. */
export function unguardedOf({ instances }: ServiceStatus): UnguardedRow[] {
  const all = instances.flatMap(({ unguarded = [] }) => unguarded).sort((a, b) => a.host.localeCompare(b.host));
  return groups(all, ({ host }) => host).map((same) => {
    const calls = sum(same, ({ lastMinute }) => lastMinute.calls);
    return {
      host: same[0].host,
      calls,
      failed: sum(same, ({ lastMinute }) => lastMinute.failed + lastMinute.abandoned),
      meanMs: calls === 0 ? null : sum(same, ({ lastMinute }) => lastMinute.totalMs) / calls,
      inFlight: sum(same, ({ inFlight }) => inFlight),
      stuck: sum(same, ({ stuck }) => stuck),
    };
  });
}
