import { CancelledError, TimeoutError } from '../errors.ts';
import type { CallRecord, CallResult, Dependency, FallbackSource } from '../records.ts';
import { type Cancellable, currentRequest, currentWrites, type RequestContext } from '../request-context.ts';
import type { Runtime } from '../runtime.ts';
import type { PolicySettings } from '../settings.ts';
import type { Writes } from '../writes.ts';
import { unwatchAbort, watchAbort } from './abort-watch.ts';
import type { Attempt } from './attempt.ts';
import type { Operation } from './operation.ts';
import { Pause } from './pause.ts';

/** One call's time limit and cancellation, and the record of how it went. */
export class Call<T = unknown> implements CallRecord, Cancellable {
  readonly runtime: Runtime;
  readonly dependency: Dependency;
  /** As they stood when the call began. */
  readonly settings: PolicySettings;
  readonly operation: Operation<T>;
  readonly request: RequestContext | undefined = currentRequest();
  readonly startedAt: number;
  readonly writes: Writes | undefined;
  result: CallResult = 'success';
  attempts = 0;
  error: unknown;
  servedFrom: FallbackSource | undefined;
  cancellation: CancelledError | undefined;
  /** The latest attempt. It links to the one that it hedges. */
  attempt: Attempt<T> | undefined;
  #pause: Pause | undefined;

  constructor(runtime: Runtime, dependency: Dependency, settings: PolicySettings, operation: Operation<T>) {
    this.runtime = runtime;
    this.dependency = dependency;
    this.settings = settings;
    this.operation = operation;
    this.startedAt = runtime.clock.now();
    runtime.openCalls++;

    const { signal } = operation;
    if (signal?.aborted) this.cancel(signal.reason);
    else if (signal !== undefined) watchAbort(signal, this);
    this.writes = operation.access === 'write' ? currentWrites() : undefined;
    this.writes?.count(1, true);
  }

  get ownDeadlineAt(): number {
    return this.startedAt + this.settings.deadlineMs;
  }

  /** Read afresh each time: the request's deadline lapses once it has been answered. */
  get deadlineAt(): number {
    return this.request === undefined ? this.ownDeadlineAt : Math.min(this.ownDeadlineAt, this.request.callDeadlineAt);
  }

  cancel(reason: unknown): void {
    if (this.cancellation) return;
    this.cancellation = new CancelledError(this.dependency.name, reason);
    this.#pause?.interrupt();
    this.attempt?.cancel(this.cancellation);
    this.attempt?.rival?.cancel(this.cancellation);
  }

  /** Without `delayMs`, it lasts until resumed. */
  pause(delayMs: number = Infinity): Pause {
    this.#pause = new Pause(this, this.runtime.clock.now() + delayMs);
    return this.#pause;
  }

  /** Why the call must stop, once it is cancelled or past its deadline. */
  stopError(): CancelledError | TimeoutError {
    if (this.cancellation) return this.cancellation;
    const now = this.runtime.clock.now();
    return new TimeoutError(this.dependency.name, now >= this.ownDeadlineAt ? 'call' : 'request', now - this.startedAt);
  }

  /** Lets go of the signal and the request, and reports the call. */
  end(): void {
    const { signal, mayHaveApplied } = this.operation;
    if (signal !== undefined) unwatchAbort(signal, this);
    if (this.error !== undefined && !mayHaveApplied) this.writes?.count(-1, true);
    this.runtime.openCalls--;
    this.runtime.events.emit('call', this);
  }
}
