import { type AttemptContext, type CallError, keyDigest, TimeoutError, UpstreamStatusError } from '@muruna/core';
import { LRUCache } from 'lru-cache';
import { isMocked } from '../mocks.ts';
import { type Sdk, sdkOf } from '../sdks.ts';
import type { Upstream } from '../upstream.ts';
import { clientFor } from './covering.ts';
import { copyOfArguments, type FetchArguments, plainInit } from './fetch-arguments.ts';
import { GuardedCall, type Outgoing, type ReplyHead } from './guarded-call.ts';
import { type Sending, sendingOf, whileSending } from './sending.ts';

type Fetch = typeof fetch;
type PlainFetch = (sending: Sending, given: FetchArguments) => Promise<Response>;

interface FetchRequest extends Outgoing {
  readonly given: FetchArguments;
  readonly headers: Headers;
  readonly sdk: Sdk | undefined;
}

/** Node.js 20 cancels a reply's body when a clone of it is collected. */
const clones = new WeakMap<Response, Response>();

/** An SDK retries after any thrown error. If we timed out a write, its retries get the same error and are not sent. */
const MAX_TIMED_OUT_WRITES = 1000;
const timedOutWrites = new LRUCache<string, Error>({ max: MAX_TIMED_OUT_WRITES });

class FetchCall extends GuardedCall<Response> {
  declare protected readonly outgoing: FetchRequest;
  readonly #plain: PlainFetch;
  #given: FetchArguments;
  #isSent = false;

  constructor(upstream: Upstream, request: FetchRequest, plain: PlainFetch) {
    super(upstream, request);
    this.#plain = plain;
    this.#given = request.given;
  }

  get #identity(): string {
    const { url, header } = this.outgoing;
    return keyDigest(`${url} ${this.target.item} ${header('authorization')}`);
  }

  override run(): Promise<Response> {
    if (this.outgoing.sdk === undefined || this.isRepeatable) return this.#run();
    const isRetry = Number(this.outgoing.header('x-stainless-retry-count')) > 0;
    const earlier = isRetry ? timedOutWrites.get(this.#identity) : undefined;
    if (!isRetry) timedOutWrites.delete(this.#identity);
    return earlier ? Promise.reject(earlier) : this.#run();
  }

  /** `fetch` reads its arguments before it returns, so the caller may change them before a later attempt. */
  #run(): Promise<Response> {
    const outcome = super.run();
    if (!this.#isSent || this.upstream.policy.settingsFor(this.settings).retry !== false) {
      this.#given = copyOfArguments(this.#given, this.outgoing.headers);
    }
    return outcome;
  }

  protected send(attempt: AttemptContext, added: [string, string][], sending: Sending): Promise<Response> {
    const { headers } = this.outgoing;
    const [input, init] = this.#given;
    this.#isSent = true;
    return this.withSignal(attempt, (signal) => {
      if (signal === undefined && added.length === 0) return this.#plain(sending, this.#given);
      // A `Request` loses its referrer to any `init`, and a test's stub expects headers in the form that it was given.
      const kept = input instanceof Request && { referrer: input.referrer, referrerPolicy: input.referrerPolicy };
      const given = init?.headers ?? (kept ? headers : {});
      const changes: RequestInit = signal ? { signal } : {};
      if (added.length > 0 && Symbol.iterator in given)
        changes.headers = new Headers([...(given as Headers), ...added]);
      else if (added.length > 0) changes.headers = { ...given, ...Object.fromEntries(added) };
      return this.#plain(sending, [input, { ...kept, ...init, ...changes }]);
    });
  }

  /** A test's stub may give only part of a `Response`. */
  protected headOf(reply: Response): ReplyHead {
    const headers = Symbol.iterator in Object(reply?.headers) ? Object.fromEntries(reply.headers) : {};
    return { status: reply?.status, headers };
  }

  protected async peek(reply: Response): Promise<Buffer> {
    const chunks: Uint8Array[] = [];
    let room = this.upstream.policy.settings.maxResponseBytes;
    try {
      const clone = reply.clone();
      clones.set(reply, clone);
      for await (const chunk of clone.body?.values({ preventCancel: true }) ?? []) {
        chunks.push(chunk);
        room -= chunk.length;
        if (room < 0) break;
      }
      clone.body?.cancel().catch(() => undefined);
    } catch {
      // The caller meets the same error when it reads the body.
    }
    return Buffer.concat(chunks);
  }

  protected streamOf(reply: Response): unknown {
    return reply?.body;
  }

  protected translate(error: CallError): Response {
    const { sdk, signal } = this.outgoing;
    if (signal?.aborted) throw signal.reason;
    if (error instanceof UpstreamStatusError) return new Response(null, { status: error.upstreamStatus });
    const thrown = new TypeError('fetch failed', { cause: sdk?.throwable(error) ?? error });
    if (sdk && error instanceof TimeoutError && !this.isRepeatable) timedOutWrites.set(this.#identity, thrown);
    throw thrown;
  }
}

type Aim = Pick<Outgoing, 'url' | 'method'>;

const UNREADABLE: Aim = { url: new URL('about:invalid'), method: 'GET' };

function aimOf([input, init]: FetchArguments): Aim {
  const request = input instanceof Request ? input : undefined;
  try {
    return {
      url: new URL(request?.url ?? String(input)),
      method: (init?.method ?? request?.method ?? 'GET').toUpperCase(),
    };
  } catch {
    return UNREADABLE;
  }
}

/** Undefined for arguments that `fetch` will refuse in its own way, though a test's stub may not. */
function requestOf({ url, method }: Aim, original: FetchArguments): FetchRequest | undefined {
  const [input] = original;
  const request = input instanceof Request ? input : undefined;
  try {
    const init = plainInit(original[1]);
    const given: FetchArguments = init === original[1] ? original : [input, init];
    const headers = new Headers(init?.headers ?? request?.headers);
    const signal = (init?.signal === undefined ? request?.signal : init.signal) ?? undefined;
    const sdk = sdkOf(headers, signal);
    const header = (name: string): unknown => headers.get(name);
    return { given, url, method, headers, header, body: init?.body ?? request?.body, signal, sdk, mayRetry: !sdk };
  } catch {
    return undefined;
  }
}

/** It keeps the current global `fetch`, so that it can replace it. A mock that a test installs later is used instead. */
export function guardFetch(upstreams: readonly Upstream[]): Fetch {
  const found = globalThis.fetch;
  const wasMocked = isMocked();

  return async function guarded(...given): Promise<Response> {
    const [input, init] = given;
    if (init instanceof Request) return guarded(new Request(input, init));
    const aim = aimOf(given);
    const { url, method } = aim;
    if (sendingOf(method, url.host)?.isToGlobalFetch) return found(...given);
    const isToGlobalFetch = globalThis.fetch !== guarded && (wasMocked || isMocked());
    const next = isToGlobalFetch ? globalThis.fetch : found;
    const upstream = aim === UNREADABLE ? undefined : clientFor(upstreams, method, url);
    const request = upstream && requestOf(aim, given);
    if (request === undefined && !isToGlobalFetch) return next(...given);
    const plain: PlainFetch = (sending, changed) =>
      whileSending(Object.assign(sending, { isToGlobalFetch }), () => next(...changed));
    if (request && upstream) return new FetchCall(upstream, request, plain).run();
    return plain({ url, method, isToGlobalFetch, requests: 0, isUnguarded: true }, given);
  };
}
