import { CallError, CancelledError, TimeoutError } from '../errors.ts';
import type { InFlight, OpenCall } from '../in-flight.ts';
import type { AttemptRecord, CallResult, Dependency, FallbackSource } from '../records.ts';
import {
  type Cancellable,
  currentRequest,
  currentWrites,
  type RequestContext,
  runCountingWrites,
} from '../request-context.ts';
import type { Runtime } from '../runtime.ts';
import type { PolicySettings } from '../settings.ts';
import { type Attempts, type CountedWrite, type Write, Writes } from '../writes.ts';
import { unwatchAbort, watchAbort } from './abort-watch.ts';
import type { AttemptContext, StreamEnd } from './attempt-context.ts';
import type { Operation } from './operation.ts';
import type { Origin } from './origins.ts';
import { Pause } from './pause.ts';
import type { CallTarget } from './place.ts';

/** Until a process has a client or a database, async context would only slow its policies. */
let isWatchingWork = false;

export function watchWorkForWrites(): void {
  isWatchingWork = true;
}

interface Running {
  cancel(error: CancelledError): void;
}

/** One call's deadline, cancellation and writes. */
export class Call<T = unknown> implements Cancellable, OpenCall {
  readonly runtime: Runtime;
  readonly dependency: Dependency;
  readonly settings: PolicySettings;
  /** The dependency is judged by these. They differ from `settings` when this call alone has a shorter timeout. */
  readonly fullSettings: PolicySettings;
  readonly operation: Operation<T>;
  readonly request: RequestContext | undefined = currentRequest();
  readonly startedAt: number;
  /** Its origin's retry budget and share of the bulkhead. Only for an `anyOrigin` client. */
  share: Origin | undefined;
  slot = 0;
  attempts = 0;
  /** The replicas that its attempts went to. */
  tried: string[] | undefined;
  latestAttempt: AttemptRecord | undefined;
  result: CallResult | undefined;
  cancellation: CancelledError | undefined;
  readonly #inFlight: InFlight<OpenCall>;
  /** Where this call is counted, if it is a write. */
  readonly #countedIn: Writes | undefined;
  readonly #counted: CountedWrite | undefined;
  /** What each attempt's work has written. */
  #work: Attempts | undefined;
  #target: CallTarget;
  #attempt: Running | undefined;
  #hedge: Running | undefined;
  #pause: Pause | undefined;

