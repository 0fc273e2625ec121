import type { ServiceStatus } from '@muruna/core';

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
  const all = instances.flatMap(({ unguarded = [] }) => unguarded);
  return [...new Set(all.map(({ host }) => host))].sort().map((host) => {
    const reports = all.filter((each) => each.host === host);
    const sum = (of: (report: (typeof all)[number]) => number): number => reports.reduce((n, each) => n + of(each), 0);
    const calls = sum(({ lastMinute }) => lastMinute.calls);
    return {
      host,
      calls,
      failed: sum(({ lastMinute }) => lastMinute.failed + lastMinute.abandoned),
      meanMs: calls === 0 ? null : sum(({ lastMinute }) => lastMinute.totalMs) / calls,
      inFlight: sum(({ inFlight }) => inFlight),
      stuck: sum(({ stuck }) => stuck),
    };
  });
}
