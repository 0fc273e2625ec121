import type { EventEmitter } from 'node:events';
import {
  currentRequest,
  type OpenRequest,
  type RequestContext,
  type RequestRecord,
  type Runtime,
  runInRequest,
  SHOULD_RETRY_HEADER,
  Writes,
} from '@muruna/core';
import type { Request, Response } from 'express';
import { followRoutes, routeTemplate } from '../routes/route-template.ts';
import { heldUntil } from './held-back.ts';
import { localsOf } from './locals.ts';
import { closeWithSocket, isQueued } from './pipelining.ts';
import { clientDigest } from './request-client.ts';
import { RequestDeadline } from './request-deadline.ts';
import { StopSignal } from './stop-signal.ts';
import { isStream, wasLeftByReader } from './streams.ts';

const CONTEXT = Symbol('muruna.request');

/** nginx's status for a caller that left before the reply. */
export const CLIENT_CLOSED_REQUEST = 499;

type Locals = { [CONTEXT]?: IncomingRequest };

/** The context that `middleware()` gave this request, even where a library has lost the async context. */
export function contextOf(res: Response): IncomingRequest | undefined {
  return localsOf<Locals>(res)[CONTEXT] ?? IncomingRequest.current(res);
}

export class IncomingRequest implements RequestContext, OpenRequest {
  readonly runtime: Runtime;
  readonly correlationId: string;
  readonly method: string;
  readonly startedAt: number;
  slot = 0;
  path: string | undefined;
  route: string | undefined;
  status = 0;
  isAborted = false;
  isStream = false;
  isIgnored = false;
  durationMs = 0;
  error: unknown;
  hint: string | undefined;
  refusedBy: RequestRecord['refusedBy'];
  trace: unknown;
  readonly writes: Writes;
  readonly deadline: RequestDeadline;
  readonly #req: Request;
  readonly #res: Response;
  /** Where two instances see one request, the record of the one that saw it earlier, and later. */
  readonly #outer: IncomingRequest | undefined;
  #inner: IncomingRequest | undefined;
  #isReported = false;
  #isShielded = false;
  #isRetryForbidden = false;
  #logFields: RequestRecord['logFields'];
  #isCutOff = false;
  /** When the latest part of the body was read. Only the outermost record notes it. */
  #readAt = -Infinity;
  #stop: StopSignal | undefined;

