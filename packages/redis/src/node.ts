import { Breaker, type BreakerSettings, systemClock } from '@muruna/core';

const BREAKER: BreakerSettings = { failures: 2, windowMs: 2000, openMs: 200, probes: 2 };

/** What is known of one Redis server: the only one, or one node of a Cluster. */
export class RedisNode {
  readonly address: string;
  readonly breaker: Breaker;
  /** A hash tag that this node holds, so that a probe reaches it. */
  readonly tag: string;
  /** Redis's clock minus ours, erring high. Until it is known, scripts are refused as late and so tell the time. */
  clockOffsetMs = -Infinity;
  lastError = '';
  failedProbes = 0;

  constructor(address: string, tag: string, onChange: () => void) {
    this.address = address;
    this.tag = tag;
    this.breaker = new Breaker(BREAKER, systemClock, onChange);
  }

  get isUp(): boolean {
    return this.breaker.status().state === 'closed';
  }
}
