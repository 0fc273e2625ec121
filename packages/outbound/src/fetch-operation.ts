import {
  type AttemptContext,
  CancelledError,
  type ClientSettings,
  type FaultSettings,
  UpstreamStatusError,
} from '@muruna/core';
import type { OpenStream, Reply, WireRequest } from './exchange.ts';
import { type ResponseContext, toResponse } from './fetch-response.ts';
import { HttpOperation, type HttpOptions } from './http-operation.ts';
import { isRedirect } from './redirects.ts';
import { InvalidReplyError, isJson, single } from './reply-body.ts';
import { ReplyStream } from './reply-stream.ts';
import { Upload } from './request-body.ts';
import type { Upstream } from './upstream.ts';

const EVENT_STREAM = /^text\/event-stream/i;
const EVENT_STREAM_IDLE_MS = 60_000;

function streamOpener({ runtime, isFailure }: Upstream): OpenStream {
  return (controller, headers, attempt) => {
    // `isFailure` is given the body.
    if (isFailure !== undefined && isJson(headers)) return undefined;
    const { timeoutMs, idleTimeoutMs } = attempt.call.settings as ClientSettings;
    const leastMs = EVENT_STREAM.test(single(headers['content-type']) ?? '') ? EVENT_STREAM_IDLE_MS : 0;
    return new ReplyStream(controller, attempt, runtime, idleTimeoutMs ?? Math.max(leastMs, timeoutMs));
  };
}

/** A call through `client.fetch`. The policy sees a bad status as an error; the caller gets it as a response. */
export class FetchOperation extends HttpOperation<Reply> {
  protected override readonly openStream: OpenStream | undefined;
  readonly #repliesByError = new Map<unknown, Reply>();
  readonly #redirect: Request['redirect'];

  constructor(upstream: Upstream, request: WireRequest, options: HttpOptions, { redirect, integrity }: Request) {
    super(upstream, request, options);
    this.#redirect = redirect;
    // No byte may be handed over before all have been checked.
    this.openStream = integrity === '' ? streamOpener(upstream) : undefined;
  }

  protected override get maxRedirects(): number {
    return this.#redirect === 'follow' ? super.maxRedirects : 0;
  }

  protected accept(reply: Reply, attempt: AttemptContext): Reply {
    if (this.#redirect === 'error' && isRedirect(reply.status)) {
      throw new InvalidReplyError(this.upstream.name, 'is a redirect, and redirect is "error"');
    }
    if (this.maxRedirects > 0 && this.redirectOf(reply) !== undefined) {
      throw new InvalidReplyError(this.upstream.name, `redirects more than maxRedirects (${this.maxRedirects}) times`);
    }
    if (reply.stream !== undefined) {
      if (!reply.stream.isComplete) attempt.streamEnd = reply.stream.attemptEnd;
      void reply.stream.end.then((error) => {
        if (error !== undefined) error.mayHaveApplied = this.access === 'write';
      });
      return reply;
    }
    const error = this.errorFor(reply, reply.status < 400);
    if (error === undefined) return reply;
    this.#repliesByError.set(error, reply);
    throw error;
  }

  override injectedError(fault: FaultSettings): unknown {
    const error = super.injectedError(fault);
    if (error instanceof UpstreamStatusError) {
      const reply = { request: this.request, status: fault.status, statusText: '', headers: {} };
      this.#repliesByError.set(error, { ...reply, bytes: Buffer.alloc(0), stream: undefined });
    }
    return error;
  }

  respond(reply: Reply, context: ResponseContext): Response | Promise<Response> {
    return toResponse(reply, context);
  }

  fallback(): undefined {
    return undefined;
  }

  /** As in standard `fetch`, a status is no error, and an abort throws the signal's reason. */
  recover(error: unknown): Reply {
    if (this.request.body instanceof Upload) this.request.body.close();
    const reply = this.#repliesByError.get(error);
    if (reply !== undefined) return reply;
    throw error instanceof CancelledError && this.signal?.aborted ? this.signal.reason : error;
  }
}
