import { AsyncResource } from 'node:async_hooks';
import { type Cluster, Command, type Redis } from 'ioredis';
import { causeOf, clusterAround, copyOf, type RedisClient } from './clients.ts';
import type { Argument } from './script.ts';

/** Runs `work` where the application's tracing records nothing, since commands hold stored replies. */
export type Untraced = <T>(work: () => T) => T;

/** Muruna's own connection, to one server or to each node of a Cluster. */
export class Link {
  client: RedisClient;
  /** Why the connection last failed, in words that hold no password. */
  lastError = 'not connected yet';
  /** The first connection, or the first after a loss, has been neither made nor missed. */
  isOpening = false;
  opened!: Promise<void>;
  readonly #onChange: () => void;
  readonly #untraced: Untraced;
  readonly #connectingNodes = new Map<string, Promise<unknown>>();
  #markOpened!: () => void;
  #wasReady = false;
  #isKindKnown: boolean;
  #isClosed = false;

  /** `onChange` is called when the connection is made or missed. */
  constructor(target: string | RedisClient, onChange: () => void, untraced: Untraced) {
    // What ioredis sends by itself stays untraced with its sockets and timers. The application's listeners must not.
    this.#onChange = AsyncResource.bind(onChange);
    this.#untraced = untraced;
    this.#isKindKnown = typeof target !== 'string';
    this.#beginOpening();
    this.client = untraced(() => copyOf(target));
    this.#watch(this.client);
  }

  get isReady(): boolean {
    return this.client.status === 'ready' && this.#isKindKnown;
  }

  send(command: string, args: Argument[]): Promise<unknown> {
    return this.#untraced(() => this.client.callBuffer(command, args));
  }

  /** The address of the Cluster node that holds a key, or '' when there is only one server. */
  nodeOf(key: string): string {
    if (!this.client.isCluster) return '';
    const { slots, options } = this.client as Cluster;
    const slot = new Command('get', [(options.keyPrefix ?? '') + key]).getSlot() as number;
    return slots[slot]?.[0] ?? '';
  }

  /** Settles when the connection that is being opened for a key has been made or missed. */
  connecting(key: string): Promise<unknown> | undefined {
    if (!this.isOpening && this.#connectingNodes.size === 0) return undefined;
    const step = this.isOpening ? this.opened : this.#connectingNodes.get(this.nodeOf(key));
    return step?.then(() => this.connecting(key));
  }

  /** A frozen or demoted server keeps its connections open, so only a new one can find its successor. */
  reconnect(node: string): void {
    this.#untraced(() => this.#dropConnection(node));
  }

  #dropConnection(node: string): void {
    if (!this.client.isCluster) {
      (this.client as Redis).stream?.destroy();
      return;
    }
    const cluster = this.client as Cluster;
    const stuck = cluster.nodes().find((server) => addressOf(server) === node);
    stuck?.stream?.destroy();
    cluster.refreshSlotsCache();
  }

  close(): void {
    this.#isClosed = true;
    this.#endOpening();
    this.client.disconnect();
  }

  #watch(client: RedisClient): void {
    client.on('error', (error: Error) => {
      this.lastError = causeOf(error);
    });
    client.on('+node', (node: Redis) => this.#connectNode(client as Cluster, node));
    client.on('ready', () => void (this.#isKindKnown ? this.#report() : this.#findKind(client as Redis)));
    client.on('close', () => client === this.client && this.#onClose());
  }

  /** Proxies and idle timeouts close connections to a Redis that is well, so only a missed reconnection counts. */
  #onClose(): void {
    if (this.#wasReady && !this.#isClosed) this.#beginOpening();
    else this.#report();
  }

  #beginOpening(): void {
    this.#wasReady = false;
    this.isOpening = true;
    this.opened = new Promise((resolve) => {
      this.#markOpened = resolve;
    });
  }

  #endOpening(): void {
    this.isOpening = false;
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

  /** A URL does not say whether it is a Cluster's, so the server is asked. */
  async #findKind(server: Redis): Promise<void> {
    const info = await server.info('cluster').catch(() => '');
    if (this.#isClosed || server.status !== 'ready') return;
    this.#isKindKnown = true;
    if (!info.includes('cluster_enabled:1')) return this.#report();

    this.client = clusterAround(server);
    this.#watch(this.client);
    server.disconnect();
  }

  #report(): void {
    if (this.#isClosed) return;
    this.#wasReady = this.isReady;
    if (this.isReady) this.lastError = 'the connection was lost';
    this.#endOpening();
    this.#onChange();
  }
}

function addressOf({ options }: Redis): string {
  return `${options.host}:${options.port}`;
}
