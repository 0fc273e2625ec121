import { AsyncResource } from 'node:async_hooks';
import { systemClock } from '@muruna/core';
import { type Cluster, Command, type Redis } from 'ioredis';
import {
  CONNECTION_LOST,
  causeOf,
  clusterAround,
  copyOf,
  type RedisClient,
  type RedisTarget,
  reconnectDelayMs,
} from './clients.ts';
import { findLayout, type KeyGrouping } from './key-grouping.ts';
import type { Argument } from './script.ts';

/** Runs `work` where the application's tracing records nothing, since commands hold stored replies. */
export type Untraced = <T>(work: () => T) => T;

export interface Endpoint {
  readonly target: RedisTarget;
  readonly untraced: Untraced;
  /** The start of the keys that tests of the connection may write. */
  readonly probePrefix: string;
  readonly warnOnce: (message: string) => void;
}

const EXAMINE_AGAIN_MS = 250;
const NOT_CONNECTED = 'not connected yet';
const CLOSED_AT_ONCE =
  'the connection was closed at once, as happens when TLS is needed, or when a proxy is sent a database number or a connection name';

/** Muruna's own connection, to one endpoint or to each node of a Cluster. */
export class Link {
  /** Why the connection last failed, in words that hold no password. */
  lastError: string = NOT_CONNECTED;
  /** Set while the first attempt to connect, at start-up or after a loss, is in progress. */
  openingSince: number | undefined;
  readonly #endpoint: Endpoint;
  readonly #outlastsMisses: boolean;
  readonly #onChange: () => void;
  readonly #connectingNodes = new Map<string, Promise<unknown>>();
  #client: RedisClient;
  #grouping: KeyGrouping | undefined;
  #opened!: Promise<void>;
  #markOpened!: () => void;
  #closesSinceReady = 0;
  /** When Redis refuses the database number, ioredis would carry on in database 0. */
  #isDatabaseRefused = false;
  #isClosed = false;

  /** `onChange` is called when the connection succeeds or fails. With `outlastsMisses`, it counts as opening until it succeeds. */
  constructor(endpoint: Endpoint, outlastsMisses: boolean, onChange: () => void) {
    // What ioredis sends by itself stays untraced with its sockets and timers. The application's listeners must not.
    this.#onChange = AsyncResource.bind(onChange);
    this.#endpoint = endpoint;
    this.#outlastsMisses = outlastsMisses;
    this.#beginOpening();
    // ioredis's own count starts again whenever a proxy accepts the connection, even to close it at once.
    this.#client = endpoint.untraced(() => copyOf(endpoint.target, () => reconnectDelayMs(++this.#closesSinceReady)));
    this.#watch(this.#client);
  }

  /** Undefined unless the connection is ready for scripts. */
  get grouping(): KeyGrouping | undefined {
    return this.#client.status === 'ready' ? this.#grouping : undefined;
  }

  send(command: string, args: Argument[]): Promise<unknown> {
    return this.#endpoint.untraced(() => this.#client.callBuffer(command, args));
  }

