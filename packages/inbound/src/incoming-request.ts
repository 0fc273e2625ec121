import type { EventEmitter } from 'node:events';
import {
  type Alarm,
  type Cancellable,
  currentRequest,
  HANG_UP,
  type RequestContext,
  type RequestRecord,
  type Runtime,
  runInRequest,
  SHOULD_RETRY_HEADER,
} from '@muruna/core';
import type { Request, Response } from 'express';
import { closeWithSocket } from './pipelining.ts';
import { followRoutes, routeTemplate } from './route-template.ts';

const CONTEXT = Symbol('muruna.request');

/** nginx's status for a caller that left before the reply. */
export const CLIENT_CLOSED_REQUEST = 499;

type Locals = { [CONTEXT]?: IncomingRequest };

/** The context that `middleware()` gave this request, even where a library has lost the async context. */
export function contextOf(res: Response): IncomingRequest | undefined {
  return (res.locals as Locals)[CONTEXT] ?? IncomingRequest.current(res);
}

export class IncomingRequest implements RequestContext {
  readonly runtime: Runtime;
  readonly correlationId: string;
  readonly method: string;
  readonly startedAt: number;
  path: string | undefined;
  route: string | undefined;
  status = 0;
  isAborted = false;
  durationMs = 0;
  error: unknown;
  refusedBy: RequestRecord['refusedBy'];
  trace: unknown;
  allowedMs = Infinity;
  readonly #req: Request;
  readonly #res: Response;
  /** Where two instances see one request, the record of the one that saw it earlier, and later. */
  readonly #outer: IncomingRequest | undefined;
  #inner: IncomingRequest | undefined;
  #callersDeadlineAt: number;
  #isReported = false;
  #isShielded = false;
  #isRetryForbidden = false;
  #reads: Set<Cancellable> | undefined;
  #controller: AbortController | undefined;
  #deadlineAlarm: Alarm | undefined;

