import type { CallError } from '../errors.ts';
import type { FallbackSource } from '../records.ts';
import type { FaultSettings } from '../settings.ts';
import type { AttemptContext } from './attempt-context.ts';
import type { CallSources } from './call-settings.ts';
import type { Diagnosis } from './judge.ts';
import type { CallTarget } from './place.ts';

/** Once a `write` has started, the incoming request's deadline stops neither it nor any later call. */
export type Access = 'read' | 'write';

export interface Fallback<T> {
  readonly source: FallbackSource;
  produce(): T | PromiseLike<T>;
}

/** One call's work, as a policy needs to know it. */
export interface Operation<T> {
  readonly access: Access;
  readonly target: CallTarget;
  /** Keeps the call to this replica. */
  readonly origin?: string | undefined;
  readonly signal: AbortSignal | undefined;
  /** Two attempts may run at once. */
  readonly isHedgeable: boolean;
  /** False for a write that would apply twice if the code that made the call were run again. */
  readonly isRepeatable: boolean;
  /** It runs the application's code, so its errors and writes may be those of other calls. */
  readonly runsUserCode: boolean;
  /** A failure undoes that code's work, but not its other calls. So each attempt runs under its own `Writes`. */
  readonly rollsBackWork?: boolean;
  /** The application asked for retries of this very code, so the calls that it makes unguarded may be sent again. */
  readonly resendsWatchedWrites?: boolean;
  /** It is sent at once or refused. It waits for no pace, bulkhead, mark or injected latency. */
  readonly neverWaits?: boolean;
  /** If its value is a stream, only the outcome waits for the stream's end. The slot and the duration do not. */
  readonly endsAtHeaders?: boolean;
  /** An attempt so far may have taken effect. */
  readonly mayHaveApplied: boolean;
  readonly settings?: CallSources | undefined;
  /** What the next attempt must wait for, such as a token. It gives an error if there can be no attempt, and never rejects. */
  prerequisite?(isRetry: boolean): Promise<CallError | undefined> | undefined;
  /** True for one more attempt, whatever `retry` says, as after a 401 once a new token is being fetched. */
  shouldResend?(): boolean;
  /** Runs before the attempt's span starts. */
  prepare?(attempt: AttemptContext): void;
  start(attempt: AttemptContext): T | PromiseLike<T>;
  /** Says what an attempt's error means. `isOwn` marks a timeout or fault of this very call. Must not throw. */
  diagnose(error: unknown, isOwn: boolean): Diagnosis;
  /** The error that an injected `error` or `reset` fault stands for. */
  injectedError(fault: FaultSettings, attempt: AttemptContext): unknown;
  fallback(error: unknown, attempts: number): Fallback<T> | undefined;
}
