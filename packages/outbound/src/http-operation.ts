import {
  type Access,
  type AttemptContext,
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
import { decode } from './content-coding.ts';
import { diagnoseHttpError, isRefusal } from './diagnosis.ts';
import { Exchange, type Reply, type WireRequest } from './exchange.ts';
import { followRedirect } from './redirects.ts';
import { parseErrorData } from './reply-body.ts';
import { retryAfterMs } from './reply-headers.ts';
import { Upload } from './request-body.ts';
import type { Upstream } from './upstream.ts';

const IDEMPOTENT_WRITES = new Set(['PUT', 'DELETE']);

/** One HTTP call, as a policy runs it. A subclass says what the caller gets for a reply. */
export abstract class HttpOperation<T> implements Operation<T> {
  readonly access: Access;
  readonly target: CallTarget;
  readonly signal: AbortSignal | undefined;
  readonly runsUserCode = false;
  mayHaveApplied = false;
  protected hasMadeUpKey = false;
  protected readonly upstream: Upstream;
  protected readonly request: WireRequest;
  protected abstract readonly isStreamed: boolean;
  /** The latest attempt's first exchange. Only writes read it, and they run one attempt at a time. */
  #exchange: Exchange | undefined;

  constructor(upstream: Upstream, request: WireRequest, signal: AbortSignal | undefined, endpoint?: string) {
    this.target = upstream.endpoints.targetOf(request, endpoint);
    this.access = SAFE_METHODS.has(request.method) ? 'read' : 'write';
    this.signal = signal;
    this.upstream = upstream;
    this.request = request;
  }

  get isHedgeable(): boolean {
    return this.access === 'read' && !(this.request.body instanceof Upload);
  }

  /** A key that the call made up would be a new one if the call were made again. */
  get isRepeatable(): boolean {
    return this.#isSafeToResend && !this.hasMadeUpKey;
  }

  get #isSafeToResend(): boolean {
    return this.access === 'read' || IDEMPOTENT_WRITES.has(this.request.method) || this.#hasIdempotencyKey;
  }

  get #hasIdempotencyKey(): boolean {
    return Boolean(this.request.headers[IDEMPOTENCY_KEY_HEADER]?.trim());
  }

  protected get maxRedirects(): number {
    return this.upstream.policy.settings.maxRedirects;
  }

  /** The request that a reply redirects to, if it is to be followed. */
  protected redirectOf(reply: Reply): WireRequest | undefined {
    return followRedirect(reply);
  }

  /** Turns the final reply into the call's value, or throws `statusError`. */
  protected abstract accept(reply: Reply, attempt: AttemptContext): T;

  abstract fallback(error: unknown, attempts: number): Fallback<T> | undefined;

  prepare(attempt: AttemptContext): void {
    const headers = { ...this.request.headers };
    if (attempt.record.request !== undefined)
      headers[this.upstream.correlationHeader] ??= attempt.record.request.correlationId;
    // Passed on with a stranger's other headers, it would reach a service that trusts ours.
    if (ENVOY_DEADLINE_HEADER in headers) delete headers[ENVOY_DEADLINE_HEADER];
    headers[DEADLINE_HEADER] = String(Math.max(1, Math.round(attempt.allowedMs)));
    attempt.record.http = {
      method: this.request.method,
      origin: this.upstream.target.origin,
      headers,
      status: undefined,
    };
    this.#exchange = undefined;
  }

  async start(attempt: AttemptContext): Promise<T> {
    const { name, connections, policy, runtime } = this.upstream;
    const { maxResponseBytes } = policy.settings;
    const streamOn = this.isStreamed ? runtime : undefined;
    const http = attempt.record.http as HttpExchange;
    this.#exchange = new Exchange({ ...this.request, headers: http.headers }, attempt, maxResponseBytes, streamOn);
    let reply = await this.#exchange.send(connections.home);
    this.upstream.heedQuota(reply);

    for (let redirects = 0; redirects < this.maxRedirects && !attempt.abortReason; redirects++) {
      const next = this.redirectOf(reply);
      if (next === undefined) break;
      // A write that is answered with a page to fetch has been dealt with, whatever becomes of that page.
      if (next.method !== this.request.method) this.mayHaveApplied = true;
      const dispatcher = next.origin === this.request.origin ? connections.home : connections.elsewhere;
      reply = await new Exchange(next, attempt, maxResponseBytes, streamOn).send(dispatcher);
    }

    http.status = reply.status;
    if (reply.bytes.length > 0 && reply.headers['content-encoding'] !== undefined) {
      reply.bytes = await decodedBytes(name, reply, maxResponseBytes);
    }
    return this.accept(reply, attempt);
  }

  diagnose(error: unknown): Diagnosis {
    const { body } = this.request;
    const wasSent = this.#exchange?.wasSent ?? false;
    const hasIdempotencyKey = this.#hasIdempotencyKey;
    if (this.access === 'write' && wasSent) this.mayHaveApplied ||= !isRefusal(error, hasIdempotencyKey);
    // An injected status stands for a reply, so it is retried only where a real one would be.
    const isUnsent = !wasSent && !(error instanceof UpstreamStatusError);
    const isHarmless = this.#isSafeToResend || isUnsent;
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

  protected statusError({ status, headers, bytes }: Reply): UpstreamStatusError {
    const { name, runtime } = this.upstream;
    const error = new UpstreamStatusError(name, status, headers, parseErrorData(name, bytes, headers));
    error.retryAfterMs = retryAfterMs(headers, runtime.clock.epochMs());
    return error;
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
