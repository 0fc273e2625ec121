import type { EventEmitter } from 'node:events';
import type { Readable } from 'node:stream';
import {
  type Clock,
  currentRequest,
  type Events,
  type RequestContext,
  type RequestRecord,
  type Runtime,
  runCountingWrites,
  runInRequest,
  Writes,
} from '@muruna/core';
import type { Request, Response } from 'express';
import { followRoutes, mountOf, routeTemplate } from '../routes/route-template.ts';
import { canEndWith } from './chunks.ts';
import { Handler } from './handler.ts';
import { followLayers } from './layers.ts';
import { closeWithSocket, isQueued } from './pipelining.ts';
import { isServerless, settledOrLate } from './serverless.ts';
import { isEndless, isStream, wasLeftByReader } from './streams.ts';

/** nginx's status for a caller that left before the reply. */
export const CLIENT_CLOSED_REQUEST = 499;

/** The event that a response emits when the wait in `heldUntil` is over. */
export const LET_GO = Symbol('muruna.letGo');

const EXCHANGE = Symbol('muruna.exchange');

type Known = Response & { [EXCHANGE]?: Exchange };
export type Method = (...args: unknown[]) => unknown;

/** The context that one instance's `middleware()` gives a request. */
export interface Context extends RequestContext {
  readonly runtime: Runtime;
  /** A part of the body has been read. */
  noteRead(): void;
}

/** This request's exchange, made on first use. `req` is needed only where `res` may be a mock. */
export function exchangeOf(res: Response, req?: Request): Exchange {
  (res as Known)[EXCHANGE] ??= new Exchange(req ?? res.req ?? {}, res);
  return (res as Known)[EXCHANGE] as Exchange;
}

/**
 * The state of one request and its response, shared by every guard of every instance. Only this class wraps methods of
 * `req` and `res`, and it wraps each one only when a guard first needs it.
 */
export class Exchange {
  readonly req: Request;
  readonly res: Response;
  /** From the latest `middleware()` that the request has passed. */
  context: Context | undefined;
  /** 0 until the exchange is closed. The next two are set then too. */
  status = 0;
  isAborted = false;
  isStream = false;
  error: unknown;
  refusedBy: RequestRecord['refusedBy'];
  logFields: RequestRecord['logFields'];
  operation: string | undefined;
  operationLabel: string | undefined;
  isMarkedFailed = false;
  /** The digest of the key that the latest guard gave this request's client. */
  client: string | undefined;
  /** A guard delays the request until then on purpose, so the wait is neither load nor a hang. */
  heldUntil = -Infinity;
  /** The response is being stored for a retry, so a disconnect aborts no signal. */
  isShielded = false;
  /** The connection closed before the whole reply was sent, whichever side closed it. */
  isCutOff = false;
  #hasCallerLeft = false;
  /** The caller disconnected before the response began, so a status that is set later is never sent. */
  #hasLeftUnanswered = false;
  #isDismissed = false;
  /** `res.destroy()` was called while the caller was still connected. */
  #isDestroyed = false;
  #carriesContext = false;
  #route: string | undefined;
  #state: Record<symbol, unknown> | undefined;
  #writes: Writes | undefined;
  #handler: Handler | undefined;
  #app: unknown;
  #end: Method | undefined;
  #beforeEnd: (() => void)[] | undefined;
  readonly #onClosed: (() => void)[] = [];
  #beforeFinish: Promise<unknown> | undefined;

  constructor(req: Request, res: Response) {
    this.req = req;
    this.res = res;
  }

  /** Where a feature keeps what only it knows of the request, under its own symbol. */
  get state(): Record<symbol, unknown> {
    this.#state ??= {};
    return this.#state;
  }

  get writes(): Writes {
    this.#writes ??= new Writes();
    return this.#writes;
  }

  /** The template of the route, or else of the path on which the handler was mounted with `use`. */
  get route(): string | undefined {
    if (this.status !== 0) return this.#route;
    this.#watch();
    const isServed = this.refusedBy === undefined ? this.res.statusCode !== 404 : this.refusedBy.kind === 'route';
    return routeTemplate(this.req) ?? (isServed ? mountOf(this.req) : undefined);
  }

  get hasCallerLeft(): boolean {
    if (this.status !== 0) return this.#hasCallerLeft;
    const { socket } = this.req;
    return Boolean(socket?.destroyed || socket?.writableEnded) && !this.#wasDestroyedHere;
  }

  /** The request's body is being read, and has not all arrived. */
  get isUploading(): boolean {
    return !this.req.complete && (this.req.readableFlowing !== null || this.req.readableDidRead);
  }

  /** `res.end` has been called. This and the next three are known from the first `onceEnded` on. */
  get isAnswered(): boolean {
    return this.#handler?.isAnswered ?? false;
  }

  /** The handler threw before it responded. An error that a disconnect caused while it sent the response does not count. */
  get hasThrown(): boolean {
    return this.#handler?.hasThrown ?? false;
  }

  get hasEnded(): boolean {
    return this.#handler?.hasEnded ?? false;
  }

