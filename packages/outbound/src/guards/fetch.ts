import { type AttemptContext, type CallError, keyDigest, TimeoutError, UpstreamStatusError } from '@muruna/core';
import { LRUCache } from 'lru-cache';
import { isMocked } from '../mocks.ts';
import { type Sdk, sdkOf } from '../sdks.ts';
import type { Upstream } from '../upstream.ts';
import { clientFor } from './covering.ts';
import { GuardedCall, type Outgoing, type ReplyHead } from './guarded-call.ts';
import { type Sending, sendingOf, whileSending } from './sending.ts';

type Fetch = typeof fetch;
type PlainFetch = (sending: Sending, init: RequestInit | undefined) => Promise<Response>;

interface FetchRequest extends Outgoing {
  readonly input: Parameters<Fetch>[0];
  readonly init: RequestInit | undefined;
  readonly headers: Headers;
  readonly sdk: Sdk | undefined;
}

/** Node.js 20 cancels a reply's body when a clone of it is collected. */
const clones = new WeakMap<Response, Response>();

/** An SDK sends any call again after a thrown error, so its next tries at a write that we timed out get that error. */
const MAX_TIMED_OUT_WRITES = 1000;
const timedOutWrites = new LRUCache<string, Error>({ max: MAX_TIMED_OUT_WRITES });

class FetchCall extends GuardedCall<Response> {
  declare protected readonly outgoing: FetchRequest;
  readonly #plain: PlainFetch;

  constructor(upstream: Upstream, request: FetchRequest, plain: PlainFetch) {
    super(upstream, request);
    this.#plain = plain;
  }

  get #identity(): string {
    const { url, header } = this.outgoing;
    return keyDigest(`${url} ${this.target.item} ${header('authorization')}`);
  }

  override run(): Promise<Response> {
    if (this.outgoing.sdk === undefined || this.isRepeatable) return super.run();
    const isRetry = Number(this.outgoing.header('x-stainless-retry-count')) > 0;
    const earlier = isRetry ? timedOutWrites.get(this.#identity) : undefined;
    if (!isRetry) timedOutWrites.delete(this.#identity);
    return earlier ? Promise.reject(earlier) : super.run();
  }

  protected send(attempt: AttemptContext, added: [string, string][], sending: Sending): Promise<Response> {
    const { input, init, headers } = this.outgoing;
    return this.withSignal(attempt, (signal) => {
      if (signal === undefined && added.length === 0) return this.#plain(sending, init);
      // A `Request` loses its referrer to any `init`, and a test's stub expects headers in the form that it was given.
      const kept = input instanceof Request && { referrer: input.referrer, referrerPolicy: input.referrerPolicy };
      const given = init?.headers ?? (kept ? headers : {});
      const changes: RequestInit = signal ? { signal } : {};
      if (added.length > 0 && Symbol.iterator in given)
        changes.headers = new Headers([...(given as Headers), ...added]);
      else if (added.length > 0) changes.headers = { ...given, ...Object.fromEntries(added) };
      return this.#plain(sending, { ...kept, ...init, ...changes });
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

const UNREADABLE = { url: new URL('about:invalid'), method: 'GET' };

/** Undefined for arguments that `fetch` will refuse in its own way, though a test's stub may not. */
function requestOf(input: FetchRequest['input'], init: RequestInit | undefined): FetchRequest | undefined {
  const request = input instanceof Request ? input : undefined;
  try {
    const headers = new Headers(init?.headers ?? request?.headers);
    const signal = (init?.signal === undefined ? request?.signal : init.signal) ?? undefined;
    const sdk = sdkOf(headers, signal);
    const url = new URL(request?.url ?? String(input));
    const method = (init?.method ?? request?.method ?? 'GET').toUpperCase();
    const header = (name: string): unknown => headers.get(name);
    return {
      input,
      init,
      url,
      method,
      headers,
      header,
      body: init?.body ?? request?.body,
      signal,
      sdk,
      mayRetry: !sdk,
    };
  } catch {
    return undefined;
  }
}

/** It calls the `fetch` that it found, so that it can take that one's place. A test's later mock comes first. */
export function guardFetch(upstreams: readonly Upstream[]): Fetch {
  const found = globalThis.fetch;
  const wasMocked = isMocked();

  return async function guarded(...given): Promise<Response> {
    const [input, init] = given;
    if (init instanceof Request) return guarded(new Request(input, init));
    const request = requestOf(input, init);
    const { url, method } = request ?? UNREADABLE;
    if (sendingOf(method, url.host)?.isToGlobalFetch) return found(...given);
    const isToGlobalFetch = globalThis.fetch !== guarded && (wasMocked || isMocked());
    const next = isToGlobalFetch ? globalThis.fetch : found;
    const upstream = request && clientFor(upstreams, method, url);
    if (upstream === undefined && !isToGlobalFetch) return next(...given);
    const plain: PlainFetch = (sending, changed) =>
      whileSending(Object.assign(sending, { isToGlobalFetch }), () =>
        changed === init ? next(...given) : next(input, changed),
      );
    if (request && upstream) return new FetchCall(upstream, request, plain).run();
    return plain({ url, method, isToGlobalFetch, requests: 0, isUnguarded: true }, init);
  };
}
