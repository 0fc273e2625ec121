import { type CancelledError, TimeoutError } from '../errors.ts';
import type { AttemptRecord } from '../records.ts';
import { runInRequest } from '../request-context.ts';
import type { FaultSettings } from '../settings.ts';
import { type Timed, TimeLimit } from '../time/time-limit.ts';
import { cureFor } from '../writes.ts';
import { AttemptContext, type StreamEnd } from './attempt-context.ts';
import type { Permits } from './breakers.ts';
import type { Call } from './call.ts';
import { judge, type Verdict } from './judge.ts';

/** Work that ignores its signal keeps its slot in the bulkhead for this long, or for `deadlineMs` if that is more. */
const MIN_OVERRUN_MS = 10_000;

export interface Failure {
  readonly verdict: Verdict;
  readonly error: unknown;
  /** True if this call made the error. False if its work threw it, perhaps from another call. */
  readonly isOwn: boolean;
}

interface Success<T> {
  readonly verdict: undefined;
  readonly value: T;
  readonly streamEnd: StreamEnd | undefined;
}

export type AttemptResult<T> = Success<T> | Failure;

export interface AttemptOwner {
  /** Asked when a read is stopped before its timeout. True lets it run on in the background, so that its outcome counts. */
  shouldAwaitOutcome(permits: Permits): boolean;
  /** Called once, as soon as the outcome is known. `verdict` is undefined when the work gave a value. */
  attemptEnded(call: Call, record: AttemptRecord, permits: Permits, verdict: Verdict | undefined, now: number): void;
  /** Called once, after `attemptEnded`, when the attempt no longer needs its slot in the bulkhead. */
  workEnded(call: Call): void;
  /** Called in place of both when the value is a stream that is still arriving. */
  streamStarted(call: Call, record: AttemptRecord, permits: Permits, end: StreamEnd): void;
}

/** Runs one attempt under its time limit. */
export class Attempt<T = unknown> implements Timed {
  /** What the call gets. Never rejects. */
  readonly result: Promise<AttemptResult<T>>;
  /** False once the call has its result. A read may go on after that, until its outcome is known. */
  isAwaited = true;
  readonly #owner: AttemptOwner;
  readonly #call: Call<T>;
  readonly #permits: Permits;
  #startedAt: number;
  readonly #context: AttemptContext;
  readonly #timeLimit: TimeLimit;
  #resolve!: (result: AttemptResult<T>) => void;
  #hasEnded = false;
  #isInjected = false;
  /** Set while aborted work has not returned yet. */
  #endOverrun: (() => void) | undefined;

  constructor(owner: AttemptOwner, call: Call<T>, permits: Permits, now: number, isHedge: boolean) {
    const { dependency, request } = call;
    const replica = permits.replica?.origin;
    if (replica !== undefined) call.tried = [...(call.tried ?? []), replica];
    const record: AttemptRecord = {
      dependency,
      request,
      number: call.addAttempt(this, isHedge),
      isHedge,
      replica,
      http: undefined,
      outcome: 'success',
      error: undefined,
      durationMs: 0,
      trace: undefined,
    };
    call.latestAttempt = record;
    this.#owner = owner;
    this.#call = call;
    this.#permits = permits;
    this.#startedAt = now;
    this.#context = new AttemptContext(record, call, this);
    this.#context.allowedMs = this.limitAt - now;
    this.#timeLimit = new TimeLimit(call.runtime, this);
    this.result = new Promise((resolve) => {
      this.#resolve = resolve;
    });
  }

  get limitAt(): number {
    const call = this.#call;
    const deadlineAt = this.isAwaited ? call.deadlineAt : call.startedAt + call.fullSettings.deadlineMs;
    return this.#context.queued?.isWaiting ? deadlineAt : Math.min(this.#startedAt + this.#timeoutMs, deadlineAt);
  }

  get #timeoutMs(): number {
    return (this.isAwaited ? this.#call.settings : this.#call.fullSettings).timeoutMs;
  }

  run(fault: FaultSettings | undefined): void {
    const { runtime, operation, cancellation } = this.#call;
    if (cancellation) {
      this.#onReturn(this.#failure(cancellation, true));
      return;
    }
    const context = this.#context;
    const start = fault === undefined ? () => this.#call.startWork(context) : () => this.#startWithFault(fault);
    this.#timeLimit.start();
    try {
      operation.prepare?.(context);
      Promise.resolve(runtime.instrumentation.attempt(context.record, start)).then(
        (value) => this.#onReturn({ verdict: undefined, value, streamEnd: context.streamEnd }),
        (error: unknown) => this.#onThrow(error),
      );
    } catch (error) {
      this.#onThrow(error);
    }
  }

