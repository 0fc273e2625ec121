import { Cluster, Redis, type RedisOptions } from 'ioredis';

export type RedisClient = Redis | Cluster;

/** A URL, or an ioredis client. The type has few members, so that a client from another version of ioredis fits. */
export type RedisTarget = string | { readonly isCluster: boolean; readonly status: string; disconnect(): void };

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
  // twemproxy closes the connection on HELLO.
  protocol: 2,
  replyMapping: 'legacy',
  connectTimeout: 2000,
  disconnectTimeout: 100,
} satisfies RedisOptions;

/** Tries at once, never gives up, and comes back within a second of Redis. */
export function reconnectDelayMs(attempt: number): number {
  return attempt === 1 ? 0 : Math.min(attempt * 50, 500) + Math.random() * 100;
}

const SERVER_OPTIONS = {
  ...NODE_OPTIONS,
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

export const CONNECTION_LOST = 'the connection was lost';

/** ioredis's errors carry the command, Redis may quote its arguments, and AUTH's hold the password. */
export function causeOf(error: NodeJS.ErrnoException & { lastNodeError?: Error }): string {
  if (error.lastNodeError) return `no node of the Cluster answered: ${causeOf(error.lastNodeError)}`;
  if (error.name === 'MaxRetriesPerRequestError') return CONNECTION_LOST;
  return error.code ?? error.message.replace(/, with args beginning with.*/s, '');
}

/** An application's client is only copied, because its settings suit other work. */
export function copyOf(target: RedisTarget, retryStrategy: () => number): RedisClient {
  // ioredis knows `rediss:` only in its normal spelling, and lets a URL's query outrank the options beside it.
  const model = typeof target === 'string' ? new Redis(new URL(target).href, { lazyConnect: true }) : target;
  if (typeof target === 'string') model.disconnect();
  if (model.isCluster) {
    const cluster = model as Cluster;
    const copy = cluster.duplicate([], clusterOptions(cluster.options.redisOptions));
    return withCredentialsOf(() => cluster.options.redisOptions, copy);
  }
  const server = model as Redis;
  // The ready check is INFO, on which twemproxy closes the connection. Under Sentinel it confirms the server's role.
  const enableReadyCheck = Boolean(server.options.sentinels && server.options.enableReadyCheck);
  return withCredentialsOf(
    () => server.options,
    server.duplicate({ ...SERVER_OPTIONS, retryStrategy, enableReadyCheck }),
  );
}

/** ioredis reads credentials from its options at each connection, and that is where applications rotate them. */
function withCredentialsOf<Client extends RedisClient>(source: () => RedisOptions | undefined, client: Client): Client {
  const follow = (options: RedisOptions): void => {
    for (const name of ['username', 'password', 'sentinelUsername', 'sentinelPassword'] as const) {
      const own = options[name];
      Object.defineProperty(options, name, { enumerable: true, get: () => source()?.[name] ?? own });
    }
  };
  if (client.isCluster) client.on('+node', (node: Redis) => follow(node.options));
  else follow((client as Redis).options);
  return client;
}

/** A client for the whole Cluster of which `server` is one node. */
export function clusterAround(server: Redis): Cluster {
  const { host, port, username, password, tls, family, keyPrefix } = server.options;
  const nodeOptions = {
    username,
    password,
    family,
    keyPrefix,
    tls: tls && { servername: tlsName(host), ...(tls as object) },
  };
  return withCredentialsOf(() => server.options, new Cluster([{ host, port }], clusterOptions(nodeOptions)));
}

/** A Cluster's nodes are reached by address, while their certificate names the host in the URL. */
function tlsName(host: string | undefined): string | undefined {
  return host !== undefined && /[a-z]/i.test(host) && !host.includes(':') ? host : undefined;
}
