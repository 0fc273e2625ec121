import type { Runtime, UnguardedHost, WatchedCallRecord } from '@muruna/core';
import { Tally } from './tally.ts';
import { UsualWait } from './usual-wait.ts';

const MAX_LISTED = 20;

type Counts = UnguardedHost['lastMinute'];

interface Host {
  readonly usual: UsualWait;
  readonly calls: Tally;
}

/** Follows the calls that no client guards. */
export class UnguardedHosts {
  readonly #runtime: Runtime;
  readonly #hosts = new Map<string, Host>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    runtime.events.on('watchedCall', (call) => this.#noteCall(call));
  }

  /** Those in the most trouble first, then the busiest. */
  report(): UnguardedHost[] {
    const now = this.#runtime.clock.now();
    const agesOf = new Map<Host, number[]>();
    for (const { host: name, startedAt } of this.#runtime.watchedCalls.items) {
      const host = this.#hostCalled(name);
      if (!agesOf.has(host)) agesOf.set(host, []);
      agesOf.get(host)?.push(Math.round(now - startedAt));
    }
    const trouble = ({ stuck, lastMinute }: UnguardedHost): number => stuck + lastMinute.failed + lastMinute.abandoned;
    return [...this.#hosts]
      .map(([name, host]) => {
        const ages = agesOf.get(host) ?? [];
        return {
          host: name,
          lastMinute: host.calls.lastMinute() as Counts,
          inFlight: ages.length,
          oldestMs: ages.reduce((a, b) => Math.max(a, b), 0),
          stuck: ages.filter((ageMs) => host.usual.isStuck(ageMs)).length,
        };
      })
      .filter(({ lastMinute, inFlight }) => lastMinute.calls + inFlight > 0)
      .sort((a, b) => trouble(b) - trouble(a) || b.lastMinute.calls - a.lastMinute.calls)
      .slice(0, MAX_LISTED);
  }

  #hostCalled(name: string): Host {
    if (!this.#hosts.has(name)) {
      const calls = new Tally(this.#runtime.clock, ['calls', 'failed', 'abandoned', 'totalMs']);
      this.#hosts.set(name, { usual: new UsualWait(), calls });
    }
    return this.#hosts.get(name) as Host;
  }

  #noteCall({ host, result, durationMs }: WatchedCallRecord): void {
    const { calls, usual } = this.#hostCalled(host);
    calls.add('calls');
    calls.add('totalMs', durationMs);
    if (result === 'success') usual.noteAnswer(durationMs);
    else if (result === 'failure') calls.add('failed');
    else if (usual.isAbandoned(durationMs)) calls.add('abandoned');
  }
}
