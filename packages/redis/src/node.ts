import { Breaker, type BreakerSettings, systemClock } from '@muruna/core';
import { RoundTrip } from './round-trip.ts';

/** What a lane knows of one Redis endpoint: the only one, or one node of a Cluster. */
export class RedisNode {
  readonly address: string;
  readonly breaker: Breaker;
  readonly roundTrip: RoundTrip = new RoundTrip();
  /** The hash tag that probes use. It is the last one that failed, since a proxy may have lost only one shard. */
  tag: string;
  /** Redis's clock minus ours, erring high. Until it is known, Redis rejects scripts as late, and returns its time. */
  clockOffsetMs = -Infinity;
  bytesInFlight = 0;
  lastError = '';
  /** Since when every call on the current connection has failed. */
  failingSince: number | undefined;

  constructor(address: string, tag: string, breaker: BreakerSettings, onChange: () => void) {
    this.address = address;
    this.tag = tag;
    this.breaker = new Breaker(breaker, systemClock, onChange);
  }

  get isUp(): boolean {
    return this.breaker.status().state === 'closed';
  }
}
