import type { Clock } from '@muruna/core';
import { Connections } from '../connections.ts';
import type { ConnectionOptions } from '../options.ts';
import type { Route, Routes } from '../routes.ts';
import { PublicConnector } from './connector.ts';

/** An `anyOrigin` client's routes. They keep nothing for an origin that has no connection. */
export class AnyRoutes implements Pick<Routes, keyof Routes> {
  readonly origins: readonly string[] = [];
  readonly #connector: PublicConnector;
  readonly #connections: Connections;

  constructor(client: string, options: ConnectionOptions, clock: Clock) {
    this.#connector = new PublicConnector(client, options.allowAddresses);
    this.#connections = new Connections(this.#connector, options, clock);
  }

  to(given: string | undefined): Route {
    const url = new URL(given as string);
    return { url, origin: url.origin, connections: this.#connections };
  }

  whenKnown(): undefined {}

  renew(): void {
    this.#connections.renew();
  }

  async close(): Promise<void> {
    const closed = this.#connections.close();
    this.#connector.close();
    await closed;
  }
}
