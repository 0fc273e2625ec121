import {
  CallError,
  type Diagnosis,
  IDEMPOTENCY_KEY_HEADER,
  isThrottled,
  keyDigest,
  TimeoutError,
  UpstreamStatusError,
  UpstreamUnreachableError,
} from '@muruna/core';
import type { Reply, WireRequest } from './exchange.ts';
import { FetchOperation } from './fetch-operation.ts';
import { type ResponseContext, toResponse } from './fetch-response.ts';
import type { HttpOptions } from './http-operation.ts';
import { isJson } from './reply-body.ts';
import { retryAfterMs } from './reply-headers.ts';
import type { Sdk } from './sdks.ts';
import type { Upstream } from './upstream.ts';

/** An SDK knows a broken connection by the `TypeError` that standard `fetch` gives. */
function bodyError(error: unknown): unknown {
  return error instanceof UpstreamUnreachableError ? new TypeError('terminated', { cause: error }) : error;
}

/** One `fetch` by an SDK. The SDK still retries what the client does not, and their retries never multiply. */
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
    const own = this.settings?.own;
    this.settings = { defaults: sdk.defaults, own: this.#hasUsedRetries ? { ...own, retry: false } : own };
  }

  /** The SDK sends it again after a hang or a reset, and cannot be told not to. So the client does not. */
  override diagnose(error: unknown): Diagnosis {
    const diagnosis = super.diagnose(error);
    return error instanceof UpstreamStatusError || diagnosis.isGeneral ? diagnosis : { ...diagnosis, retry: 'no' };
  }

  /** Waits for a whole JSON body, because an SDK treats a stall as a timeout only if `fetch` itself throws. */
  override async respond(reply: Reply, context: ResponseContext): Promise<Response> {
    const response = toResponse(reply, { ...context, bodyError });
    if (reply.stream?.isComplete !== false || !isJson(reply.headers)) return response;
    await response
      .clone()
      .body?.pipeTo(new WritableStream())
      .catch((error: unknown) => {
        this.signal?.throwIfAborted();
        if (!(error instanceof TimeoutError)) return;
        error.mayHaveApplied = this.access === 'write';
        this.recover(error);
      });
    return response;
  }

  /** A throttled write is retried here, because the application may have switched the SDK's retries off. */
  protected override mayResendAfter(error: unknown): boolean {
    return error instanceof UpstreamStatusError && isThrottled(error);
  }

  /** Only `Retry-After` counts. A quota's reset can be minutes away, and the SDK would retry much sooner. */
  protected override waitAskedBy({ upstreamHeaders }: UpstreamStatusError): number | undefined {
    return retryAfterMs(upstreamHeaders, this.upstream.runtime.clock.epochMs());
  }

  override recover(error: unknown): Reply {
    if (!(error instanceof CallError) || error.code === 'CANCELLED') return super.recover(error);
    const hasUsedRetries = this.#hasUsedRetries || this.#hasNoRetriesLeft(error);
    const isStatus = error instanceof UpstreamStatusError;
    if (isStatus && hasUsedRetries) {
      const reply = super.recover(error);
      return { ...reply, headers: { ...reply.headers, [this.#sdk.retryHeader]: 'false' } };
    }
    error.mayHaveApplied ||= this.#mayHaveAppliedBefore;
    // The deadline can end the client's retries early. The SDK's next try must not start them again.
    const hasRetried = hasUsedRetries || error.attempts > 1;
    const at = this.upstream.runtime.clock.now();
    const failure = { at, hasUsedRetries: hasRetried, mayHaveApplied: error.mayHaveApplied };
    if (!isStatus || hasRetried) this.upstream.sdkFailures.add(this.#identity, failure);
    return super.recover(isStatus ? error : this.#sdk.throwable(error));
  }

  /** Retries that are off in the code are left to the SDK. Off by an operator's override, they are off for it too. */
  #hasNoRetriesLeft({ attempts }: CallError): boolean {
    const { policy } = this.upstream;
    const { retry } = policy.settingsFor(this.settings);
    if (retry === false) return policy.sources.overrides.some((layer) => Reflect.get(layer, 'retry') === false);
    return attempts > 1 && attempts >= retry.attempts;
  }
}