  /** The handler did its work without throwing, even if its caller disconnected before the response. */
  get hasEndedWell(): boolean {
    return this.#handler?.hasEndedWell ?? false;
  }

  /** Runs the listeners of `req` and `res` in `context`. Their events come from the socket, which has none. */
  enter(context: Context): void {
    this.context = context;
    this.#carryContext();
  }

  /** Runs `work`, and the listeners of `req` and `res`, so that their writes are counted even without `middleware()`. */
  countingWrites<T>(work: () => T): T {
    this.#carryContext();
    return this.#inContext(work);
  }

  /** Calls back once the reply has been sent or cut off, and at once if it has been. */
  onceClosed(listener: () => void): void {
    this.#watch();
    if (this.status === 0) this.#onClosed.push(listener);
    else listener();
  }

  /** Calls back once: when the handler has ended, or `maxAbandonedMs` after the exchange closed if it has not. */
  onceEnded(clock: Clock, maxAbandonedMs: number, listener: () => void): void {
    this.followHandler().onceEnded(clock, maxAbandonedMs, listener);
  }

  /** Must be called before the handler answers, by whatever will call `onceEnded` only later. */
  followHandler(): Handler {
    const handler = this.#watch();
    this.#watchEnd();
    return handler;
  }

  /** Calls back just before the next `res.end`. */
  beforeEnd(listener: () => void): void {
    this.#watchEnd();
    this.#beforeEnd ??= [];
    this.#beforeEnd.push(listener);
  }

  /** Puts `wrapper` in place of a method. Middleware that has run so far sees what it passes on to `inner`. */
  wrap(
    name: 'writeHead' | 'write' | 'end' | 'flushHeaders',
    wrapper: (inner: Method, args: unknown[]) => unknown,
  ): Method {
    const methods = this.res as unknown as Record<typeof name, Method>;
    const inner = methods[name].bind(methods);
    const wrapped: Method = (...args) => wrapper(inner, args);
    methods[name] = wrapped;
    return inner;
  }

  /** Keeps a serverless function running until `work` has settled, by delaying the `finish` that its adapter waits for. */
  finishAfter(work: Promise<unknown> | undefined): void {
    if (work === undefined || !isServerless(this.res)) return;
    this.#watch();
    this.#beforeFinish = Promise.allSettled([this.#beforeFinish, work]);
  }

  /** For a framework that answers an exception without Express seeing it. */
  noteThrow(error?: unknown): void {
    this.#handler?.noteThrow(error);
  }

  /** Destroys the response for a guard. Unlike the application's own `res.destroy()`, it does not end the handler. */
  cutOff(): void {
    const wasDestroyed = this.#isDestroyed;
    this.res.destroy();
    this.#isDestroyed = wasDestroyed;
  }

  noteDestroy(): void {
    if (this.hasCallerLeft) this.#hasCallerLeft = true;
    else if (this.status === 0) this.#isDestroyed = true;
  }

  /** Adds the error to the request's log line. If there is no such line, or it is already written, emits a warning. */
  noteError(
    error: unknown,
    events: Events | null | undefined = this.context?.runtime.events,
    message = 'request errored',
  ): void {
    const { context, status } = this;
    if (status === 0) this.error = error;
    if (status !== 0 || context === undefined || context.isIgnored) events?.emit('warning', { message, error });
  }

  /** Closes the connection of a stream or a long poll, which is then no failure. */
  dismiss(): void {
    this.#isDismissed = true;
    this.req.socket.destroy();
  }

  /** A proxy may destroy a response, with an error, when its caller disconnects. So does Node.js 24, if it is pipelined. */
  get #wasDestroyedHere(): boolean {
    if (this.#hasCallerLeft) return false;
    return this.#isDestroyed || (Boolean(this.res.errored) && !isQueued(this.res));
  }

  #watch(): Handler {
    const { req, res } = this;
    if (this.#handler === undefined) {
      this.#handler = new Handler(this);
      this.#wrapResponseEvents();
      if (!Object.hasOwn(res, 'destroy')) (res as Required<Known>).destroy = notedDestroy;
      followRoutes(req);
      this.#hasLeftUnanswered = res.closed && !res.headersSent;
      // The caller left while earlier middleware was waiting, so no event will come.
      if (res.closed) process.nextTick(() => this.#inContext(() => this.#close(true)));
      else if (isQueued(res)) this.#onClosed.push(closeWithSocket(res, req.socket));
    }
    const { app } = req;
    if (app !== this.#app) followLayers(req, this.#handler);
    this.#app = app;
    return this.#handler;
  }

  /**
   * Compression and sessions put their own `end` in place, and call the one beneath late or never. An accessor keeps
   * ours on top, where the handler calls it.
   */
  static readonly #END: PropertyDescriptor & ThisType<Required<Known>> = {
    configurable: true,
    enumerable: true,
    get(): Method | undefined {
      return this[EXCHANGE].#end;
    },
    set(end: Method): void {
      this[EXCHANGE].#putEndOver(end);
    },
  };

