import { type AttemptContext, type Runtime, runInRequest } from '@muruna/core';
import { Connection, type ConnectionSource } from './connection.ts';
import { connectionError } from './errors.ts';
import type { Pool, PoolClient } from './pg-types.ts';

interface Waiter {
  resolve(connection: Connection): void;
  reject(error: Error): void;
}

/**
 * Takes connections from the application's pool. A request to the pool cannot be withdrawn, so one whose caller has
 * timed out serves the next caller. Otherwise the pool's queue would grow for as long as the server is frozen.
 */
export class Connections implements ConnectionSource {
  readonly name: string;
  readonly pool: Pool;
  readonly runtime: Runtime;
  inUse = 0;
  readonly #waiters = new Set<Waiter>();
  #requested = 0;

  constructor(name: string, pool: Pool, runtime: Runtime) {
    this.name = name;
    this.pool = pool;
    this.runtime = runtime;
    // Without a listener, the error would end the process. The pool has already dropped the connection.
    pool.on('error', (error) => {
      const message = `postgres "${name}" lost an idle connection.`;
      runInRequest(undefined, () => runtime.events.emit('warning', { message, error: connectionError(name, error) }));
    });
  }

  /** Aborting the attempt ends the wait, or discards the connection. */
  checkOut(attempt: AttemptContext): Promise<Connection> {
    return new Promise((resolve, reject) => {
      const waiter: Waiter = {
        reject,
        resolve(connection): void {
          attempt.onAbort = (reason) => connection.discard(reason);
          resolve(connection);
        },
      };
      attempt.onAbort = (reason) => {
        this.#waiters.delete(waiter);
        reject(reason);
      };
      this.#waiters.add(waiter);
      if (this.#requested < this.#waiters.size) void this.#request();
    });
  }

  checkIn(client: PoolClient, isBroken: boolean): void {
    this.inUse--;
    client.release(isBroken);
  }

  async #request(): Promise<void> {
    this.#requested++;
    try {
      const client = await this.pool.connect();
      const waiter = this.#takeWaiter();
      if (waiter === undefined) return client.release();
      this.inUse++;
      waiter.resolve(new Connection(this, client));
    } catch (error) {
      this.#takeWaiter()?.reject(connectionError(this.name, error));
    } finally {
      this.#requested--;
    }
  }

  #takeWaiter(): Waiter | undefined {
    const [first] = this.#waiters;
    if (first !== undefined) this.#waiters.delete(first);
    return first;
  }
}
