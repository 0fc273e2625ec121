import type { ServiceStatus } from '@muruna/core';
import { groups, sum } from './lists.ts';

/** A host that is called without a client, over all instances. Counts cover the last minute. */
export interface UnguardedRow {
  readonly host: string;
  readonly calls: number;
  readonly failed: number;
  readonly meanMs: number | null;
  readonly inFlight: number;
  readonly stuck: number;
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