  #watchEnd(): void {
    if (this.#end !== undefined) return;
    const { res } = this;
    this.#putEndOver(Object.hasOwn(res, 'end') ? (res.end as Method) : inheritedEnd);
    Object.defineProperty(res, 'end', Exchange.#END);
  }

  #putEndOver(inner: Method): void {
    const end: Method = (...args) => {
      // Node.js throws for anything else, and the error handler's reply is then the real one.
      if (canEndWith(args[0])) {
        if (this.#end === end || !this.isAnswered) this.#handler?.noteAnswer();
        for (const listener of this.#beforeEnd?.splice(0) ?? []) listener();
      }
      return inner.apply(this.res, args);
    };
    this.#end = end;
  }

  #carryContext(): void {
    if (this.#carriesContext) return;
    this.#carriesContext = true;
    this.#watch();
    const req: EventEmitter = this.req;
    const { emit } = req;
    // Not assigned directly: V8 allocates such a function as long-lived, and it would hold the whole request there.
    const emitInContext = (name: string | symbol, ...args: unknown[]): boolean => {
      if (this.status === 0 && (name === 'data' || name === 'end')) this.context?.noteRead();
      // Body parsers fail on this event, and an error handler can respond to that before `res` closes.
      else if (name === 'aborted') this.#hasLeftUnanswered ||= this.hasCallerLeft && !this.res.headersSent;
      if (req.listenerCount(name) === 0) return emit.call(req, name, ...args);
      return this.#inContext(() => emit.call(req, name, ...args));
    };
    req.emit = emitInContext;
  }

  /** Sees each event before any listener does, and adds none that could set off Node.js's leak warning. */
  #wrapResponseEvents(): void {
    const res: EventEmitter = this.res;
    const { emit } = res;
    const emitAfterUs = (name: string | symbol, ...args: unknown[]): boolean => {
      if (name === 'finish' && this.#beforeFinish !== undefined) {
        void settledOrLate(this.#beforeFinish).then(() => emitAfterUs(name, ...args));
        this.#beforeFinish = undefined;
        return true;
      }
      return this.#inContext(() => {
        // Node.js also emits `finish` when the last write has failed. Some adapters never emit `close`.
        if (name === 'finish') this.#close(Boolean(this.req.socket?.errored));
        else if (name === 'close') this.#close(true);
        else if (name === 'pipe') this.#handler?.notePipe(args[0] as Readable);
        return emit.call(res, name, ...args);
      });
    };
    res.emit = emitAfterUs;
  }

  #inContext<T>(work: () => T): T {
    const { context } = this;
    if (context !== undefined) return currentRequest() === context ? work() : runInRequest(context, work);
    return this.#carriesContext ? runCountingWrites(this.writes, work) : work();
  }

  #close(isCutOff: boolean): void {
    if (this.status !== 0) return;
    const { req, res } = this;
    this.#route = this.route;
    this.isCutOff = isCutOff;
    this.#hasCallerLeft = isCutOff && !this.#wasDestroyedHere;
    // As when the source of a `pipeline` fails, which no error handler sees.
    if (isCutOff && !this.#hasCallerLeft) this.error ??= res.errored ?? undefined;
    // The application's own error handler may have responded, so that `errorHandler()` never saw the error.
    if (res.statusCode >= 500 || (isCutOff && this.#handler?.hasBrokenReply)) this.error ??= this.#handler?.error;
    this.isStream = isStream(res);
    const mayBeWhole = isCutOff && this.isStream && this.error === undefined;
    this.isAborted = isCutOff && !(mayBeWhole && (this.#isDismissed || wasLeftByReader(res, req.socket)));
    const isUnsent = this.#hasLeftUnanswered || (isCutOff && !res.headersSent);
    if (isCutOff && this.#isDestroyed) this.#failForDestroy(isUnsent);
    this.status = isUnsent ? CLIENT_CLOSED_REQUEST : res.statusCode;
    this.#handler?.noteClose();
    for (const listener of this.#onClosed.splice(0)) listener();
  }

  /** Destroying the response is also a way to reject a request, or to stop an upload or an event stream. Those are no failure. */
  #failForDestroy(isUnsent: boolean): void {
    const { res } = this;
    if (this.isUploading || isEndless(res) || (res.statusCode >= 400 && res.statusCode < 500)) return;
    this.error ??= new Error('The service called res.destroy() before the response was complete.');
    // Its status is that of a caller that disconnected.
    this.isMarkedFailed ||= isUnsent;
  }
}

/** Without an error, `res.destroy()` leaves no trace, and would look like a caller that disconnected. */
function notedDestroy(this: Required<Known>, error?: Error): Required<Known> {
  this[EXCHANGE].noteDestroy();
  return Object.getPrototypeOf(this).destroy.call(this, error);
}

/** Looked up at each call, because Express changes a response's prototype in each application that it enters. */
function inheritedEnd(this: Response, ...args: unknown[]): unknown {
  return Object.getPrototypeOf(this).end.apply(this, args);
}
