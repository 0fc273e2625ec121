import type { Readable } from 'node:stream';
import { type Clock, SAFE_METHODS, type Timer } from '@muruna/core';
import type { NextFunction, Request, Response } from 'express';
import { leaveMount } from '../routes/route-template.ts';
import { isEndless } from './streams.ts';

/** An async handler that has returned without a reply may have left a callback to give it. */
const MAX_AFTER_RETURN_MS = 10_000;

interface Exchange {
  readonly req: Request;
  readonly res: Response;
  readonly status: number;
  readonly isCutOff: boolean;
  readonly hasCallerLeft: boolean;
}

class Waiter {
  readonly #clock: Clock;
  readonly #maxAbandonedMs: number;
  #listener: (() => void) | undefined;
  #timer: Timer | undefined;
  #waitMs: number | undefined;

  constructor(clock: Clock, maxAbandonedMs: number, listener: () => void) {
    this.#clock = clock;
    this.#maxAbandonedMs = maxAbandonedMs;
    this.#listener = listener;
  }

  /** Starts the wait, or starts it again if its length has changed. */
  giveUpWithin(ms: number): void {
    const waitMs = Math.min(ms, this.#maxAbandonedMs);
    if (this.#listener === undefined || waitMs === this.#waitMs) return;
    this.#waitMs = waitMs;
    this.#timer?.cancel();
    this.#timer = this.#clock.setTimer(() => this.call(), waitMs);
    this.#timer.keepAlive(false);
  }

  call(): void {
    const listener = this.#listener;
    this.#listener = undefined;
    this.#timer?.cancel();
    listener?.();
  }
}

/** Decides when a request's handler has ended, and whether it threw. docs/architecture.md has the rules as a table. */
export class Handler {
  isAnswered = false;
  hasThrown = false;
  /** It threw after its reply had begun, which no error handler can then finish. */
  hasBrokenReply = false;
  hasEnded = false;
  /** Set while an ended reply waits for a commit. Express would cut it off for an error, so errors wait too. */
  heldReply: Promise<void> | undefined;
  /** How many of Express's layers the request has entered. */
  layers = 0;
  /** Called before each layer. If it returns true, it has sent the response, and the layer does not run. */
  answersInstead: (() => boolean) | undefined;
  readonly #exchange: Exchange;
  readonly #waiters: Waiter[] = [];
  /** The `next` of the layer that has the request, and the promise that it returned. */
  #running: NextFunction | undefined;
  #promise: Promise<unknown> | undefined;
  #awaited: Promise<unknown> | undefined;
  #hasReturned = false;
  #layersAtThrow = 0;
  #thrown: unknown;
  /** The `next` of each layer that has passed on an error. */
  #failed: Set<NextFunction> | undefined;
  #closeListenersBefore: number;
  #source: Readable | undefined;
  /** Nothing can finish the reply. */
  #isReplyStopped = false;
  #isRecorded = false;

  constructor(exchange: Exchange) {
    this.#exchange = exchange;
    this.#closeListenersBefore = this.#countCloseListeners();
  }

  get hasEndedWell(): boolean {
    return !this.hasThrown && (this.hasEnded || this.#hasReturned || this.#source !== undefined);
  }

  /** What it threw, unless an error handler has recovered from that and let the request go on. */
  get error(): unknown {
    return this.layers === this.#layersAtThrow ? this.#thrown : undefined;
  }

  /** The request is a read, and its handler listens for a disconnect, as a long poll does. */
  get stopsWithCaller(): boolean {
    return this.#countCloseListeners() > this.#closeListenersBefore;
  }

  onceEnded(clock: Clock, maxAbandonedMs: number, listener: () => void): void {
    const waiter = new Waiter(clock, maxAbandonedMs, listener);
    if (this.hasEnded) waiter.call();
    else this.#waiters.push(waiter);
    if (this.#exchange.status !== 0) this.#check();
  }

  /** Whether the reply is being kept for a retry. If so, it has a reader even after its caller has left. */
  setRecorded(isRecorded: boolean): void {
    this.#isRecorded = isRecorded;
    this.#check();
  }

  /** A layer gets the request. Returns the `next` to give it. */
  enterLayer(next: NextFunction): NextFunction {
    const followed = (error?: unknown): void => {
      if (this.#running === followed) this.#running = this.#promise = undefined;
      if (error) this.#failed = (this.#failed ?? new Set<NextFunction>()).add(followed);
      if (error && error !== 'route' && error !== 'router') this.noteThrow(error);
      else leaveMount(this.#exchange.req);
      if (this.isAnswered) this.#check();
      if (error && this.heldReply) void this.heldReply.then(() => next(error));
      else next(error);
    };
    this.layers++;
    this.#running = followed;
    this.#promise = undefined;
    this.#hasReturned = false;
    this.#closeListenersBefore = this.#countCloseListeners();
    if (this.#exchange.status !== 0) this.#boundWaits();
    return followed;
  }

  /** The layer that was entered last returned this. */
  notePromise(promise: Promise<unknown>): void {
    if (this.#running === undefined) return;
    this.#promise = promise;
    if (this.#exchange.status !== 0) this.#check();
  }

  /** Does what Express 5 does with a layer's rejection, unless a wrapper such as express-async-errors has done it. */
  passRejection(error: unknown, next: NextFunction): void {
    if (!this.#failed?.has(next)) next(error || new Error('Rejected promise'));
  }

  noteAnswer(): void {
    // After a timeout's answer, this one is the handler's own.
    if (this.isAnswered) this.#running = undefined;
    this.isAnswered = true;
    this.#check();
  }

  noteThrow(error: unknown): void {
    if (this.isAnswered || this.hasEnded) return;
    const isHangUp = this.#isCausedByHangUp(error);
    this.hasThrown ||= !isHangUp;
    if (!isHangUp) this.#thrown = this.error ?? error ?? undefined;
    this.#layersAtThrow = this.layers;
    this.hasBrokenReply ||= !isHangUp && this.#exchange.res.headersSent;
    this.#isReplyStopped ||= isHangUp || this.hasBrokenReply;
    this.#check();
  }

  /** Forgets an earlier middleware's error that an error handler recovered from, as with optional authentication. */
  forgetRecoveredThrow(): void {
    if (this.layers > this.#layersAtThrow) this.hasThrown = false;
  }

  notePipe(source: Readable): void {
    this.#source = source;
    source.once('close', () => {
      if (source !== this.#source) return;
      if (source.readableEnded) {
        this.#source = undefined;
        return;
      }
      if (source.errored || !this.#exchange.hasCallerLeft) this.noteThrow(source.errored);
      this.#isReplyStopped = true;
      this.#check();
    });
    this.#check();
  }

  noteClose(): void {
    const { isCutOff, hasCallerLeft, res } = this.#exchange;
    // Code that took `res.end` before it was wrapped can answer unseen.
    this.isAnswered ||= Boolean(res.writableEnded);
    if (isCutOff && !hasCallerLeft) {
      this.noteThrow(res.errored);
      this.#isReplyStopped = true;
    }
    this.#check();
  }

  #check(): void {
    if (this.hasEnded) return;
    const isClosed = this.#exchange.status !== 0;
    this.hasEnded = this.#isOver();
    if (this.hasEnded) for (const waiter of this.#waiters.splice(0)) waiter.call();
    else if (isClosed || this.isAnswered || this.#isReplyStopped) this.#awaitPromise();
    if (isClosed) this.#boundWaits();
  }

  #boundWaits(): void {
    for (const waiter of this.#waiters) waiter.giveUpWithin(this.#hasReturned ? MAX_AFTER_RETURN_MS : Infinity);
  }

  #isOver(): boolean {
    const { req, res, isCutOff } = this.#exchange;
    const isAwaiting = this.#promise !== undefined;
    // connect-timeout sets this, and answers in the handler's place.
    if (this.#running !== undefined && (req as { timedout?: boolean }).timedout) return false;
    // A 5xx may be the answer of a timeout, given while the handler runs on.
    if (this.isAnswered) return res.statusCode < 500 || !isAwaiting;
    if (this.#isReplyStopped && !isAwaiting) return true;
    if (!isCutOff || this.#isRecorded) return false;
    if (isEndless(res) || this.stopsWithCaller) return true;
    if (this.#isRead && (res.headersSent || this.#hasReturned)) return true;
    return this.#source?.readableEnded === false && !isAwaiting;
  }

  #awaitPromise(): void {
    const promise = this.#promise;
    if (promise === undefined || promise === this.#awaited) return;
    this.#awaited = promise;
    const settle = (): void => {
      if (this.#promise !== promise) return;
      this.#running = this.#promise = undefined;
      this.#hasReturned = true;
      this.#check();
    };
    // A rejection also goes to the layer's `next`, which notes it.
    promise.then(settle, () => undefined);
  }

  /** The errors that `sendFile`, `download` and `pipeline` give for a reply whose caller has left. */
  #isCausedByHangUp(error: unknown): boolean {
    if (!this.#exchange.hasCallerLeft) return false;
    const { code, message } = Object(error);
    if (code === 'ERR_STREAM_PREMATURE_CLOSE') return this.#source !== undefined || this.#exchange.res.headersSent;
    return code === 'ERR_STREAM_UNABLE_TO_PIPE' || (code === 'ECONNABORTED' && message === 'Request aborted');
  }

  get #isRead(): boolean {
    return SAFE_METHODS.has(this.#exchange.req.method);
  }

  #countCloseListeners(): number {
    const { req, res } = this.#exchange;
    return this.#isRead ? (req.listenerCount?.('close') ?? 0) + (res.listenerCount?.('close') ?? 0) : 0;
  }
}
