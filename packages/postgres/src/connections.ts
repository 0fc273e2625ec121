import {
  type Clock,
  type Policy,
  type PoolHolder,
  type PoolStatus,
  type Runtime,
  routeName,
  runInRequest,
  systemClock,
} from '@muruna/core';
import { disconnect } from './cancel.ts';
import { connectionError, isPoolBusy, isServerFull } from './errors.ts';
import type { Pool, PoolClient } from './pg-types.ts';
import { type Claim, HandlerPlaces, Turns } from './turns.ts';

/** How long the pool stays at the size that the server granted, before it asks for more. */
const ASK_AGAIN_MS = 500;

export interface Waiter extends Claim {
  readonly heldMs: number;
  /** Offers a client, which is new if it has no `idleMs`. False if the waiter has too little time left to use it, and has given up. */
  accept(client: PoolClient, idleMs: number | undefined): boolean;
  fail(error: unknown): void;
}

const byPool = new WeakMap<Pool, Connections>();

/**
 * The one queue for a pool's connections. A request to the pool cannot be withdrawn, so a client goes to whoever is next
 * when it arrives. Otherwise the pool's own queue would grow for as long as the server is frozen.
 */
export class Connections {
  readonly pool: Pool;
  /** The policy of every `postgres()` on the pool. */
  readonly policies: Policy<'policy'>[] = [];
  /** Handlers leave one connection for other work, such as their own other queries. */
  readonly handlers: HandlerPlaces;
  /** How many answers the server has given, on any connection. */
  answers = 0;
  /** The connections in use on which the server has answered. */
  answering = 0;
  /** How long the latest first answer took. Behind a full pooler, that is the wait in its queue. */
  firstAnswerMs = 0;
  readonly #turns = new Turns<Waiter>();
  readonly #releasedAt = new WeakMap<PoolClient, number>();
  readonly #clock: Clock;
  #requested = 0;
  /** The `pool.connect()` calls that a waiter still needs. One whose waiter has left may hang for minutes, so it is not counted. */
  readonly #awaited = new Set<Promise<PoolClient>>();
  #granted: number | undefined;

  static of(pool: Pool, policy: Policy<'policy'>, runtime: Runtime): Connections {
    const connections = byPool.get(pool) ?? new Connections(pool, policy.name, runtime);
    byPool.set(pool, connections);
    const isListed = connections.policies.some((other) => runtime.guards.find('policy', other.name) === other);
    if (!isListed) runtime.guards.add({ kind: 'pool', name: policy.name, status: () => connections.status() });
    connections.policies.push(policy);
    return connections;
  }

  private constructor(pool: Pool, name: string, runtime: Runtime) {
    this.pool = pool;
    this.#clock = runtime.clock;
    this.handlers = new HandlerPlaces(() => Math.max(1, this.#size - 1), runtime.alarms);
    pool.on('release', (_error, client) => this.#releasedAt.set(client, runtime.clock.now()));
    // Without a listener, the error would end the process. The pool has already dropped the connection.
    pool.on('error', (error) => {
      const message = `postgres "${name}" lost an idle connection.`;
      runInRequest(undefined, () => runtime.events.emit('warning', { message, error: connectionError(name, error) }));
    });
  }

  /** A request to the pool is waiting for the server, and not for a connection that the application holds. */
  get isConnecting(): boolean {
    return this.#requested > this.pool.waitingCount;
  }

  get #size(): number {
    return this.#granted ?? this.pool.options.max;
  }

  status(): PoolStatus {
    const { totalCount, idleCount, waitingCount } = this.pool;
    const { waiting, holders } = this.#turns;
    const byName = new Map<string, PoolHolder>();
    for (const { claimant, heldMs } of holders) {
      const name = claimant.request === undefined ? 'background' : routeName(claimant.request);
      const { connections = 0, longestMs = 0 } = byName.get(name) ?? {};
      byName.set(name, { name, connections: connections + 1, longestMs: Math.max(longestMs, Math.round(heldMs)) });
    }
    const connecting = Math.max(0, this.#requested - waitingCount);
    const direct = Math.max(0, totalCount - idleCount - connecting - holders.size);
    if (direct > 0) byName.set('direct', { name: 'direct', connections: direct, longestMs: 0 });
    return {
      size: this.#size,
      inUse: holders.size + direct,
      waiting: waiting.size + this.handlers.waiting + Math.max(0, waitingCount - this.#requested),
      holders: [...byName.values()].sort((one, other) => other.connections - one.connections),
      policies: this.policies.map(({ name }) => name),
    };
  }

  /** True if a connection is free for it, or can be made. */
  join(waiter: Waiter): boolean {
    const { waiting, holders } = this.#turns;
    waiting.add(waiter, waiter.claimant.caller);
    this.#requestClients();
    return waiting.size + holders.size <= this.#size;
  }

  leave(waiter: Waiter): void {
    const [oldest] = this.#awaited;
    this.#turns.waiting.delete(waiter);
    if (oldest && this.#awaited.size > this.#turns.waiting.size) this.#awaited.delete(oldest);
  }

  checkIn(holder: Waiter, client: PoolClient, isBroken: boolean): void {
    this.#turns.holders.delete(holder);
    client.release(isBroken);
    this.#requestClients();
  }

  /** For when one connection turns out to be dead or out of date. The idle ones are then likely to be so too. */
  dropIdle(): void {
    const drop = (client: PoolClient): void => {
      client.release(true);
      disconnect(client);
    };
    for (let left = this.pool.idleCount - this.pool.waitingCount; left > 0; left--)
      this.pool.connect().then(drop, () => {});
  }

  #requestClients(): void {
    const { waiting, holders } = this.#turns;
    while (this.#awaited.size < waiting.size && this.#requested < this.#size - holders.size) {
      this.#requested++;
      // A new connection outlives the request that happened to cause it.
      runInRequest(undefined, () => {
        const request = this.pool.connect();
        const settle =
          <T>(next: (result: T) => void) =>
          (result: T): void => {
            this.#requested--;
            this.#awaited.delete(request);
            next(result);
          };
        this.#awaited.add(request);
        request.then(settle(this.#onClient), settle(this.#onFailure));
      });
    }
  }

  readonly #onClient = (client: PoolClient): void => {
    const releasedAt = this.#releasedAt.get(client);
    const idleMs = releasedAt === undefined ? undefined : this.#clock.now() - releasedAt;
    // The server has granted this one, whatever it refused before.
    const size = Math.max(this.#size, this.#turns.holders.size + 1);
    for (let next = this.#turns.next(size); next; next = this.#turns.next(size)) {
      if (next.accept(client, idleMs)) return void this.#turns.holders.add(next);
    }
    client.release();
  };

  /** While there are other connections, the waiters share those, and nobody fails. */
  readonly #onFailure = (error: unknown): void => {
    const others = this.#awaited.size + this.#turns.holders.size;
    if (!isPoolBusy(error)) {
      if (others > 0 || isServerFull(error)) this.#shrinkTo(others);
      else for (const waiter of [...this.#turns.waiting]) waiter.fail(error);
    }
    this.#requestClients();
  };

  #shrinkTo(size: number): void {
    const askAgain = (): void => {
      this.#granted = undefined;
      this.#requestClients();
    };
    if (this.#granted === undefined) systemClock.setTimer(askAgain, ASK_AGAIN_MS).keepAlive(false);
    this.#granted = size;
  }
}