  constructor(runtime: Runtime, req: Request, res: Response, correlationId: string, callerWaitsMs: number) {
    this.runtime = runtime;
    this.correlationId = correlationId;
    this.method = req.method;
    this.startedAt = runtime.clock.now();
    this.#req = req;
    this.#res = res;
    this.#outer = contextOf(res);
    if (this.#outer !== undefined) this.#outer.#inner = this;
    this.#callersDeadlineAt = this.startedAt + Math.min(callerWaitsMs, this.#outer?.timeLeftMs() ?? Infinity);
    (res.locals as Locals)[CONTEXT] = this;
    followRoutes(req);
    if (this.#outer === undefined) {
      this.#carryIntoEvents(req);
      this.#carryIntoEvents(res);
    }
    // Node.js also emits `finish` when the last write has failed.
    const { socket } = req;
    res.on('finish', () => this.#report(Boolean(socket.errored)));
    res.on('close', () => this.#report(true));
    // The caller left while an earlier middleware was waiting, so neither event will come.
    if (res.closed) process.nextTick(() => this.#report(true));
    else if (res.socket === null && this.#outer === undefined) closeWithSocket(res, socket);
  }

  /** This request as one instance knows it, if that instance has seen it. */
  recordIn(runtime: Runtime): IncomingRequest | undefined {
    return this.runtime === runtime ? this : this.#outer?.recordIn(runtime);
  }

  static current(res: Response): IncomingRequest | undefined {
    const request = currentRequest();
    return request instanceof IncomingRequest && request.#res === res ? request : undefined;
  }

  get deadlineAt(): number {
    const deadlineAt = Math.min(this.startedAt + this.allowedMs, this.#callersDeadlineAt);
    return deadlineAt === Infinity || this.#res.headersSent ? Infinity : deadlineAt;
  }

  get isAbandoned(): boolean {
    return this.isAborted && !this.#isShielded && !this.#res.writableEnded;
  }

  get signal(): AbortSignal {
    if (this.#controller === undefined) {
      this.#controller = new AbortController();
      if (this.isAbandoned) this.#abort(HANG_UP, 'AbortError');
      else this.#watchDeadline();
    }
    return this.#controller.signal;
  }

  timeLeftMs(): number {
    return Math.max(0, this.deadlineAt - this.runtime.clock.now());
  }

  /** Counted from the request's arrival. It can only shorten the deadline. */
  limitTo(deadlineMs: number): void {
    this.allowedMs = Math.min(this.allowedMs, deadlineMs);
    this.#watchDeadline();
  }

  /** The caller will come back for the reply, so neither its hanging up nor its own deadline stops the work. */
  shield(): void {
    this.#isShielded = true;
    this.#callersDeadlineAt = Infinity;
    this.#watchDeadline();
  }

  watchHangUp(work: Cancellable): void {
    if (this.#isReported) return;
    this.#reads ??= new Set();
    this.#reads.add(work);
  }

  unwatchHangUp(work: Cancellable): void {
    this.#reads?.delete(work);
  }

  forbidRetry(): void {
    const res = this.#res;
    if (this.#isRetryForbidden || res.headersSent) return;
    this.#isRetryForbidden = true;
    const { writeHead } = res;
    res.writeHead = function (this: Response, ...args: Parameters<typeof writeHead>) {
      if (args[0] >= 500 && !this.hasHeader(SHOULD_RETRY_HEADER)) this.setHeader(SHOULD_RETRY_HEADER, 'false');
      return writeHead.apply(this, args);
    } as typeof writeHead;
  }

  /** A stream's events come from the socket, which belongs to no request. */
  #carryIntoEvents(emitter: EventEmitter): void {
    const { emit } = emitter;
    // Not assigned directly: V8 allocates such a function as long-lived, and it would hold the whole request there.
    const emitInContext = (name: string | symbol, ...args: unknown[]): boolean => {
      const request = this.#innermost();
      return emitter.listenerCount(name) === 0 || currentRequest() === request
        ? emit.call(emitter, name, ...args)
        : runInRequest(request, () => emit.call(emitter, name, ...args));
    };
    emitter.emit = emitInContext;
  }

  #innermost(): IncomingRequest {
    return this.#inner === undefined ? this : this.#inner.#innermost();
  }

  #watchDeadline(): void {
    if (this.#controller === undefined || this.#isReported) return;
    const { alarms } = this.runtime;
    if (this.#deadlineAlarm) alarms.clear(this.#deadlineAlarm);
    const leftMs = this.timeLeftMs();
    if (leftMs === 0) this.#abort("the request's deadline passed", 'TimeoutError');
    else if (leftMs < Infinity) this.#deadlineAlarm = alarms.after(leftMs, () => this.#watchDeadline());
  }

  #abort(message: string, name: string): void {
    runInRequest(this, () => this.#controller?.abort(new DOMException(message, name)));
  }

  #report(isAborted: boolean): void {
    if (this.#isReported) return;
    const res = this.#res;
    this.#isReported = true;
    if (this.#inner !== undefined) {
      this.#inner.#report(isAborted);
      this.error ??= this.#inner.error;
      this.refusedBy ??= this.#inner.refusedBy;
      this.#isShielded ||= this.#inner.#isShielded;
    }
    this.isAborted = isAborted;
    this.status = isAborted && !res.headersSent ? CLIENT_CLOSED_REQUEST : res.statusCode;
    this.durationMs = this.runtime.clock.now() - this.startedAt;
    this.route = routeTemplate(this.#req);
    if (this.#deadlineAlarm) this.runtime.alarms.clear(this.#deadlineAlarm);
    if (this.isAbandoned) {
      for (const read of this.#reads ?? []) read.cancel(HANG_UP);
      this.#abort(HANG_UP, 'AbortError');
    }
    this.runtime.events.emit('request', this);
  }
}
