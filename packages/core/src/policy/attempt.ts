import { type CancelledError, TimeoutError } from '../errors.ts';
import type { AttemptRecord, Dependency, HttpExchange, Outcome } from '../records.ts';
import { type RequestContext, runInRequest } from '../request-context.ts';
import { type Alarm, NOT_SET } from '../time/alarms.ts';
import type { Permit } from './breaker.ts';
import type { Call } from './call.ts';
import { CANCELLED, type Verdict } from './operation.ts';

/**
 * An attempt cut short by a deadline or a hang-up is not the dependency's fault, unless it had already had this
 * share of its time. Without the exception, two services with equal timeouts would never open a breaker: the outer
 * one always gives up an instant before the inner one would.
 */
const FAIR_SHARE_OF_TIMEOUT = 0.9;

/** A dependency is told its time in whole milliseconds. */
const ROUNDING_MS = 1;

/**
 * An alarm this late means that the process was stalled. Node.js then runs timers before it reads sockets, so an answer
 * that came in good time may be waiting, and it is given a moment to be read.
 */
const STALL_MS = 5;
const READING_MS = 20;

export interface AttemptOwner {
  /** Called once, at the moment the attempt ends. */
  attemptEnded(attempt: Attempt, now: number): void;
}

/** One try, under its timeout. It ends exactly once; whatever the work does after that is ignored. */
export class Attempt<T = unknown> implements AttemptRecord, Alarm {
  readonly call: Call<T>;
  readonly permit: Permit;
  readonly number: number;
  /** The running attempt that this one hedges. */
  readonly rival: Attempt<T> | undefined;
  readonly startedAt: number;
  /** Never rejects. */
  readonly ended: Promise<Attempt<T>>;
  isOver = false;
  value: T | undefined;
  error: unknown;
  /** Undefined when the work gave a value. */
  verdict: Verdict | undefined;
  durationMs = 0;
  http: HttpExchange | undefined;
  trace: unknown;
  /** Stops the work without the cost of an `AbortSignal`. */
  onAbort: ((reason: Error) => void) | undefined;
  dueAt = 0;
  alarmIndex = NOT_SET;
  readonly #owner: AttemptOwner;
  #resolve!: (attempt: Attempt) => void;
  #controller: AbortController | undefined;
  #abortReason: Error | undefined;
  #hasOutlivedStall = false;

  constructor(owner: AttemptOwner, call: Call<T>, permit: Permit, now: number, rival?: Attempt<T>) {
    this.#owner = owner;
    this.call = call;
    this.permit = permit;
    this.number = ++call.attempts;
    this.rival = rival;
    this.startedAt = now;
    this.ended = new Promise((resolve) => {
      this.#resolve = resolve as (attempt: Attempt) => void;
    });
    call.attempt = this;
  }

  get dependency(): Dependency {
    return this.call.dependency;
  }

  get request(): RequestContext | undefined {
    return this.call.request;
  }

  get isHedge(): boolean {
    return this.rival !== undefined;
  }

  get outcome(): Outcome {
    return this.verdict?.outcome ?? 'success';
  }

  /** Made on first use, because a signal costs more than all the rest of a call. */
  get signal(): AbortSignal {
    if (this.#controller === undefined) {
      this.#controller = new AbortController();
      if (this.#abortReason) this.#controller.abort(this.#abortReason);
    }
    return this.#controller.signal;
  }

  /** When the attempt will be stopped. */
  get limitAt(): number {
    const { call } = this;
    const deadlineAt = call.operation.access === 'write' ? call.ownDeadlineAt : call.deadlineAt;
    return Math.min(this.startedAt + call.settings.timeoutMs, deadlineAt);
  }

  run(start: (attempt: Attempt<T>) => T | PromiseLike<T>): void {
    const { runtime, operation } = this.call;
    this.call.writes?.noteStart();
    runtime.alarms.set(this, this.limitAt);
    try {
      operation.prepare?.(this);
      Promise.resolve(runtime.instrumentation.attempt(this, start as (record: AttemptRecord) => T)).then(
        (value) => this.#succeed(value),
        (error: unknown) => this.#fail(error),
      );
    } catch (error) {
      this.#fail(error);
    }
  }

  onDue(): void {
    const { call, limitAt } = this;
    const { clock, alarms } = call.runtime;
    const now = clock.now();
    if (limitAt > now) {
      alarms.set(this, limitAt);
      return;
    }
    if (now - limitAt > STALL_MS && !this.#hasOutlivedStall) {
      this.#hasOutlivedStall = true;
      alarms.set(this, now + READING_MS);
      return;
    }
    const { timeoutMs } = call.settings;
    const isTimeout = limitAt === this.startedAt + timeoutMs;
    const error = isTimeout ? new TimeoutError(this.dependency.name, 'attempt', timeoutMs) : call.stopError();
    const verdict = call.operation.judge(error, this);
    const isAtFault = verdict.outcome === 'failure' && this.#hadFairTime(limitAt);
    this.#abort(error, isAtFault ? verdict : { ...verdict, outcome: 'neutral' });
  }

  /** Also stops what an attempt that has succeeded left running, such as a reply's stream. */
  cancel(error: CancelledError): void {
    if (this.isOver) {
      if (this.verdict === undefined) this.onAbort?.(error);
      return;
    }
    this.call.operation.judge(error, this);
    this.#abort(error, CANCELLED);
  }

  #hadFairTime(stoppedAt: number): boolean {
    const { timeoutMs, deadlineMs } = this.call.settings;
    const fullMs = Math.min(timeoutMs, deadlineMs);
    return stoppedAt - this.startedAt >= FAIR_SHARE_OF_TIMEOUT * fullMs;
  }

  /** A dependency that was passed a short deadline may report missing it just before our own alarm does. */
  #ranOutOfShortTime(): boolean {
    const { limitAt, startedAt } = this;
    const usedMs = this.call.runtime.clock.now() - startedAt + ROUNDING_MS;
    return !this.#hadFairTime(limitAt) && usedMs >= FAIR_SHARE_OF_TIMEOUT * (limitAt - startedAt);
  }

  #succeed(value: T): void {
    if (this.isOver) return;
    this.value = value;
    this.#end();
  }

  #fail(error: unknown): void {
    if (this.isOver) return;
    this.error = error;
    const verdict = this.call.operation.judge(error, this);
    const isExcused = verdict.outcome === 'failure' && this.#ranOutOfShortTime();
    this.verdict = isExcused ? { ...verdict, outcome: 'neutral' } : verdict;
    this.#end();
  }

  #abort(reason: Error, verdict: Verdict): void {
    this.error = reason;
    this.verdict = verdict;
    this.#abortReason = reason;
    runInRequest(this.request, () => {
      this.#end();
      this.onAbort?.(reason);
      this.#controller?.abort(reason);
    });
  }

  #end(): void {
    const { clock, alarms } = this.call.runtime;
    const now = clock.now();
    this.isOver = true;
    this.durationMs = now - this.startedAt;
    alarms.clear(this);
    this.#owner.attemptEnded(this, now);
    this.#resolve(this);
  }
}
