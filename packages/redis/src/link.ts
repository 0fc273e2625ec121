import { Cluster, Command, Redis, type RedisOptions } from 'ioredis';

export type RedisClient = Redis | Cluster;

/** A command fails at once when there is no connection, and is never queued or sent a second time. */
const NODE_OPTIONS = {
  lazyConnect: false,
  enableOfflineQueue: false,
  autoResendUnfulfilledCommands: false,
  maxRetriesPerRequest: 0,
  enableAutoPipelining: false,
  commandTimeout: undefined,
  reconnectOnError: null,
  stringNumbers: false,
  disableClientInfo: true,
  connectTimeout: 2000,
  disconnectTimeout: 100,
} satisfies RedisOptions;

/** Never gives up, and comes back within a second of Redis. */
function reconnectDelayMs(attempt: number): number {
  return Math.min(attempt * 50, 500) + Math.random() * 100;
}

const SERVER_OPTIONS = {
  ...NODE_OPTIONS,
  retryStrategy: reconnectDelayMs,
  sentinelRetryStrategy: reconnectDelayMs,
  sentinelCommandTimeout: 1000,
  failoverDetector: true,
  maintNotifications: 'disabled',
} satisfies RedisOptions;

function clusterOptions(nodeOptions: RedisOptions | undefined): Cluster['options'] {
  return {
    lazyConnect: false,
    enableOfflineQueue: false,
    enableAutoPipelining: false,
    scaleReads: 'master',
    // The probe is our check. ioredis's own fails when it picks a node that is still connecting.
    enableReadyCheck: false,
    clusterRetryStrategy: reconnectDelayMs,
    retryDelayOnFailover: 0,
    retryDelayOnClusterDown: 0,
    redisOptions: { ...nodeOptions, ...NODE_OPTIONS, lazyConnect: true },
  };
}

/** Muruna's own connection. An application's client is only copied, because its settings suit other work. */
export class Link {
  client: RedisClient;
  /** Why the connection last failed, in words that hold no password. */
  lastError = 'not connected yet';
  /** The first connection has been neither made nor missed. */
  isStarting = true;
  readonly started: Promise<void>;
  readonly #onChange: () => void;
  readonly #connectingNodes = new Map<string, Promise<unknown>>();
  #markStarted!: () => void;
  #isKindKnown: boolean;
  #isClosed = false;

  /** `onChange` is called when the connection is made or lost. */
  constructor(target: string | RedisClient, onChange: () => void) {
    this.#onChange = onChange;
    this.#isKindKnown = typeof target !== 'string';
    this.started = new Promise((resolve) => {
      this.#markStarted = resolve;
    });
    if (typeof target === 'string') this.client = new Redis(target, SERVER_OPTIONS);
    else if (!target.isCluster) this.client = (target as Redis).duplicate(SERVER_OPTIONS);
    else this.client = (target as Cluster).duplicate([], clusterOptions((target as Cluster).options.redisOptions));
    this.#watch(this.client);
  }

  get isReady(): boolean {
    return this.client.status === 'ready' && this.#isKindKnown;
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
    if (this.isStarting) return this.started.then(() => this.connecting(key));
    return this.#connectingNodes.size === 0 ? undefined : this.#connectingNodes.get(this.nodeOf(key));
  }

  /** A frozen or demoted server keeps its connections open, so only a new one can find its successor. */
  reconnect(node: string): void {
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
    this.client.disconnect();
  }

  #watch(client: RedisClient): void {
    client.on('error', (error: NodeJS.ErrnoException) => {
      this.lastError = error.code ?? error.message;
    });
    client.on('+node', (node: Redis) => this.#connectNode(node));
    client.on('ready', () => void (this.#isKindKnown ? this.#report() : this.#findKind(client as Redis)));
    for (const event of ['close', 'reconnecting']) client.on(event, () => client === this.client && this.#report());
  }

  /** ioredis would connect to a Cluster's node on first use, and so spend a request's time on it. */
  #connectNode(node: Redis): void {
    if (node.status !== 'wait') return;
    const address = addressOf(node);
    const connected = node.connect().catch(() => undefined);
    this.#connectingNodes.set(address, connected);
    void connected.then(
      () => this.#connectingNodes.get(address) === connected && this.#connectingNodes.delete(address),
    );
  }

  /** A URL does not say whether it is a Cluster's, so the server is asked. */
  async #findKind(server: Redis): Promise<void> {
    const info = await server.info('cluster').catch(() => '');
    if (this.#isClosed || server.status !== 'ready') return;
    this.#isKindKnown = true;
    if (!info.includes('cluster_enabled:1')) return this.#report();

    const { host, port, username, password, tls, family } = server.options;
    const nodeOptions = { username, password, family, tls: tls && { servername: tlsName(host), ...(tls as object) } };
    this.client = new Cluster([{ host, port }], clusterOptions(nodeOptions));
    this.#watch(this.client);
    server.disconnect();
  }

  #report(): void {
    if (this.#isClosed) return;
    if (this.isReady) this.lastError = 'the connection was lost';
    this.isStarting = false;
    this.#markStarted();
    this.#onChange();
  }
}

function addressOf({ options }: Redis): string {
  return `${options.host}:${options.port}`;
}

/** A Cluster's nodes are reached by address, while their certificate names the host in the URL. */
function tlsName(host: string | undefined): string | undefined {
  return host !== undefined && /[a-z]/i.test(host) && !host.includes(':') ? host : undefined;
}
