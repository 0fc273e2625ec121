import { type OpenRequest, type RequestRecord, type Runtime, SHOULD_RETRY_HEADER, type Writes } from '@muruna/core';
import type { Response } from 'express';
import { type Context, type Exchange, exchangeOf } from './exchange.ts';
import { addressDigest } from './request-client.ts';
import { RequestDeadline } from './request-deadline.ts';
import { StopSignal } from './stop-signal.ts';

/** The context that `middleware()` gave this request, even where a library has lost the async context. */
export function contextOf(res: Response): IncomingRequest | undefined {
  return exchangeOf(res).context as IncomingRequest | undefined;
}

/** What one instance adds to an exchange: its times, deadline, signal and span. */
export class IncomingRequest implements Context, OpenRequest {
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
  hint: string | undefined;
  trace: unknown;
  readonly writes: Writes;
  readonly deadline: RequestDeadline;
  readonly #exchange: Exchange;
  /** Where two instances see one request, the record of the one that saw it earlier. */
  readonly #outer: IncomingRequest | undefined;
  #isRetryForbidden = false;
  /** When the latest part of the body was read. */
  #readAt = -Infinity;
  #stop: StopSignal | undefined;

  constructor(runtime: Runtime, exchange: Exchange, correlationId: string) {
    this.runtime = runtime;
    this.correlationId = correlationId;
    this.method = exchange.req.method;
    this.startedAt = runtime.clock.now();
    this.#exchange = exchange;
    this.#outer = exchange.context as IncomingRequest | undefined;
    this.writes = exchange.writes;
    this.deadline = new RequestDeadline(runtime.clock, this.startedAt, this.#outer?.deadline);
    runtime.requests.add(this);
    exchange.enter(this);
    // Not at once, because `middleware()` has yet to apply its options and start the span.
    if (exchange.status === 0) exchange.onceClosed(() => this.#report());
    else process.nextTick(() => this.#report());
  }

  /** This request as one instance knows it, if that instance has seen it. */
  recordIn(runtime: Runtime): IncomingRequest | undefined {
    return this.runtime === runtime ? this : this.#outer?.recordIn(runtime);
  }

  /** After this, a handler that has not started need not start. */
  get deadlineAt(): number {
    return this.deadline.soonestAt;
  }

  get callDeadlineAt(): number {
    // Any other method may write without Muruna seeing it, so the caller's deadline stops applying once the handler runs.
    const at = this.method === 'GET' || this.method === 'HEAD' ? this.deadline.soonestAt : this.deadline.ownAt;
    if (at === Infinity) return at;
    const { res } = this.#exchange;
    return this.writes.hasStarted || res.headersSent || res.writableEnded ? Infinity : at;
  }

  get currentRoute(): string | undefined {
    return this.#exchange.route;
  }

  get isAwaitingReply(): boolean {
    const { complete, readableFlowing, headers } = this.#exchange.req;
    const isUploading = !complete && readableFlowing !== null;
    // A WebSocket's request never gets an ordinary response.
    return !(this.isIgnored || this.#exchange.res.headersSent || isUploading || headers.upgrade !== undefined);
  }

  get waitingSince(): number {
    return Math.max(this.startedAt, this.#outer?.waitingSince ?? Math.max(this.#readAt, this.#exchange.heldUntil));
  }

  get client(): string {
    return this.#exchange.client ?? addressDigest(this.#exchange.req);
  }

  get error(): unknown {
    return this.#exchange.error;
  }

  get refusedBy(): RequestRecord['refusedBy'] {
    return this.#exchange.refusedBy;
  }

  get operation(): string | undefined {
    return this.#exchange.operation;
  }

  get operationLabel(): string | undefined {
    return this.#exchange.operationLabel;
  }

  get isMarkedFailed(): boolean {
    return this.#exchange.isMarkedFailed;
  }

  get logFields(): RequestRecord['logFields'] {
    return this.#exchange.logFields;
  }

  set logFields(fields: RequestRecord['logFields']) {
    this.#exchange.logFields = fields;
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

  forbidRetry(): void {
    const { res } = this.#exchange;
    if (this.#isRetryForbidden || res.headersSent) return;
    this.#isRetryForbidden = true;
    this.#exchange.wrap('writeHead', (writeHead, args) => {
      if (Number(args[0]) >= 500 && !res.hasHeader(SHOULD_RETRY_HEADER)) res.setHeader(SHOULD_RETRY_HEADER, 'false');
      return writeHead(...args);
    });
  }

  nameOperation(name: string): void {
    if (this.status !== 0) return;
    this.#exchange.operation = name;
    this.#exchange.operationLabel = this.runtime.operations.labelFor(name);
  }

  markFailed(error: unknown): void {
    const exchange = this.#exchange;
    if (error !== undefined && exchange.error === undefined) exchange.noteError(error);
    if (this.status === 0) exchange.isMarkedFailed = true;
  }

  noteRead(): void {
    this.#readAt = this.runtime.clock.now();
    this.#outer?.noteRead();
  }

  #updateSignal(): void {
    if (this.#stop === undefined) return;
    const { isCutOff, isShielded, res, status } = this.#exchange;
    if (isCutOff && !isShielded && !res.writableEnded) this.#stop.abort('the caller hung up', 'AbortError');
    if (status === 0) this.#stop.watchDeadline();
    else this.#stop.stopWatching();
  }

  #report(): void {
    const exchange = this.#exchange;
    this.status = exchange.status;
    this.isStream = exchange.isStream;
    this.isAborted = exchange.isAborted;
    this.route = exchange.route;
    this.durationMs = this.runtime.clock.now() - this.startedAt;
    this.#updateSignal();
    this.runtime.requests.remove(this);
    if (!this.isIgnored) this.runtime.events.emit('request', this);
  }
}
