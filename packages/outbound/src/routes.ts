import { MAX_REPLICAS, type Policy, type Runtime } from '@muruna/core';
import { HostAddresses } from './addresses.ts';
import { Connections } from './connections.ts';
import type { ConnectionOptions } from './options.ts';

/** Where an attempt is sent. */
export interface Route {
  /** The origin that the request and TLS name, whichever address is connected to. */
  readonly url: URL;
  readonly origin: string;
  readonly connections: Connections;
}

/** A client's routes: one for each base URL or, with `resolve`, for each of its addresses. */
export class Routes {
  /** The origins of the base URLs. */
  readonly origins: readonly string[];
  readonly #policy: Policy<'client'>;
  readonly #runtime: Runtime;
  readonly #options: ConnectionOptions;
  /** By base URL. They also serve a host whose addresses are not known. */
  readonly #named: readonly Route[];
  readonly #hosts: readonly HostAddresses[];
  /** Connections to addresses that have gone, until their requests have ended. */
  readonly #draining = new Set<Connections>();
  #byReplica = new Map<string, Route>();
  #isClosed = false;

  constructor(policy: Policy<'client'>, runtime: Runtime, options: ConnectionOptions, baseUrls: readonly URL[]) {
    this.#policy = policy;
    this.#runtime = runtime;
    this.#options = options;
    this.origins = baseUrls.map(({ origin }) => origin);
    this.#named = this.origins.map((origin) => this.#route(origin));
    this.#hosts = options.resolve ? baseUrls.map((url) => new HostAddresses(url, runtime, () => this.#update())) : [];
    if (options.resolve || baseUrls.length > 1) this.#update();
  }

  /** `replica` is the attempt's, or the origin that its call must keep to. */
  to(replica: string | undefined): Route {
    const named = this.#named;
    if (replica === undefined) return named[0] as Route;
    return this.#byReplica.get(replica) ?? named.find(({ origin }) => origin === replica) ?? (named[0] as Route);
  }

  /** What an attempt must wait for, if the addresses are too old to use. */
  whenKnown(isRetry: boolean): Promise<undefined> | undefined {
    if (this.#hosts.length === 0) return undefined;
    const lookups = this.#hosts.flatMap((host) => host.refresh(isRetry) ?? []);
    return lookups.length === 0 ? undefined : Promise.all(lookups).then(() => undefined);
  }

  renew(): void {
    for (const connections of this.#all()) connections.renew();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#all(), ...this.#draining].map((connections) => connections.close()));
  }

  #all(): Set<Connections> {
    return new Set([...this.#named, ...this.#byReplica.values()].map(({ connections }) => connections));
  }

  #route(origin: string, address?: string): Route {
    const url = new URL(origin);
    return { url, origin, connections: new Connections(url, this.#options, this.#runtime.clock, address) };
  }

  #update(): void {
    if (this.#isClosed) return;
    const routes = new Map<string, Route>();
    for (const [index, named] of this.#named.entries()) {
      const addresses = this.#hosts[index]?.addresses ?? [];
      if (addresses.length === 0) routes.set(named.origin, named);
      for (const address of addresses.slice(0, MAX_REPLICAS / this.#named.length)) {
        const url = new URL(named.origin);
        url.hostname = address.includes(':') ? `[${address}]` : address;
        routes.set(
          url.origin,
          routes.get(url.origin) ?? this.#byReplica.get(url.origin) ?? this.#route(named.origin, address),
        );
      }
    }
    const before = this.#all();
    this.#byReplica = routes;
    const kept = this.#all();
    for (const connections of [...before].filter((each) => !kept.has(each))) {
      this.#draining.add(connections);
      void connections.drain().then(() => this.#draining.delete(connections));
    }
    this.#policy.breakers.replicas.set([...routes.keys()], this.#runtime.random);
  }
}
