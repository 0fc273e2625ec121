import { CallError, CancelledError, TimeoutError, UpstreamUnreachableError } from '../errors.ts';
import { isFinalAnswer, isNoOutage } from '../outage.ts';
import type { FaultSettings } from '../settings.ts';
import type { Attempt } from './attempt.ts';
import { type Access, CANCELLED, type Fallback, type Operation, type Verdict } from './operation.ts';

export interface WorkContext {
  /** Aborts when the attempt times out or the call is cancelled. */
  readonly signal: AbortSignal;
  /** 1 for the first attempt. */
  readonly attempt: number;
}

export type Work<T> = (context: WorkContext) => T | PromiseLike<T>;

/** A function of the error, or a fixed value. */
export type FallbackOption<T> = ((error: unknown) => T | PromiseLike<T>) | T;

export interface RunOptions<F = never> {
  signal?: AbortSignal | undefined;
  fallback?: FallbackOption<F>;
  /**
   * A `read` is cancelled when the incoming request's caller hangs up. A `write` is never hedged, and once started
   * keeps its full `timeoutMs` past the request's deadline.
   */
  access?: 'read' | 'write';
}

export function fallbackValue<T>(fallback: FallbackOption<T>, error: unknown): T | PromiseLike<T> {
  return typeof fallback === 'function' ? (fallback as (error: unknown) => T)(error) : fallback;
}

const OUTAGE: Verdict = { outcome: 'failure', retry: 'yes', isUnavailable: true };
const OUTAGE_BELOW: Verdict = { outcome: 'failure', retry: 'forbidden', isUnavailable: true };
const NOT_AT_FAULT: Verdict = { outcome: 'neutral', retry: 'no', isUnavailable: true };
const BUSINESS_ERROR: Verdict = { outcome: 'success', retry: 'no', isUnavailable: false };

class LazyContext implements WorkContext {
  readonly attempt: number;
  readonly #source: Attempt;

  constructor(source: Attempt) {
    this.attempt = source.number;
    this.#source = source;
  }

  get signal(): AbortSignal {
    return this.#source.signal;
  }
}

class InjectedFault extends UpstreamUnreachableError {}

/** The work was given `requestSignal()`, and stopped because the caller left. */
function isHangUp(error: unknown, { request }: Attempt): boolean {
  const reason = request?.abortReason;
  return reason !== undefined && (error === reason || (error as Error | undefined)?.name === 'AbortError');
}

/** Any async function, as `policy().run` guards it. */
export class WorkOperation<T> implements Operation<T> {
  readonly access: Access;
  readonly signal: AbortSignal | undefined;
  readonly isHedgeable: boolean;
  mayHaveApplied = false;
  readonly #work: Work<T>;
  readonly #fallback: FallbackOption<T> | undefined;
  readonly #isFailure: ((error: unknown) => boolean) | undefined;

  constructor(work: Work<T>, options: RunOptions<T> | undefined, isFailure?: (error: unknown) => boolean) {
    this.access = options?.access ?? 'write';
    this.isHedgeable = options?.access !== 'write';
    this.signal = options?.signal;
    this.#work = work;
    this.#fallback = options?.fallback;
    this.#isFailure = isFailure;
  }

  start(attempt: Attempt): T | PromiseLike<T> {
    this.mayHaveApplied = this.access !== 'read';
    return this.#work(new LazyContext(attempt));
  }

  /** The work may itself call a client or a policy, whose errors keep their meaning here. */
  judge(error: unknown, attempt: Attempt): Verdict {
    if (error instanceof CancelledError || isHangUp(error, attempt)) return CANCELLED;
    if (error instanceof CallError && error.code === 'INVALID_REQUEST') return CANCELLED;
    if (error instanceof TimeoutError && error.dependency === attempt.dependency.name) return OUTAGE;
    if (error instanceof TimeoutError && error.scope === 'request') return NOT_AT_FAULT;
    if (error instanceof InjectedFault) return OUTAGE;
    if (!this.#isOutage(error)) return BUSINESS_ERROR;
    if (!(error instanceof CallError)) return OUTAGE;
    // A client's other 4xx gets this far only because `isFailure` calls it a failure.
    const outcome = isNoOutage(error) && !isFinalAnswer(error) ? 'neutral' : 'failure';
    return { ...(error.retriesExhausted ? OUTAGE_BELOW : OUTAGE), outcome, retryAfterMs: error.retryAfterMs };
  }

  injectedError(fault: FaultSettings, attempt: Attempt): unknown {
    return new InjectedFault(attempt.dependency.name, `injected ${fault.kind}`);
  }

  fallback(error: unknown): Fallback<T> | undefined {
    const fallback = this.#fallback;
    return fallback === undefined
      ? undefined
      : { source: 'fallback', produce: () => fallbackValue<T>(fallback, error) };
  }

  #isOutage(error: unknown): boolean {
    if (this.#isFailure === undefined) return !isFinalAnswer(error);
    try {
      return this.#isFailure(error);
    } catch {
      // An `isFailure` that trips over an error did not recognise it as a business error.
      return true;
    }
  }
}