  constructor(
    runtime: Runtime,
    dependency: Dependency,
    shared: PolicySettings,
    settings: PolicySettings,
    operation: Operation<T>,
    inFlight: InFlight<OpenCall>,
  ) {
    this.runtime = runtime;
    this.dependency = dependency;
    this.settings = settings;
    this.fullSettings = settings.timeoutMs < shared.timeoutMs ? shared : settings;
    this.operation = operation;
    this.#target = operation.target;
    this.startedAt = runtime.clock.now();
    runtime.openCalls++;
    this.#inFlight = inFlight;
    inFlight.add(this);

    const { signal, access, isRepeatable } = operation;
    if (signal?.aborted) this.cancel(signal.reason);
    else if (signal !== undefined) watchAbort(signal, this);

    this.#countedIn = access === 'write' ? currentWrites() : undefined;
    this.#cancelIfBanned();
    if (!isRepeatable && this.#countedIn?.wouldRepeat)
      this.cancel('another attempt has already sent this write, and it is not safe to repeat');
    if (this.cancellation) return;
    this.#counted = this.#countedIn?.count({ to: dependency.name, isRepeatable, isWatched: false });
  }

  /** The next attempt's endpoint, item and caller. A limit can name the caller after the call has begun. */
  get target(): CallTarget {
    const { target, runsUserCode } = this.operation;
    // A job's client is empty, and must not become a caller that all jobs share.
    const client = this.request?.client || undefined;
    // A caller's failures at one origin say nothing of its calls to another.
    const caller = client && this.share ? `${this.share.key} ${client}` : client;
    const retry = runsUserCode && this.attempts > 0 ? 'retry' : undefined;
    if (caller !== this.#target.caller || retry !== this.#target.retry) this.#target = { ...target, caller, retry };
    return this.#target;
  }

  get origin(): string | undefined {
    return this.operation.origin;
  }

  get ownDeadlineAt(): number {
    return this.startedAt + this.settings.deadlineMs;
  }

  /** Read afresh each time, because the request's deadline can lapse. */
  get deadlineAt(): number {
    return this.request === undefined ? this.ownDeadlineAt : Math.min(this.ownDeadlineAt, this.request.callDeadlineAt);
  }

  /** A write of this call's work that must not be sent again. */
  get unrepeatableWrite(): Write | undefined {
    return this.#work?.writes.find((writes) => writes.unrepeatable)?.unrepeatable;
  }

  /** A write of this call, or of its work, may have taken effect. */
  get mayHaveApplied(): boolean {
    return this.operation.mayHaveApplied || (this.#work?.writes.some((writes) => writes.mayHaveApplied) ?? false);
  }

  #cancelIfBanned(): void {
    const reason = this.#countedIn?.bannedBecause;
    if (reason !== undefined) this.cancel(reason);
  }

  /** What the next attempt must wait for. It gives an error if there can be no attempt, and never rejects. */
  prerequisite(): Promise<CallError | undefined> | undefined {
    const own = this.operation.prerequisite?.(this.attempts > 0);
    return this.#counted?.marked?.then(() => own, this.#unmarked.bind(this)) ?? own;
  }

  #unmarked(cause: unknown): CallError {
    const { name } = this.dependency;
    const message = `A write to ${name} was not sent, because it could not first be recorded under the request's idempotency key. Retry the request`;
    return Object.assign(new CallError('STORE_UNAVAILABLE', name, message, { cause }), { retryAfterMs: 1000 });
  }

  /** Returns the attempt's number. */
  addAttempt(attempt: Running, isHedge: boolean): number {
    // It may have waited for its turn since it was last checked.
    if (!this.operation.mayHaveApplied) this.#cancelIfBanned();
    this.#countedIn?.noteStart();
    if (isHedge) this.#hedge = attempt;
    else this.#attempt = attempt;
    return ++this.attempts;
  }

  startWork(attempt: AttemptContext): T | PromiseLike<T> {
    const { operation, settings } = this;
    const mayRunAgain = settings.retry !== false || settings.hedge !== false;
    const isWatched = operation.rollsBackWork || (isWatchingWork && operation.runsUserCode && mayRunAgain);
    if (!isWatched) return operation.start(attempt);
    this.#work ??= { writes: [], countsWatched: !operation.resendsWatchedWrites };
    return runCountingWrites(new Writes(currentWrites(), this.#work), () => operation.start(attempt));
  }

  cancel(reason: unknown): void {
    if (this.cancellation) return;
    this.cancellation = new CancelledError(this.dependency.name, reason);
    this.#pause?.interrupt();
    this.#hedge?.cancel(this.cancellation);
    this.#attempt?.cancel(this.cancellation);
  }

  /** Without `delayMs`, it lasts until resumed. */
  pause(delayMs: number = Infinity): Pause {
    this.#pause = new Pause(this, this.runtime.clock.now() + delayMs);
    return this.#pause;
  }

  /** Gives what `prerequisite` gives, unless the call is stopped first. */
  async waitFor(prerequisite: Promise<CallError | undefined>): Promise<CallError | undefined> {
    const pause = this.pause();
    void prerequisite.then(() => pause.resume());
    return (await pause.ended) ? prerequisite : this.stopError();
  }

  /** Why the call must stop, once it is cancelled or past its deadline. */
  stopError(): CancelledError | TimeoutError {
    return this.cancellation ?? this.timeoutError();
  }

  timeoutError(): TimeoutError {
    const now = this.runtime.clock.now();
    return new TimeoutError(this.dependency.name, now >= this.ownDeadlineAt ? 'call' : 'request', now - this.startedAt);
  }

  /** Lets go of the signal, and reports the call. `failure` is undefined when an attempt gave the value. */
  end(result: CallResult, failure?: { readonly error: unknown }, servedFrom?: FallbackSource): void {
    if (failure !== undefined && !this.operation.mayHaveApplied) this.#counted?.takeBack();
    this.#close(result);
    this.#report(result, failure?.error, servedFrom);
  }

  /** A stream may never end, so a shutdown does not wait for it. Only the report does. */
  endWithStream(end: StreamEnd): void {
    this.#close('success');
    const endedAt = this.operation.endsAtHeaders ? this.runtime.clock.now() : undefined;
    void end.then((error) => this.#report(error === undefined ? 'success' : 'failure', error, undefined, endedAt));
  }

  #close(result: CallResult): void {
    if (this.operation.signal !== undefined) unwatchAbort(this.operation.signal, this);
    this.runtime.openCalls--;
    this.result = result;
    this.#inFlight.remove(this);
  }

  #report(result: CallResult, error: unknown, servedFrom?: FallbackSource, endedAt?: number): void {
    const { dependency, request, attempts } = this;
    const durationMs = (endedAt ?? this.runtime.clock.now()) - this.startedAt;
    this.runtime.events.emit('call', { dependency, request, result, attempts, durationMs, error, servedFrom });
  }
}