  /** The address of the Cluster node that holds a key, or '' when there is only one endpoint. */
  nodeOf(key: string): string {
    if (!this.#client.isCluster) return '';
    const { slots, options } = this.#client as Cluster;
    const slot = new Command('get', [(options.keyPrefix ?? '') + key]).getSlot() as number;
    return slots[slot]?.[0] ?? '';
  }

  bytesRead(node: string): number {
    return this.#serverAt(node)?.stream?.bytesRead ?? 0;
  }

  /** Settles when the connection that is being opened for a key has succeeded or failed. */
  connecting(key: string): Promise<unknown> | undefined {
    const isOpening = this.openingSince !== undefined;
    if (!isOpening && this.#connectingNodes.size === 0) return undefined;
    const step = isOpening ? this.#opened : this.#connectingNodes.get(this.nodeOf(key));
    return step?.then(() => this.connecting(key));
  }

  /** A frozen or demoted server keeps its connections open, so only a new one can find its successor. */
  reconnect(node: string): void {
    this.#endpoint.untraced(() => {
      this.#serverAt(node)?.stream?.destroy();
      if (this.#client.isCluster) (this.#client as Cluster).refreshSlotsCache();
    });
  }

  close(): void {
    this.#isClosed = true;
    this.#grouping = undefined;
    this.#endOpening();
    this.#client.disconnect();
  }

  #serverAt(node: string): Redis | undefined {
    if (!this.#client.isCluster) return this.#client as Redis;
    return (this.#client as Cluster).nodes().find((server) => addressOf(server) === node);
  }

  #watch(client: RedisClient): void {
    client.on('error', (error: Error & { command?: { name: string } }) => {
      if (causeOf(error) === CONNECTION_LOST) return;
      this.lastError = causeOf(error);
      if (error.command?.name !== 'select') return;
      this.#isDatabaseRefused = true;
      this.lastError = `database ${(client as Redis).options.db} was refused: ${this.lastError}`;
    });
    client.on('connecting', () => {
      this.#isDatabaseRefused = false;
    });
    client.on('+node', (node: Redis) => this.#connectNode(client as Cluster, node));
    client.on('ready', () => (client.isCluster ? this.#report('tag') : void this.#examine(client as Redis)));
    client.on('close', () => client === this.#client && this.#onClose());
  }

  /** Proxies and idle timeouts close connections to a healthy Redis, so only a failed reconnection counts. */
  #onClose(): void {
    const isClosedByPeer = (this.#client as Redis).stream?.readableEnded;
    if (this.lastError === NOT_CONNECTED && isClosedByPeer) this.lastError = CLOSED_AT_ONCE;
    if (this.#grouping === undefined) this.#report(undefined);
    else this.#beginOpening();
  }

  #beginOpening(): void {
    this.#grouping = undefined;
    this.openingSince = systemClock.now();
    this.#opened = new Promise((resolve) => {
      this.#markOpened = resolve;
    });
  }

  #endOpening(): void {
    this.openingSince = undefined;
    this.#markOpened();
  }

  /** ioredis would connect to a Cluster's node, at first and after a loss, only once a command had failed on it. */
  #connectNode(cluster: Cluster, node: Redis): void {
    if (node.status !== 'wait') return;
    const findAgain = (): void => {
      if (!this.#isClosed) this.#expectNode(node, new Promise((resolve) => cluster.refreshSlotsCache(resolve)));
    };
    node.once('ready', () => node.once('end', findAgain));
    this.#expectNode(
      node,
      node.connect().catch(() => undefined),
    );
  }

  #expectNode(node: Redis, step: Promise<unknown>): void {
    const address = addressOf(node);
    this.#connectingNodes.set(address, step);
    void step.then(() => this.#connectingNodes.get(address) === step && this.#connectingNodes.delete(address));
  }

  /** Neither a URL nor a plain client says whether it leads to one server, a proxy or a node of a Cluster. */
  async #examine(server: Redis): Promise<void> {
    const { stream } = server;
    const isCurrent = (): boolean => !this.#isClosed && server.stream === stream && server.status === 'ready';
    try {
      // Its answer comes after that of SELECT, which ioredis 5 does not wait for.
      if (server.options.db) await this.send('get', [this.#endpoint.probePrefix]);
      if (this.#isDatabaseRefused) return this.#report(undefined);
      const layout = await findLayout((command, args) => this.send(command, args), this.#endpoint.probePrefix);
      if (!isCurrent()) return;
      if (layout !== 'cluster') return this.#report(layout);
      this.#client = clusterAround(server);
      this.#watch(this.#client);
      server.disconnect();
    } catch (error) {
      if (!isCurrent()) return;
      if (!this.#isDatabaseRefused) this.lastError = causeOf(error as Error);
      this.#report(undefined);
      systemClock.setTimer(() => void (isCurrent() && this.#examine(server)), EXAMINE_AGAIN_MS).keepAlive(false);
    }
  }

  #report(grouping: KeyGrouping | undefined): void {
    if (this.#isClosed || (grouping === undefined && this.#outlastsMisses)) return;
    this.#grouping = grouping;
    if (grouping !== undefined) {
      this.#closesSinceReady = 0;
      this.lastError = CONNECTION_LOST;
    }
    this.#endOpening();
    this.#onChange();
  }
}

function addressOf({ options }: Redis): string {
  return `${options.host}:${options.port}`;
}
