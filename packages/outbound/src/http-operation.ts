import {
  type Access,
  type AttemptContext,
  type CallError,
  type CallSources,
  type CallTarget,
  DEADLINE_HEADER,
  type Diagnosis,
  ENVOY_DEADLINE_HEADER,
  type Fallback,
  type FaultSettings,
  type HttpExchange,
  IDEMPOTENCY_KEY_HEADER,
  type Operation,
  SAFE_METHODS,
  UpstreamStatusError,
  UpstreamUnreachableError,
} from '@muruna/core';
import { targetAtOrigin } from './any-origin/any-target.ts';
import { decode } from './content-coding.ts';
import { diagnoseHttpError, isRefusal } from './diagnosis.ts';
import { Exchange, type OpenStream, type Reply, type WireRequest } from './exchange.ts';
import { followRedirect } from './redirects.ts';
import { isIdempotent, isRepeatableWrite } from './repeatable.ts';
import { parseErrorData } from './reply-body.ts';
import { askedWaitMs } from './reply-headers.ts';
import { Upload } from './request-body.ts';
import type { Route } from './routes.ts';
import type { Tokens } from './tokens.ts';
import type { ReceivedReply, RequestOptions } from './types.ts';
import type { Upstream } from './upstream.ts';

export type HttpOptions = Pick<RequestOptions, 'signal' | 'timeoutMs' | 'retry' | 'safeToRepeat' | 'json'> & {
  readonly headers?: RequestOptions['headers'] | Headers;
};

function isRead({ method, path, body }: WireRequest, { json, safeToRepeat }: HttpOptions, upstream: Upstream): boolean {
  if (SAFE_METHODS.has(method)) return true;
  const rule = safeToRepeat ?? upstream.safeToRepeat;
  if (typeof rule !== 'function') return rule === true;
  const text =
    body instanceof Uint8Array ? new TextDecoder().decode(body) : typeof body === 'string' ? body : undefined;
  return rule({ method, path: path.split('?', 1)[0] as string, json, body: text }) === true;
}

/** One HTTP call, as a policy runs it. A subclass says what the caller gets for a reply. */
export abstract class HttpOperation<T> implements Operation<T> {
  readonly access: Access;
  readonly target: CallTarget;
  readonly signal: AbortSignal | undefined;
  readonly runsUserCode = false;
  origin: string | undefined;
  settings: CallSources | undefined;
  mayHaveApplied = false;
  protected hasMadeUpKey = false;
  protected readonly upstream: Upstream;
  protected readonly request: WireRequest;
  protected readonly openStream: OpenStream | undefined;
  /** Set when this call sends the client's token. */
  readonly #tokens: Tokens | undefined;
  /** The token that has got a 401. */
  #refusedToken: string | undefined;
  #hasResent = false;
  /** The latest attempt's first exchange. Only writes read it, and they run one attempt at a time. */
  #exchange: Exchange | undefined;

  constructor(upstream: Upstream, request: WireRequest, options: HttpOptions, endpoint?: string) {
    const { timeoutMs, retry } = options;
    const { tokens } = upstream;
    this.target = upstream.policy.isAnyOrigin
      ? targetAtOrigin(request)
      : upstream.endpoints.targetOf(request, endpoint, options.headers);
    this.origin = this.target.origin;
    this.access = isRead(request, options, upstream) ? 'read' : 'write';
    this.signal = options.signal ?? undefined;
    this.settings = timeoutMs === undefined && retry === undefined ? undefined : { own: { timeoutMs, retry } };
    this.#tokens = tokens !== undefined && request.headers.authorization === tokens.placeholder ? tokens : undefined;
    this.upstream = upstream;
    this.request = request;
  }

  get isHedgeable(): boolean {
    return this.access === 'read' && !(this.request.body instanceof Upload);
  }