  excuse(waitedMs: number): void {
    if (this.#hasEnded) return;
    this.#startedAt += waitedMs;
    this.#context.allowedMs = this.limitAt - this.#startedAt;
    this.#timeLimit.start();
  }

  onTimeUp(limitAt: number): void {
    const call = this.#call;
    const timeoutMs = this.#timeoutMs;
    const isTimeout = limitAt === this.#startedAt + timeoutMs;
    const error = isTimeout ? new TimeoutError(call.dependency.name, 'attempt', timeoutMs) : call.timeoutError();
    this.#stop(error, error.scope === 'request' || (this.isAwaited && call.settings !== call.fullSettings));
  }

  /** Also stops what an attempt that has succeeded left running, such as a reply's stream. */
  cancel(error: CancelledError): void {
    const abortReason = this.#call.request?.abortReason;
    if (this.isAwaited) this.#stop(error, abortReason !== undefined && error.cause === abortReason);
    else if (this.#hasEnded && this.#context.record.error === undefined) this.#context.onAbort?.(error);
  }

  /** The call's other attempt has won. A replica that always loses may be hanging, which only its timeout can show. */
  lose(error: CancelledError): void {
    if (this.isAwaited && this.#permits.replica !== undefined) this.#stop(error, true);
    else this.cancel(error);
  }

  /** An error or a reset sends nothing; latency comes before the real work. */
  async #startWithFault(fault: FaultSettings): Promise<T> {
    const { operation, runtime, dependency } = this.#call;
    const context = this.#context;
    runtime.events.emit('fault', { dependency, kind: fault.kind });
    if (fault.kind !== 'latency') {
      this.#isInjected = true;
      throw operation.injectedError(fault, context);
    }
    await new Promise<void>((resolve) => {
      const delay = runtime.alarms.after(fault.latencyMs, resolve);
      context.onAbort = () => {
        runtime.alarms.clear(delay);
        resolve();
      };
    });
    if (context.abortReason) throw context.abortReason;
    return this.#call.startWork(context);
  }

  #failure(error: unknown, isOwn: boolean, allowedMs: number = this.#context.allowedMs): Failure {
    const { operation, fullSettings, runtime, dependency, unrepeatableWrite: write } = this.#call;
    const diagnosis = operation.diagnose(error, isOwn);
    // The application may not know that a library's call is a POST.
    if (diagnosis.retry === 'yes' && write?.isWatched && fullSettings.retry !== false) {
      runtime.events.emit('warning', { message: `Work on ${dependency.name} was not run again. ${cureFor(write)}` });
    }
    const verdict = judge(diagnosis, {
      fullMs: Math.min(fullSettings.timeoutMs, fullSettings.deadlineMs),
      allowedMs,
      usedMs: runtime.clock.now() - this.#startedAt,
      hasUnrepeatableWrite: write !== undefined,
      isInjected: this.#isInjected,
    });
    return { verdict, error, isOwn };
  }

  #stop(error: Error, isEarly: boolean): void {
    const call = this.#call;
    const failure = this.#failure(error, true, this.limitAt - this.#startedAt);
    const isOutcomeUnknown = isEarly && call.operation.access === 'read' && failure.verdict.outcome === 'neutral';
    if (isOutcomeUnknown && failure.verdict.cause !== 'queue' && this.#owner.shouldAwaitOutcome(this.#permits)) {
      this.#deliver(failure);
      this.#timeLimit.start();
      return;
    }
    runInRequest(call.request, () => {
      this.#owner.attemptEnded(this.#call, this.#context.record, this.#permits, failure.verdict, this.#end(failure));
      this.#allowOverrun();
      this.#context.abort(error);
    });
  }

  #allowOverrun(): void {
    const { runtime, settings } = this.#call;
    const timer = runtime.clock.setTimer(() => this.#endOverrun?.(), Math.max(MIN_OVERRUN_MS, settings.deadlineMs));
    timer.keepAlive(false);
    this.#endOverrun = () => {
      this.#endOverrun = undefined;
      timer.cancel();
      this.#owner.workEnded(this.#call);
    };
  }

  #onThrow(error: unknown): void {
    const isOwn = this.#isInjected || !this.#call.operation.runsUserCode;
    if (this.#hasEnded) this.#endOverrun?.();
    else this.#onReturn(this.#failure(error, isOwn));
  }

  #onReturn(result: AttemptResult<T>): void {
    if (this.#hasEnded) {
      this.#endOverrun?.();
      return;
    }
    // Nobody will read a reply's stream.
    if (!this.isAwaited && result.verdict === undefined) this.#context.onAbort?.(this.#call.stopError());
    const { record } = this.#context;
    const now = this.#end(result);
    if (result.verdict === undefined && result.streamEnd !== undefined) {
      this.#owner.streamStarted(this.#call, record, this.#permits, result.streamEnd);
      return;
    }
    this.#owner.attemptEnded(this.#call, record, this.#permits, result.verdict, now);
    this.#owner.workEnded(this.#call);
  }

  /** Returns the time. */
  #end(result: AttemptResult<T>): number {
    const { record } = this.#context;
    const now = this.#call.runtime.clock.now();
    this.#hasEnded = true;
    this.#timeLimit.clear();
    record.durationMs = now - this.#startedAt;
    if (result.verdict !== undefined) {
      record.outcome = result.verdict.outcome;
      record.error = result.error;
    }
    this.#deliver(result);
    return now;
  }

  #deliver(result: AttemptResult<T>): void {
    this.isAwaited = false;
    this.#resolve(result);
  }
}
