import { inTime, runInRequest, TimeoutError } from '@muruna/core';
import type { PoolUser } from './check-out.ts';
import { Connection } from './connection.ts';
import { connectionError } from './errors.ts';
import type { Pool, QueryResult } from './pg-types.ts';

/** One more connection, outside the pool, for statements that must not wait for a connection that handlers hold. */
export class Spare {
  readonly #user: PoolUser;
  readonly #pool: Pool;

  constructor(user: PoolUser) {
    const { constructor: PoolOfPg, options } = user.connections.pool;
    // pg hides the password from a spread.
    const own = {
      ...options,
      password: options.password,
      max: 1,
      min: 0,
      idleTimeoutMillis: 1000,
      allowExitOnIdle: true,
    };
    this.#user = user;
    this.#pool = new (PoolOfPg as new (options: object) => Pool)({
      ...own,
      connectionTimeoutMillis: user.policy.settings.timeoutMs,
    });
    this.#pool.on('error', () => {});
    // The application may set up each connection, as with a `search_path`.
    this.#pool.on('connect', (client) => user.connections.pool.emit('connect', client));
  }

  /** The statement commits by itself. `timeoutMs` covers the wait too. */
  query(text: string, values: readonly unknown[]): Promise<QueryResult> {
    const { policy, runtime } = this.#user;
    const { name, settings } = policy;
    let connection: Connection | undefined;
    let timeout: TimeoutError | undefined;
    const run = async (): Promise<QueryResult> => {
      const client = await this.#pool.connect().catch((error) => Promise.reject(connectionError(name, error)));
      const own = new Connection({ name, runtime, pool: this.#pool, checkIn: client.release }, client);
      connection = own;
      return (timeout ? Promise.reject(timeout) : own.query(text, values)).finally(() => own.release());
    };
    const giveUp = (): Error => {
      timeout = new TimeoutError(name, 'attempt', settings.timeoutMs);
      connection?.discard(timeout);
      return timeout;
    };
    return runInRequest(undefined, () => inTime(runtime.alarms, settings.timeoutMs, run, giveUp));
  }
}
