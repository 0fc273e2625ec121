import { isReplay, type Policy, type Runtime } from '@muruna/core';
import { Connections } from './connections.ts';
import type { Reply, WireRequest } from './exchange.ts';
import { InvalidRequestError } from './invalid-request.ts';
import { ACCEPT_ENCODING } from './reply-body.ts';
import { announcedQuota, retryAfterMs } from './reply-headers.ts';
import type { Payload } from './request-body.ts';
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
  /** In lower case. */
  readonly correlationHeader: string;
  readonly #origin: string;
  readonly #headers: Record<string, string> = { 'accept-encoding': ACCEPT_ENCODING };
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
    else this.#addHeaders(this.#headers, options.headers);
  }

  get staleCache(): StaleCache {
    this.#staleCache ??= new StaleCache();
    return this.#staleCache;
  }

  /** The client's headers under a call's own, with lower-case names. */
  headersWith(own: HeaderValues | Headers | undefined): Record<string, string> {
    const headers = { ...this.#headers };
    this.#addHeaders(headers, this.#headersForCall?.());
    this.#addHeaders(headers, own);
    return headers;
  }

  request(method: string, path: string, headers: Record<string, string>, body: Payload): WireRequest {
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

  #addHeaders(headers: Record<string, string>, values: HeaderValues | Headers | undefined): void {
    if (values === undefined || values === null) return;
    if (typeof values !== 'object') throw new InvalidRequestError(this.name, 'headers must be an object.');
    if (values instanceof Promise) {
      throw new InvalidRequestError(
        this.name,
        'headers must be ready, not a promise. Refresh tokens in the background.',
      );
    }
    for (const [name, value] of Symbol.iterator in values ? (values as Headers) : Object.entries(values)) {
      if (value === undefined || value === null) delete headers[name.toLowerCase()];
      else if (typeof value === 'function' || (typeof value === 'object' && !Array.isArray(value)))
        throw new InvalidRequestError(this.name, 'a header value is an object or a function. Pass text or a number.');
      else headers[name.toLowerCase()] = String(value);
    }
  }
}
