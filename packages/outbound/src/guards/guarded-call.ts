import type { IncomingHttpHeaders } from 'node:http';
import { finished, isErrored, isReadable, type Readable } from 'node:stream';
import {
  type Access,
  type AttemptContext,
  CallError,
  type CallSources,
  type CallTarget,
  type Diagnosis,
  type FaultSettings,
  GUARDED_CALL,
  type HttpExchange,
  IDEMPOTENCY_KEY_HEADER,
  MurunaError,
  type Operation,
  SAFE_METHODS,
  TimeoutError,
  UpstreamStatusError,
  UpstreamUnreachableError,
  unwatchAbort,
  watchAbort,
} from '@muruna/core';
import { diagnoseHttpError, isRefusal } from '../diagnosis.ts';
import type { Reply } from '../exchange.ts';
import { ask } from '../http-operation.ts';
import { isIdempotent, isRepeatableWrite, isSafeToRepeat } from '../repeatable.ts';
import { isJson, parseErrorData } from '../reply-body.ts';
import { askedWaitMs } from '../reply-headers.ts';
import type { Upstream } from '../upstream.ts';
import type { BodyBreak } from '../watched-body.ts';
import { bodyOf, isTimeout, NOT_CONNECTED } from '../watched-calls.ts';
import type { Sending } from './sending.ts';

/** What a guard can see of a call without disturbing it. */
export interface Outgoing {
  readonly url: URL;
  readonly method: string;
  /** Given a lower-case name. */
  header(name: string): unknown;
  readonly body?: unknown;
  readonly signal?: AbortSignal | undefined;
  /** False where the library does the retrying. */
  readonly mayRetry: boolean;
}

export interface ReplyHead {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
}

const GUARDED_ONCE: CallSources = { ...GUARDED_CALL, own: { retry: false } };

/** Any other error is the caller's own, such as a bad option or a missing file. */
const BROKEN_CONNECTION =
  /^(?:ECONN\w+|EPIPE|ETIMEDOUT|E(?:HOST|NET)UNREACH|EPROTO|ERR_NETWORK|UND_ERR_(?:SOCKET|\w+_TIMEOUT))$/;

/** The code of Muruna's errors in axios and in an agent. No library retries it, as they do `ETIMEDOUT`. */
export const NOT_RETRIED = 'ECONNABORTED';

/** The application's own timeout is a failure only after this long, since earlier work may have used most of it. */
const MIN_TIMED_OUT_MS = 1000;

/** One call that another library sends, as a policy runs it. A subclass deals with that library and its reply. */
export abstract class GuardedCall<R> implements Operation<R> {
  readonly access: Access;
  readonly target: CallTarget;
  /** Of several replicas, the call stays with the one that it names. */
  readonly origin: string;
  readonly signal: AbortSignal | undefined;
  readonly settings: CallSources;
  readonly isRepeatable: boolean;
  readonly isHedgeable = false;
  readonly runsUserCode = false;
  readonly endsAtHeaders = true;
  mayHaveApplied = false;
  protected readonly upstream: Upstream;
  protected readonly outgoing: Outgoing;
  /** What the caller stopped the call with, if not through `signal`. */
  protected stoppedWith: unknown;
  readonly #hasIdempotencyKey: boolean;
  #sentAt = Infinity;
  /** Undefined until the latest attempt has been given to the library. */
  #sending: Sending | undefined;
  /** The library's promise while it is sending. It is kept after an abort, so that the application gets the library's own error. */
  #pending: Promise<R> | undefined;
  /** How the latest attempt failed: as the policy sees it, and as the library gave it. */
  #failure: { readonly error: unknown; readonly reply?: R; readonly thrown?: unknown } | undefined;

  constructor(upstream: Upstream, outgoing: Outgoing) {
    const { url, method, header } = outgoing;
    const body = typeof outgoing.body === 'string' ? outgoing.body : undefined;
    const key = String(header(IDEMPOTENCY_KEY_HEADER) ?? '').trim();
    const headers: Record<string, string> = {};
    for (const name of ['authorization', 'cookie']) if (header(name)) headers[name] = String(header(name));
    const request = { origin: url.origin, path: url.pathname + url.search, method, headers, body };
    this.upstream = upstream;
    this.outgoing = outgoing;
    this.origin = url.origin;
    this.target = upstream.endpoints.targetOf(request, undefined, headers);
    this.access = SAFE_METHODS.has(method) || isSafeToRepeat(upstream, outgoing, body) ? 'read' : 'write';
    this.signal = outgoing.signal;
    this.#hasIdempotencyKey = key !== '';
    this.isRepeatable = this.access === 'read' || isRepeatableWrite(method, key);
    const isSafeToResend = this.access === 'read' || isIdempotent(method);
    const isStream = 'pipe' in Object(outgoing.body) || Symbol.asyncIterator in Object(outgoing.body);
    this.settings = outgoing.mayRetry && isSafeToResend && !isStream ? GUARDED_CALL : GUARDED_ONCE;
    upstream.quota.noteRequest(request.path, header);
    upstream.noteGuardedCall();
  }

