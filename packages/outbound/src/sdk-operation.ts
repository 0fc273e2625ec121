import { CallError, IDEMPOTENCY_KEY_HEADER, isThrottled, keyDigest, UpstreamStatusError } from '@muruna/core';
import type { Reply, WireRequest } from './exchange.ts';
import { FetchOperation } from './fetch-operation.ts';
import type { HttpOptions } from './http-operation.ts';
import { retryAfterMs } from './reply-headers.ts';
import type { Sdk } from './sdks.ts';
import type { Upstream } from './upstream.ts';

/** One try of an SDK's. The SDK still retries what the client does not, and their retries never multiply. */
export class SdkOperation extends FetchOperation {
  readonly #sdk: Sdk;
  readonly #identity: string;
  readonly #hasUsedRetries: boolean;
  readonly #mayHaveAppliedBefore: boolean;

  constructor(upstream: Upstream, request: WireRequest, options: HttpOptions, standard: Request, sdk: Sdk) {
    super(upstream, request, options, standard);
    const { authorization, [IDEMPOTENCY_KEY_HEADER]: key } = request.headers;
    this.#sdk = sdk;
    this.#identity = keyDigest(`${this.target.endpoint} ${this.target.item} ${key} ${authorization}`);
    const earlier = upstream.sdkFailures.take(this.#identity, upstream.runtime.clock.now());
    this.#hasUsedRetries = earlier?.hasUsedRetries ?? false;
    this.#mayHaveAppliedBefore = earlier?.mayHaveApplied ?? false;
    this.hasMadeUpKey = key?.startsWith(sdk.madeUpKeyPrefix) ?? false;
    const own = this.settings?.own;
    this.settings = { defaults: sdk.defaults, own: this.#hasUsedRetries ? { ...own, retry: false } : own };
  }

  /** The SDK would send it again too, but the application may have switched that off. */
  protected override mayResendAfter(error: unknown): boolean {
    return error instanceof UpstreamStatusError && isThrottled(error);
  }

  /** A quota's reset can be minutes away, and the SDK would try again well before. */
  protected override waitAskedBy({ upstreamHeaders }: UpstreamStatusError): number | undefined {
    return retryAfterMs(upstreamHeaders, this.upstream.runtime.clock.epochMs());
  }

  override recover(error: unknown): Reply {
    if (!(error instanceof CallError) || error.code === 'CANCELLED') return super.recover(error);
    const hasUsedRetries = this.#hasUsedRetries || this.#hasNoRetriesLeft(error);
    if (error instanceof UpstreamStatusError) {
      const reply = super.recover(error);
      return hasUsedRetries ? { ...reply, headers: { ...reply.headers, [this.#sdk.retryHeader]: 'false' } } : reply;
    }
    error.mayHaveApplied ||= this.#mayHaveAppliedBefore;
    const at = this.upstream.runtime.clock.now();
    this.upstream.sdkFailures.add(this.#identity, { at, hasUsedRetries, mayHaveApplied: error.mayHaveApplied });
    return super.recover(this.#sdk.throwable(error));
  }

  /** Retries that are off in the code are left to the SDK. Off by an operator's override, they are off for it too. */
  #hasNoRetriesLeft({ attempts }: CallError): boolean {
    const { policy } = this.upstream;
    const { retry } = policy.settingsFor(this.settings);
    if (retry === false) return policy.sources.overrides.some((layer) => Reflect.get(layer, 'retry') === false);
    return attempts > 1 && attempts >= retry.attempts;
  }
}
