import { type CallError, type CallOptions, SHOULD_RETRY_HEADER, TimeoutError } from '@muruna/core';
import { LRUCache } from 'lru-cache';
import { STRIPE_SHOULD_RETRY_HEADER } from './reply-headers.ts';

/** An SDK that has a timeout and retries of its own. */
export interface Sdk {
  /** It sends this with every request. */
  readonly requestHeader: string;
  /** `false` in this header of a reply stops its retries. */
  readonly retryHeader: string;
  /** The timeout is just under the SDK's, because the SDK's abort would not count as a failure. The backoff is at least the SDK's. */
  readonly defaults: CallOptions & { readonly timeoutMs: number };
  /** The start of the idempotency keys that it makes up, a new one for each call. */
  readonly madeUpKeyPrefix: string;
  /** What to throw so that Muruna's error is still inside the SDK's. */
  throwable(error: CallError): Error;
}

const RETRY = { baseMs: 1000, jitter: 'equal' } as const;

const SDKS: readonly Sdk[] = [
  {
    // OpenAI's, Anthropic's, and others from the same generator.
    requestHeader: 'x-stainless-retry-count',
    retryHeader: SHOULD_RETRY_HEADER,
    defaults: { timeoutMs: 599_000, retry: RETRY },
    madeUpKeyPrefix: 'stainless-node-retry-',
    // It discards an error whose text, or whose cause's text, speaks of a timeout.
    throwable: (error) =>
      error instanceof TimeoutError
        ? new Error('fetch failed', { cause: new Error('No answer came in time', { cause: error }) })
        : error,
  },
  {
    requestHeader: 'x-stripe-client-user-agent',
    retryHeader: STRIPE_SHOULD_RETRY_HEADER,
    defaults: { timeoutMs: 79_000, retry: RETRY },
    madeUpKeyPrefix: 'stripe-node-retry-',
    throwable: (error) => error,
  },
];

/** An SDK always gives a signal and never a `Host`. That tells its calls from those that forward an incoming request's headers. */
export function sdkOf(headers: Headers, signal: AbortSignal | undefined): Sdk | undefined {
  if (signal === undefined || headers.has('host')) return undefined;
  const sdk = SDKS.find(({ requestHeader }) => headers.has(requestHeader));
  // In whole seconds, rounded down, so it can only lengthen the default.
  const timeoutMs = (Number(/^\d{1,7}$/.exec(headers.get('x-stainless-timeout') ?? '')) - 1) * 1000;
  return sdk && timeoutMs > sdk.defaults.timeoutMs ? { ...sdk, defaults: { ...sdk.defaults, timeoutMs } } : sdk;
}

export function isMadeUpKey(key: string): boolean {
  return SDKS.some(({ madeUpKeyPrefix }) => key.startsWith(madeUpKeyPrefix));
}

const MAX_FAILURES = 1000;

/** Longer than either SDK waits between two tries. */
const REMEMBERED_MS = 10_000;

interface SdkFailure {
  readonly at: number;
  readonly hasUsedRetries: boolean;
  readonly mayHaveApplied: boolean;
}

/** An SDK cannot be told not to retry after a thrown error, so we remember the request, to recognise that retry. */
export class SdkFailures {
  readonly #byRequest = new LRUCache<string, SdkFailure>({ max: MAX_FAILURES });

  add(request: string, failure: SdkFailure): void {
    this.#byRequest.set(request, failure);
  }

  take(request: string, now: number): SdkFailure | undefined {
    const failure = this.#byRequest.get(request);
    this.#byRequest.delete(request);
    return failure !== undefined && now - failure.at < REMEMBERED_MS ? failure : undefined;
  }
}
