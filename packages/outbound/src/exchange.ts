import { type IncomingHttpHeaders, maxHeaderSize } from 'node:http';
import { type AttemptContext, CallError, CancelledError, UpstreamUnreachableError } from '@muruna/core';
import type { Dispatcher } from 'undici';
import { unwatched } from './guards/sending.ts';
import { InvalidRequestError } from './invalid-request.ts';
import { isMocked, sendToMock } from './mocks.ts';
import { InvalidReplyError, ReplyTooLargeError } from './reply-body.ts';
import type { ReplyStream } from './reply-stream.ts';
import type { WireRequest } from './request-body.ts';

export type { WireRequest };

export interface Reply {
  readonly request: WireRequest;
  readonly status: number;
  readonly statusText: string;
  readonly headers: IncomingHttpHeaders;
  /** Empty when the body is streamed. */
  bytes: Buffer;
  stream: ReplyStream | undefined;
  isRedirected?: true;
}

/** Gives a stream for a 2xx's body, or undefined to have it read whole. */
export type OpenStream = (
  controller: Dispatcher.DispatchController,
  headers: IncomingHttpHeaders,
  attempt: AttemptContext,
) => ReplyStream | undefined;

const EMPTY = Buffer.alloc(0);

/** undici's codes for a request that it would not or could not write as given. */
const CALLER_FAULTS = new Set(['UND_ERR_INVALID_ARG', 'UND_ERR_NOT_SUPPORTED', 'UND_ERR_REQ_CONTENT_LENGTH_MISMATCH']);

/** These have no body, whatever their `Content-Length` says. */
export const BODILESS_STATUSES: ReadonlySet<number> = new Set([204, 205, 304]);

/** One request and its reply on the wire. Only a 2xx is ever streamed; any other reply is read whole. */
export class Exchange implements Dispatcher.DispatchHandler {
  /** Until this is true, the upstream has provably seen nothing. */
  wasSent = false;
  readonly #request: WireRequest;
  readonly #attempt: AttemptContext;
  readonly #maxBytes: number;
  readonly #openStream: OpenStream | undefined;
  readonly #chunks: Buffer[] = [];
  #size = 0;
  #reply: Reply | undefined;
  #controller: Dispatcher.DispatchController | undefined;
  #abortReason: Error | undefined;
  #resolve!: (reply: Reply) => void;
  #reject!: (error: Error) => void;

  constructor(request: WireRequest, attempt: AttemptContext, maxBytes: number, openStream: OpenStream | undefined) {
    this.#request = request;
    this.#attempt = attempt;
    this.#maxBytes = maxBytes;
    this.#openStream = openStream;
  }

  send(dispatcher: Dispatcher): Promise<Reply> {
    // Bound, because V8 allocates a function literal that is assigned to a property as long-lived.
    this.#attempt.onAbort = this.#abort.bind(this);
    return new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
      const options = this.#request as Dispatcher.DispatchOptions;
      if (isMocked()) void sendToMock(this.#attempt.record.dependency.name, this.#request, dispatcher, this);
      else unwatched(() => dispatcher.dispatch(options, this));
    });
  }

  #abort(reason: Error): void {
    this.#abortReason = reason;
    this.#controller?.abort(reason);
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller;
    if (this.#abortReason) controller.abort(this.#abortReason);
    else this.wasSent = true;
  }

  onResponseStart(
    controller: Dispatcher.DispatchController,
    status: number,
    headers: IncomingHttpHeaders,
    statusText: string = '',
  ): void {
    if (status < 200) return;
    const hasBody = !BODILESS_STATUSES.has(status);
    const stream = hasBody && status < 300 ? this.#openStream?.(controller, headers, this.#attempt) : undefined;
    this.#reply = { request: this.#request, status, statusText, headers, bytes: EMPTY, stream };
    if (stream !== undefined || !hasBody) this.#resolve(this.#reply);
    // undici would wait for a 205's body, with nothing left to time the wait.
    if (status === 205) controller.abort(new Error('A 205 has no body'));
  }

  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    const reply = this.#reply as Reply;
    if (reply.stream !== undefined) {
      reply.stream.receive(chunk);
      return;
    }
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    if (this.#size <= this.#maxBytes) return;
    controller.abort(new ReplyTooLargeError(this.#attempt.record.dependency.name, this.#maxBytes));
  }

  onResponseEnd(): void {
    const reply = this.#reply as Reply;
    if (reply.stream !== undefined) reply.stream.complete();
    else
      reply.bytes = this.#chunks.length === 1 ? (this.#chunks[0] as Buffer) : Buffer.concat(this.#chunks, this.#size);
    this.#resolve(reply);
  }

  onResponseError(_controller: Dispatcher.DispatchController, cause: Error): void {
    const error = this.#explain(cause);
    this.#reply?.stream?.fail(error);
    // A page that is oversized or broken is dropped, but its status still stands.
    if (this.#reply !== undefined && this.#reply.status >= 300) this.#resolve(this.#reply);
    else this.#reject(error);
  }

  /** The upstream answered with something that undici refuses, which is not a connection that ended too soon. */
  #isMalformed({ name, code, message }: NodeJS.ErrnoException): boolean {
    if (name === 'HTTPParserError') return !message.includes('EOF');
    if (code === 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH') return this.#reply === undefined;
    return code === 'UND_ERR_SOCKET' && /^bad (?:response|upgrade)$/.test(message);
  }

  /** undici's own errors can hold the reply's bytes or the peer's certificate, so only their code is kept. */
  #explain(cause: NodeJS.ErrnoException): Error {
    if (cause instanceof CallError) return cause;
    const { name } = this.#attempt.record.dependency;
    const code = cause.code ?? cause.name;
    if (code === 'UND_ERR_DESTROYED') return new CancelledError(name, 'close() was called');
    if (code === 'UND_ERR_HEADERS_OVERFLOW') {
      return new InvalidReplyError(name, `has over ${maxHeaderSize} bytes of headers (--max-http-header-size)`);
    }
    if (this.#isMalformed(cause)) return new InvalidReplyError(name, 'is not valid HTTP');
    return CALLER_FAULTS.has(code)
      ? new InvalidRequestError(name, cause.message)
      : new UpstreamUnreachableError(name, code, { cause: Object.assign(new Error(cause.message), { code }) });
  }
}
