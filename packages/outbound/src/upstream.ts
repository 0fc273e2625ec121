import { isReplay, type Policy, type Runtime } from '@muruna/core';
import { Connections } from './connections.ts';
import { Endpoints } from './endpoints.ts';
import type { Reply, WireRequest } from './exchange.ts';
import { announcedQuota, retryAfterMs } from './reply-headers.ts';
import { type Payload, Upload } from './request-body.ts';
import { addHeaders, DEFAULT_HEADERS } from './request-headers.ts';
import { StaleCache } from './stale-cache.ts';
import { Target } from './target.ts';
import type { ConnectionOptions, HeaderValues } from './types.ts';

/** What all of one client's calls share. */
export class Upstream {
  readonly name: string;
  readonly policy: Policy<'client'>;
  readonly runtime: Runtime;
  readonly target: Target;
  readonly connections: Connections;
  readonly endpoints = new Endpoints();
  /** In lower case. */
  readonly correlationHeader: string;
  readonly #origin: string;
  readonly #headers: Record<string, string> = { ...DEFAULT_HEADERS };
  readonly #headersForCall: (() => HeaderValues) | undefined;
  #staleCache: StaleCache | undefined;

  constructor(policy: Policy<'client'>, runtime: Runtime, options: ConnectionOptions, correlationHeader: string) {
    const baseUrl = new URL(options.baseUrl);
    this.name = policy.name;
    this.policy = policy;
    this.runtime = runtime;
    this.target = new Target(policy.name, baseUrl);
    this.connections = new Connections(this.target.origin, options);
    this.correlationHeader = correlationHeader.toLowerCase();
    this.#origin = baseUrl.origin;

    if (baseUrl.username || baseUrl.password) {
      const credentials = decodeURIComponent(`${baseUrl.username}:${baseUrl.password}`);
      this.#headers.authorization = `Basic ${Buffer.from(credentials).toString('base64')}`;
    }
    if (typeof options.headers === 'function') this.#headersForCall = options.headers;
    else addHeaders(this.name, this.#headers, options.headers);
  }

  get staleCache(): StaleCache {
    this.#staleCache ??= new StaleCache();
    return this.#staleCache;
  }

  /** The client's headers under a call's own, with lower-case names. */
  headersWith(own: HeaderValues | Headers | undefined): Record<string, string> {
    const headers = { ...this.#headers };
    addHeaders(this.name, headers, this.#headersForCall?.());
    const { host } = headers;
    addHeaders(this.name, headers, own);
    // As in `fetch`, a call cannot choose the host: an incoming request's names this service, not the upstream.
    if (headers.host !== host) addHeaders(this.name, headers, { host });
    // Part of a compressed body could not be decompressed.
    if (headers.range !== undefined) headers['accept-encoding'] = 'identity';
    return headers;
  }

  request(method: string, path: string, headers: Record<string, string>, body: Payload): WireRequest {
    // undici measures any body but a stream, and a length that was passed on may be another body's.
    if (headers['content-length'] !== undefined && !(body instanceof Upload)) delete headers['content-length'];
    return { origin: this.#origin, path, method, headers, body };
  }

  /** Slows the pace to what a reply says that the upstream will take. `Retry-After` outranks `RateLimit`. */
  heedQuota({ status, headers }: Reply): void {
    const { pacer, bulkhead } = this.policy;
    if (!pacer.isOn) return;
    const epochMs = this.runtime.clock.epochMs();
    // A replay's `Retry-After` is as old as the reply.
    const isAskingToWait = (status === 429 || status === 503) && !isReplay(headers);
    const waitMs = isAskingToWait ? retryAfterMs(headers, epochMs) : undefined;
    const quota = waitMs === undefined ? announcedQuota(headers, epochMs) : { remaining: 0, forMs: waitMs };
    if (quota !== undefined) pacer.slowDown(quota.remaining, quota.forMs, bulkhead.running - 1);
  }
}