  /** Has the library send one attempt, with `added` beside the call's own headers. */
  protected abstract send(attempt: AttemptContext, added: [string, string][], sending: Sending): Promise<R>;
  protected abstract headOf(reply: R): ReplyHead;
  /** The body, for `isFailure`. The caller must still be able to read it. */
  protected abstract peek(reply: R): Promise<Buffer> | Buffer;
  /** The body's stream, if it is still arriving when the caller gets the reply. */
  protected abstract streamOf(reply: R): unknown;
  /** Muruna's error as the library would give it, thrown or as a reply. */
  protected abstract translate(error: CallError): R | Promise<R>;

  /** Gives what the library gave for the last attempt. */
  run(): Promise<R> {
    return this.upstream.policy.execute(this).catch((error: CallError) => {
      if (this.signal?.aborted && this.#pending) return this.#pending;
      const failure = this.#failure;
      if (failure?.error === error) return failure.reply ?? Promise.reject(failure.thrown);
      this.#discardReply();
      return this.translate(error);
    });
  }

  prepare({ record }: AttemptContext): void {
    const { method, url } = this.outgoing;
    const headers = record.request ? { [this.upstream.correlationHeader]: record.request.correlationId } : {};
    record.http = { method, origin: new URL(url.origin), headers, status: undefined };
    this.#sending = undefined;
    this.#discardReply();
  }

  async start(attempt: AttemptContext): Promise<R> {
    const { url, method, header } = this.outgoing;
    const { name, quota, isFailure, runtime } = this.upstream;
    const http = attempt.record.http as HttpExchange;
    // A header that the call has may be signed, so none is replaced.
    const added = Object.entries(http.headers).filter(([name]) => !header(name));
    this.#sending = { url, method, isToGlobalFetch: false, requests: 0 };
    this.#sentAt = runtime.clock.now();
    let reply: R;
    try {
      this.#pending = this.send(attempt, added, this.#sending);
      reply = await this.#pending;
    } catch (thrown) {
      const error = this.explain(thrown);
      if (!attempt.abortReason) this.#failure = { error, thrown };
      throw error;
    } finally {
      if (!this.signal?.aborted) this.#pending = undefined;
    }
    const head = this.headOf(reply);
    const { status, headers } = head;
    http.status = status;
    quota.noteReply(head as Reply);
    const isBad = status >= 400;
    const bytes = isFailure && (isBad || isJson(headers)) ? await this.peek(reply) : undefined;
    const data = bytes && parseErrorData(name, bytes, headers);
    const verdict = isFailure && ask(isFailure, { status, headers, data });
    if (!isBad && verdict !== true) {
      const body = bodyOf(this.latestRequest);
      if (body?.mayFail)
        attempt.streamEnd = new Promise((resolve) =>
          body.follow(runtime, (broken) => resolve(broken && this.#failureOf(broken))),
        );
      return reply;
    }
    const error = new UpstreamStatusError(name, status, headers, data);
    error.retryAfterMs = askedWaitMs(status, headers, runtime.clock.epochMs());
    if (verdict !== undefined) error.isFailure = verdict;
    if (!attempt.abortReason) this.#failure = { error, reply };
    throw error;
  }

  /** Undefined unless the dependency broke the body. The application gets its library's own error either way. */
  #failureOf({ isLost, error }: BodyBreak): CallError | undefined {
    const { name, runtime } = this.upstream;
    if (isLost && !this.signal?.aborted)
      return new UpstreamUnreachableError(name, 'the connection was lost during the response body');
    this.stoppedWith ??= error;
    if (!this.#hasCallerTimedOut) return undefined;
    const waitedMs = Math.round(runtime.clock.now() - this.#sentAt);
    const message = `The response body from ${name} timed out after ${waitedMs} ms (the HTTP library's own timeout)`;
    return Object.assign(new TimeoutError(name, 'attempt', waitedMs), { message });
  }

  /** Turns a library's error into one that the policy can judge. It keeps only the code, since the rest can hold the whole request. */
  protected explain(thrown: unknown): CallError {
    const { name } = this.upstream;
    const { cause, code: own } = Object(thrown);
    // axios's fetch adapter wraps the error of `fetch`, which wraps the socket's.
    const code = String(cause?.cause?.code ?? cause?.code ?? own);
    if (this.signal?.aborted || !(NOT_CONNECTED.test(code) || BROKEN_CONNECTION.test(code))) {
      return new CallError('CANCELLED', name, `The call to ${name} was aborted, or failed inside its HTTP library`);
    }
    return new UpstreamUnreachableError(name, code, { cause: Object.assign(new Error(code), { code }) });
  }

  /** Whether the attempt was held up on this side, as by the caller's own upload. */
  protected get isWaitingForCaller(): boolean {
    const body = this.outgoing.body as Readable;
    return Boolean(isReadable(body) || isErrored(body));
  }

  /** The library's own object for the request, if the watcher saw it being sent. */
  protected get latestRequest(): object | undefined {
    return this.#sending?.request;
  }

  /** A request's deadline is left out, since its own caller may have chosen that. */
  get #hasCallerTimedOut(): boolean {
    const reason = this.signal?.aborted ? this.signal.reason : this.stoppedWith;
    if (reason === undefined || reason instanceof MurunaError || reason?.cause instanceof MurunaError) return false;
    return isTimeout(reason) && this.upstream.runtime.clock.now() - this.#sentAt >= MIN_TIMED_OUT_MS;
  }

  diagnose(error: unknown): Diagnosis {
    const hasIdempotencyKey = this.#hasIdempotencyKey;
    const isRedirected = (this.#sending?.requests ?? 0) > 1;
    const isNotConnected = error instanceof UpstreamUnreachableError && NOT_CONNECTED.test(Object(error.cause).code);
    const wasSent = this.#sending !== undefined && (isRedirected || !isNotConnected);
    if (this.access === 'write' && wasSent)
      this.mayHaveApplied ||= isRedirected || !isRefusal(error, hasIdempotencyKey);
    const isWaitingForCaller = wasSent && this.isWaitingForCaller;
    if (wasSent && !isWaitingForCaller && this.#hasCallerTimedOut) return { cause: 'outage', retry: 'no' };
    const diagnosis = diagnoseHttpError(error, { isRepeatable: true, hasIdempotencyKey, wasSent, isWaitingForCaller });
    // The library's own timeout covers the whole call, so no retry follows it.
    return error instanceof TimeoutError && error === this.#failure?.error ? { ...diagnosis, retry: 'no' } : diagnosis;
  }

  injectedError({ kind, status }: FaultSettings): unknown {
    const { name } = this.upstream;
    return kind === 'reset'
      ? new UpstreamUnreachableError(name, 'injected reset')
      : new UpstreamStatusError(name, status);
  }

  fallback(): undefined {
    return undefined;
  }

  /** Gives `send` a signal for the attempt's time limit and the caller's own abort, which also stops the reply's body. */
  protected async withSignal(attempt: AttemptContext, send: (signal?: AbortSignal) => Promise<R>): Promise<R> {
    const own = this.signal;
    if (attempt.allowedMs === Infinity) return send();
    if (own === undefined) return send(attempt.signal);
    // `AbortSignal.any` would leak on a long-lived signal.
    const both = new AbortController();
    const follower = { cancel: (reason: unknown) => both.abort(own.aborted ? own.reason : reason) };
    attempt.onAbort = follower.cancel;
    watchAbort(own, follower);
    let stream: Readable | undefined;
    try {
      const reply = await send(both.signal);
      stream = this.streamOf(reply) as Readable | undefined;
      return reply;
    } finally {
      if (stream && isReadable(stream)) finished(stream, () => unwatchAbort(own, follower));
      else unwatchAbort(own, follower);
    }
  }

  /** A reply that nobody reads would hold its connection. */
  #discardReply(): void {
    const stream = Object(this.#failure?.reply && this.streamOf(this.#failure.reply));
    this.#failure = undefined;
    stream.destroy?.();
    stream.cancel?.().catch(() => undefined);
  }
}