  constructor(runtime: Runtime, req: Request, res: Response, correlationId: string) {
    this.runtime = runtime;
    this.correlationId = correlationId;
    this.method = req.method;
    this.startedAt = runtime.clock.now();
    this.#req = req;
    this.#res = res;
    this.#outer = contextOf(res);
    if (this.#outer !== undefined) this.#outer.#inner = this;
    this.writes = this.#outer?.writes ?? new Writes();
    this.deadline = new RequestDeadline(runtime.clock, this.startedAt, this.#outer?.deadline);
    localsOf<Locals>(res)[CONTEXT] = this;
    followRoutes(req);
    runtime.requests.add(this);
    if (this.#outer === undefined) {
      this.#carryIntoEvents(req);
      this.#carryIntoEvents(res);
    }
    // Node.js also emits `finish` when the last write has failed.
    const { socket } = req;
    res.on('finish', () => this.#report(Boolean(socket?.errored)));
    res.on('close', () => this.#report(true));
    // The caller left while an earlier middleware was waiting, so neither event will come.
    if (res.closed) process.nextTick(() => this.#report(true));
    else if (isQueued(res) && this.#outer === undefined) closeWithSocket(res, socket);
  }

  /** This request as one instance knows it, if that instance has seen it. */
  recordIn(runtime: Runtime): IncomingRequest | undefined {
    return this.runtime === runtime ? this : this.#outer?.recordIn(runtime);
  }

  static current(res: Response): IncomingRequest | undefined {
    const request = currentRequest();
    return request instanceof IncomingRequest && request.#res === res ? request : undefined;
  }

  /** After this, a handler that has not started need not start. */
  get deadlineAt(): number {
    return this.deadline.soonestAt;
  }

  get callDeadlineAt(): number {
    // Any other method may write without Muruna seeing it, so its caller has no say once the handler runs.
    const at = this.method === 'GET' || this.method === 'HEAD' ? this.deadline.soonestAt : this.deadline.ownAt;
    if (at === Infinity) return at;
    return this.writes.hasStarted || this.#res.headersSent || this.#res.writableEnded ? Infinity : at;
  }

  get mayHaveWritten(): boolean {
    return this.writes.mayHaveApplied;
  }

  get currentRoute(): string | undefined {
    return this.#isReported ? this.route : routeTemplate(this.#req);
  }

  get isAwaitingReply(): boolean {
    const { complete, readableFlowing, headers } = this.#req;
    const isUploading = !complete && readableFlowing !== null;
    // A WebSocket's request never gets a reply of this kind.
    return !(this.isIgnored || this.#res.headersSent || isUploading || headers.upgrade !== undefined);
  }

  get waitingSince(): number {
    return Math.max(this.startedAt, this.#outer?.waitingSince ?? Math.max(this.#readAt, heldUntil(this.#res)));
  }

  get client(): string {
    return clientDigest(this.#req, this.#res);
  }

  /** Kept by the outermost record, so that every instance's lines have them. */
  get logFields(): RequestRecord['logFields'] {
    return this.#outer === undefined ? this.#logFields : this.#outer.logFields;
  }

  set logFields(fields: RequestRecord['logFields']) {
    if (this.#outer === undefined) this.#logFields = fields;
    else this.#outer.logFields = fields;
  }

  get signal(): AbortSignal {
    if (this.#stop === undefined) {
      this.#stop = new StopSignal(this, this.runtime.alarms);
      this.#updateSignal();
    }
    return this.#stop.signal;
  }

  get abortReason(): Error | undefined {
    return this.#stop?.signal.reason;
  }

  timeLeftMs(): number {
    return Math.max(0, this.callDeadlineAt - this.runtime.clock.now());
  }

  /** Both are counted from the request's arrival. */
  shortenDeadline(ownMs: number, callersMs: number): void {
    this.deadline.shorten(ownMs, callersMs);
    this.#updateSignal();
  }

  /** The caller will come back for the reply, so its hanging up does not abort `signal`. */
  shield(): void {
    this.#isShielded = true;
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
      if (!this.#isReported && (name === 'data' || name === 'end')) this.#readAt = this.runtime.clock.now();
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

  #updateSignal(): void {
    if (this.#stop === undefined) return;
    if (this.#isCutOff && !this.#isShielded && !this.#res.writableEnded) {
      this.#stop.abort('the caller hung up', 'AbortError');
    }
    if (this.#isReported) this.#stop.stopWatching();
    else this.#stop.watchDeadline();
  }

  #report(isCutOff: boolean): void {
    if (this.#isReported) return;
    const res = this.#res;
    this.#isReported = true;
    if (this.#inner !== undefined) {
      this.#inner.#report(isCutOff);
      this.error ??= this.#inner.error;
      this.refusedBy ??= this.#inner.refusedBy;
      this.#isShielded ||= this.#inner.#isShielded;
    }
    this.#isCutOff = isCutOff;
    this.isStream = isStream(res);
    this.isAborted = isCutOff && !(this.isStream && this.error === undefined && wasLeftByReader(res, this.#req.socket));
    this.status = isCutOff && !res.headersSent ? CLIENT_CLOSED_REQUEST : res.statusCode;
    this.durationMs = this.runtime.clock.now() - this.startedAt;
    this.route = routeTemplate(this.#req);
    this.#updateSignal();
    this.runtime.requests.remove(this);
    if (!this.isIgnored) this.runtime.events.emit('request', this);
  }
}
