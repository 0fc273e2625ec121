import { type AttemptContext, type Fallback, type FallbackOption, fallbackValue, isFinalAnswer } from '@muruna/core';
import type { Reply, WireRequest } from './exchange.ts';
import { HttpOperation } from './http-operation.ts';
import { parseData } from './reply-body.ts';
import { StaleCache } from './stale-cache.ts';
import type { ClientResponse, RequestOptions } from './types.ts';
import type { Upstream } from './upstream.ts';

/** A call through `get`, `post` and the like: the whole reply, parsed. */
export class DataOperation<T> extends HttpOperation<ClientResponse<T>> {
  readonly #fallback: FallbackOption<T> | undefined;
  readonly #staleKey: string | undefined;

  constructor(upstream: Upstream, request: WireRequest, endpoint: string | undefined, options: RequestOptions<T>) {
    super(upstream, request, options, endpoint);
    this.#fallback = options.fallback;
    this.hasMadeUpKey = options.idempotencyKey === true;
    if (upstream.policy.settings.staleIfErrorMs && request.method === 'GET' && request.body === undefined) {
      this.#staleKey = StaleCache.keyOf(request, upstream.correlationHeader);
    }
  }

  /**
   * A 301 or 302 does not say whether a POST or PATCH was carried out. A GET in its place could report a lost write as
   * done, and sending it again could apply it twice.
   */
  protected override redirectOf(reply: Reply): WireRequest | undefined {
    const { method } = reply.request;
    return reply.status < 303 && (method === 'POST' || method === 'PATCH') ? undefined : super.redirectOf(reply);
  }

  protected accept(reply: Reply, attempt: AttemptContext): ClientResponse<T> {
    const { upstream } = this;
    const { status, headers, bytes } = reply;
    // Parsed first, so that a broken reply never replaces the last good one.
    const data = status < 300 ? (parseData(upstream.name, bytes, headers) as T) : undefined;
    const error = this.errorFor(reply, status < 300, data);
    if (this.#staleKey !== undefined && (error === undefined || isFinalAnswer(error))) {
      upstream.staleCache.update(this.#staleKey, reply, upstream.runtime.clock.now());
    }
    if (error !== undefined) throw error;
    return { status, headers, data: data as T, attempts: attempt.call.attempts, degraded: false };
  }

  fallback(error: unknown, attempts: number): Fallback<ClientResponse<T>> | undefined {
    const stale = this.#staleCopy(attempts);
    const fallback = this.#fallback;
    if (stale !== undefined || fallback === undefined) return stale;
    const produce = async (): Promise<ClientResponse<T>> => {
      return { status: 200, headers: {}, data: await fallbackValue<T>(fallback, error), attempts, degraded: true };
    };
    return { source: 'fallback', produce };
  }

  #staleCopy(attempts: number): Fallback<ClientResponse<T>> | undefined {
    const { upstream } = this;
    const { staleIfErrorMs } = upstream.policy.settings;
    if (this.#staleKey === undefined || !staleIfErrorMs) return undefined;
    const stale = upstream.staleCache.find(this.#staleKey, upstream.runtime.clock.now() - staleIfErrorMs);
    if (stale === undefined) return undefined;
    const { status, headers, bytes } = stale;
    const data = parseData(upstream.name, bytes, headers) as T;
    return { source: 'stale', produce: () => ({ status, headers, data, attempts, degraded: true }) };
  }
}