  /** A key that the call made up would be a new one if the call were made again. */
  get isRepeatable(): boolean {
    const { method, headers } = this.request;
    const key = this.hasMadeUpKey ? undefined : headers[IDEMPOTENCY_KEY_HEADER];
    return this.access === 'read' || isRepeatableWrite(method, key);
  }

  get #isSafeToResend(): boolean {
    return this.access === 'read' || isIdempotent(this.request.method) || this.#hasIdempotencyKey;
  }

  get #hasIdempotencyKey(): boolean {
    return Boolean(this.request.headers[IDEMPOTENCY_KEY_HEADER]?.trim());
  }

  protected get maxRedirects(): number {
    return this.upstream.policy.settings.maxRedirects;
  }

  /** The request that a reply redirects to, if it is to be followed. */
  protected redirectOf(reply: Reply): WireRequest | undefined {
    return followRedirect(reply, this.upstream.routes.origins);
  }

  /** Turns the final reply into the call's value, or throws what `errorFor` gives. */
  protected abstract accept(reply: Reply, attempt: AttemptContext): T;

  abstract fallback(error: unknown, attempts: number): Fallback<T> | undefined;

  prerequisite(isRetry: boolean): Promise<CallError | undefined> | undefined {
    const token = this.#tokens?.whenReady(this.#refusedToken);
    return this.upstream.routes.whenKnown(isRetry)?.then(() => token) ?? token;
  }

  /** A 401 says that nothing was done, so even a write may go again with a new token. */
  shouldResend(): boolean {
    const refused = this.#refusedToken;
    if (refused === undefined || this.#hasResent) return false;
    this.#hasResent = true;
    return (this.#tokens as Tokens).refresh(refused) && !(this.request.body instanceof Upload);
  }

  prepare(attempt: AttemptContext): void {
    const headers = { ...this.request.headers };
    if (this.#tokens !== undefined) headers.authorization = this.#tokens.header;
    if (attempt.record.request !== undefined)
      headers[this.upstream.correlationHeader] ??= attempt.record.request.correlationId;
    // It may be forwarded from an outside caller, and the dependency would trust it as ours.
    if (ENVOY_DEADLINE_HEADER in headers) delete headers[ENVOY_DEADLINE_HEADER];
    headers[DEADLINE_HEADER] = String(Math.max(1, Math.round(attempt.allowedMs)));
    attempt.record.http = {
      method: this.request.method,
      origin: this.#routeOf(attempt).url,
      headers,
      status: undefined,
    };
    this.#exchange = undefined;
  }

  #routeOf({ record }: AttemptContext): Route {
    return this.upstream.routes.to(record.replica ?? this.origin);
  }

  async start(attempt: AttemptContext): Promise<T> {
    const { name, policy, quota, routes } = this.upstream;
    const { origin, connections } = this.#routeOf(attempt);
    const { maxResponseBytes } = policy.settings;
    const { openStream } = this;
    const http = attempt.record.http as HttpExchange;
    // Tracing adds the request's baggage, which is not for strangers.
    if (policy.isAnyOrigin && this.request.headers.baggage === undefined) delete http.headers.baggage;
    this.#exchange = new Exchange(
      { ...this.request, origin, headers: http.headers },
      attempt,
      maxResponseBytes,
      openStream,
    );
    let reply = await this.#exchange.send(connections.home);
    quota.noteReply(reply);

    for (let redirects = 0; redirects < this.maxRedirects && !attempt.abortReason; redirects++) {
      const next = this.redirectOf(reply);
      if (next === undefined) break;
      // A write that is redirected to a GET may have been carried out, even if that GET fails.
      if (next.method !== this.request.method && this.access === 'write') this.mayHaveApplied = true;
      const peer = routes.origins.includes(next.origin) ? routes.to(next.origin).connections.home : undefined;
      const dispatcher = next.origin === origin ? connections.home : (peer ?? connections.elsewhere);
      reply = await new Exchange(next, attempt, maxResponseBytes, openStream).send(dispatcher);
      reply.isRedirected = true;
    }

    http.status = reply.status;
    if (this.#tokens !== undefined) this.#noteTokenUse(reply, http.headers.authorization);
    if (reply.bytes.length > 0 && reply.headers['content-encoding'] !== undefined) {
      reply.bytes = await decodedBytes(name, reply, maxResponseBytes);
    }
    return this.accept(reply, attempt);
  }

  #noteTokenUse({ status, request }: Reply, sent: string | undefined): void {
    // Another origin never saw the token, and a write that was redirected to its result has been carried out.
    if (status === 401 && request.headers.authorization === sent && request.method === this.request.method)
      this.#refusedToken = sent;
    else if (status !== 401 && status < 500 && this.#hasResent) this.#tokens?.noteRefreshHelped();
  }

  /** Whether a request that would otherwise be sent only once may go again after this error. */
  protected mayResendAfter(_error: unknown): boolean {
    return false;
  }

  diagnose(error: unknown): Diagnosis {
    const { body } = this.request;
    const wasSent = this.#exchange?.wasSent ?? false;
    const hasIdempotencyKey = this.#hasIdempotencyKey;
    if (this.access === 'write' && wasSent) this.mayHaveApplied ||= !isRefusal(error, hasIdempotencyKey);
    // An injected status stands for a reply, so it is retried only where a real one would be.
    const isUnsent = !wasSent && !(error instanceof UpstreamStatusError);
    const isHarmless = this.#isSafeToResend || isUnsent || this.mayResendAfter(error);
    return diagnoseHttpError(error, {
      isRepeatable: isHarmless && !(body instanceof Upload),
      hasIdempotencyKey,
      wasSent,
      isWaitingForCaller: body instanceof Upload && body.isWaitingForSource,
    });
  }

  injectedError(fault: FaultSettings): unknown {
    const { name } = this.upstream;
    return fault.kind === 'reset'
      ? new UpstreamUnreachableError(name, 'injected reset')
      : new UpstreamStatusError(name, fault.status);
  }

  /** The error for a reply that is not `isOk`, or that the client's `isFailure` calls a failure. */
  protected errorFor(
    { status, headers, bytes }: Reply,
    isOk: boolean,
    parsed?: unknown,
  ): UpstreamStatusError | undefined {
    const { name, isFailure } = this.upstream;
    if (isOk && isFailure === undefined) return undefined;
    const data = parsed ?? parseErrorData(name, bytes, headers);
    const verdict = isFailure && ask(isFailure, { status, headers, data });
    if (isOk && verdict !== true) return undefined;
    const error = new UpstreamStatusError(name, status, headers, data);
    error.retryAfterMs = this.waitAskedBy(error);
    if (verdict !== undefined) error.isFailure = verdict;
    return error;
  }

  protected waitAskedBy({ upstreamStatus, upstreamHeaders }: UpstreamStatusError): number | undefined {
    return askedWaitMs(upstreamStatus, upstreamHeaders, this.upstream.runtime.clock.epochMs());
  }
}

/** If `isFailure` throws, as it may on a proxy's error page, the status decides. */
export function ask(isFailure: (reply: ReceivedReply) => unknown, reply: ReceivedReply): boolean | undefined {
  try {
    const verdict = isFailure(reply);
    return typeof verdict === 'boolean' ? verdict : undefined;
  } catch {
    return undefined;
  }
}

/** An error page that cannot be decoded is dropped, so that its status still stands. */
async function decodedBytes(client: string, reply: Reply, maxBytes: number): Promise<Buffer> {
  try {
    const chunks: Buffer[] = [];
    for await (const chunk of decode([reply.bytes], reply.headers, { client, maxBytes, maxExpansion: 0 }))
      chunks.push(chunk);
    return Buffer.concat(chunks);
  } catch (error) {
    if (reply.status < 300) throw error;
    return Buffer.alloc(0);
  }
}
