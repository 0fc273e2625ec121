import type { FallbackSource, Outcome } from '../records.ts';
import type { FaultSettings } from '../settings.ts';
import type { Attempt } from './attempt.ts';

/** What an attempt's error means. */
export interface Verdict {
  readonly outcome: Outcome;
  /** Another attempt is safe and might help. `forbidden`: it would be, but the dependency said not to. */
  readonly retry: 'yes' | 'no' | 'forbidden';
  /** A fallback may serve. */
  readonly isUnavailable: boolean;
  /** The dependency's own word on how long to wait. */
  readonly retryAfterMs?: number | undefined;
}

export const CANCELLED: Verdict = { outcome: 'neutral', retry: 'no', isUnavailable: false };

/** A `write` that has started is never stopped by the incoming request's deadline, nor is any call after it. */
export type Access = 'read' | 'write';

export interface Fallback<T> {
  readonly source: FallbackSource;
  produce(): T | PromiseLike<T>;
}

/** One call's work, as a policy needs to know it. */
export interface Operation<T> {
  readonly access: Access;
  readonly signal: AbortSignal | undefined;
  /** Two attempts may run at once. */
  readonly isHedgeable: boolean;
  /** An attempt so far may have taken effect. */
  readonly mayHaveApplied: boolean;
  /** Runs before the attempt's span starts. */
  prepare?(attempt: Attempt): void;
  start(attempt: Attempt): T | PromiseLike<T>;
  /** Called once for each attempt that ends in an error, timeouts included. Must not throw. */
  judge(error: unknown, attempt: Attempt): Verdict;
  /** The error that an injected `error` or `reset` fault stands for. */
  injectedError(fault: FaultSettings, attempt: Attempt): unknown;
  fallback(error: unknown, attempts: number): Fallback<T> | undefined;
}
