import { type Events, onceWarner } from '@muruna/core';
import type { RedisTarget } from './clients.ts';
import { IGNORES_HASH_TAGS } from './key-grouping.ts';
import { Keys } from './keys.ts';
import { Lane } from './lane.ts';
import { CONTROL, IDEMPOTENCY, LIMITS } from './lane-rules.ts';
import type { Endpoint, Untraced } from './link.ts';

interface IdempotencyLanes {
  readonly claims: Lane;
  /** For large replies, which would hold up every claim behind them. */
  readonly bulk: Lane;
}

/**
 * Each kind of work has a lane with its own socket, waits and breakers, so that none delays another. Redis is
 * reported as healthy while requests can be decided: by the lanes for limits and for claims.
 */
export class RedisConnection {
  readonly keys: Keys;
  readonly limits: Lane;
  readonly control: Lane;
  readonly #endpoint: Endpoint;
  readonly #events: Events;
  #idempotency: IdempotencyLanes | undefined;
  #reportedHealth: boolean | undefined;
  #isClosed = false;

  constructor(target: RedisTarget, service: string, events: Events, untraced: Untraced = (work) => work()) {
    this.keys = new Keys(service);
    this.#events = events;
    this.#endpoint = { target, untraced, probePrefix: `${this.keys.prefix}probe:`, warnOnce: onceWarner(events) };
    this.limits = new Lane(this.#endpoint, LIMITS, () => this.#report());
    this.control = new Lane(this.#endpoint, CONTROL);
  }

  /** The first call opens them, since many services have no idempotency. */
  idempotencyLanes(): IdempotencyLanes {
    this.#idempotency ??= {
      claims: new Lane(this.#endpoint, IDEMPOTENCY, () => this.#report()),
      bulk: new Lane(this.#endpoint, IDEMPOTENCY),
    };
    if (this.#isClosed) this.close();
    return this.#idempotency;
  }

  close(): void {
    this.#isClosed = true;
    for (const lane of [this.limits, this.control, this.#idempotency?.claims, this.#idempotency?.bulk]) lane?.close();
  }

  #report(): void {
    if (this.limits.grouping === 'none') this.#endpoint.warnOnce(IGNORES_HASH_TAGS);
    const failure = this.limits.failure ?? this.#idempotency?.claims.failure;
    const isHealthy = failure === undefined;
    if (isHealthy === this.#reportedHealth || (isHealthy && this.limits.isHealthy === undefined)) return;
    this.#reportedHealth = isHealthy;
    this.#events.emit('store', { isHealthy, reason: failure ?? 'it is answering' });
  }
}
