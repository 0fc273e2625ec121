import { keyDigest } from '../digest.ts';
import {
  CallError,
  CancelledError,
  CircuitOpenError,
  findMurunaError,
  TimeoutError,
  UpstreamUnreachableError,
} from '../errors.ts';
import { isFinalAnswer, isNoOutage } from '../outage.ts';
import { currentRequest } from '../request-context.ts';
import type { FaultSettings } from '../settings.ts';
import type { AttemptContext } from './attempt-context.ts';
import { CALLERS_DOING, type Diagnosis } from './judge.ts';
import type { Access, Fallback, Operation } from './operation.ts';
import { type CallTarget, WHOLE_DEPENDENCY } from './place.ts';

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
   * Work counts as a write unless it is marked `read`: once it has started, the request's deadline stops nothing.
   * Work that is marked `write` is also never hedged.
   */
  access?: 'read' | 'write';
  /** Gives the work a breaker of its own, as for one shard, host or tenant's webhook. */
  key?: string | number | undefined;
}

export function fallbackValue<T>(fallback: FallbackOption<T>, error: unknown): T | PromiseLike<T> {
  return typeof fallback === 'function' ? (fallback as (error: unknown) => T)(error) : fallback;
}

const OUTAGE: Diagnosis = { cause: 'outage', retry: 'yes' };
const OUT_OF_TIME: Diagnosis = { cause: 'no-outage', retry: 'no' };
/** Nothing was sent, so another attempt adds no load, and the work may turn to something else. */
const INNER_BREAKER_OPEN: Diagnosis = { cause: 'no-outage', retry: 'yes' };
const BUSINESS_ERROR: Diagnosis = { cause: 'answer', retry: 'no' };

class LazyContext implements WorkContext {
  readonly attempt: number;
  readonly #source: AttemptContext;

  constructor(source: AttemptContext) {
    this.attempt = source.record.number;
    this.#source = source;
  }

  get signal(): AbortSignal {
    return this.#source.signal;
  }
}

/** The work was given `requestSignal()`, and stopped because of it. */
function isStoppedByRequest(error: unknown): boolean {
  const reason = currentRequest()?.abortReason;
  return reason !== undefined && (error === reason || (error as Error | undefined)?.name === 'AbortError');
}

const MAX_SHOWN_KEY = 100;

/** A key that is a URL can hold a secret anywhere after its host. */
function targetOf(key: string): CallTarget {
  const shown = (key.includes('://') ? URL.parse(key)?.host : undefined) ?? key.slice(0, MAX_SHOWN_KEY);
  return { endpoint: shown === key ? key : `${shown} ${keyDigest(key)}`, item: undefined, isNamed: false };
}

/** Any async function, as `policy().run` guards it. */
export class WorkOperation<T> implements Operation<T> {
  readonly access: Access;
  readonly target: CallTarget;
  readonly signal: AbortSignal | undefined;
  readonly isHedgeable: boolean;
  readonly isRepeatable: boolean;
  readonly resendsWatchedWrites = true;
  readonly runsUserCode = true;
  mayHaveApplied = false;
  readonly #work: Work<T>;
  readonly #fallback: FallbackOption<T> | undefined;
  readonly #isFailure: ((error: unknown) => boolean) | undefined;

  constructor(work: Work<T>, options: RunOptions<T> | undefined, isFailure?: (error: unknown) => boolean) {
    this.access = options?.access ?? 'write';
    this.isRepeatable = options?.access !== 'write';
    this.isHedgeable = this.isRepeatable;
    this.target = options?.key === undefined ? WHOLE_DEPENDENCY : targetOf(String(options.key));
    this.signal = options?.signal;
    this.#work = work;
    this.#fallback = options?.fallback;
    this.#isFailure = isFailure;
  }

  start(attempt: AttemptContext): T | PromiseLike<T> {
    this.mayHaveApplied = this.access !== 'read';
    return this.#work(new LazyContext(attempt));
  }

  /** The work may itself call a client or a policy, whose errors keep their meaning here, even inside an SDK's. */
  diagnose(thrown: unknown, isOwn: boolean): Diagnosis {
    const error = findMurunaError(thrown) ?? thrown;
    if (error instanceof CancelledError) return CALLERS_DOING;
    if (isOwn) return OUTAGE;
    if (isStoppedByRequest(thrown)) return CALLERS_DOING;
    if (error instanceof CallError && error.code === 'INVALID_REQUEST') return CALLERS_DOING;
    if (error instanceof TimeoutError && error.scope === 'request') return OUT_OF_TIME;
    if (!this.#isOutage(thrown)) return BUSINESS_ERROR;
    if (!(error instanceof CallError)) return OUTAGE;
    if (error instanceof CircuitOpenError) return INNER_BREAKER_OPEN;
    // A client's other 4xx gets this far only because `isFailure` calls it a failure.
    const cause = isNoOutage(error) && !isFinalAnswer(error) ? 'no-outage' : 'outage';
    return { cause, retry: error.retriesExhausted ? 'forbidden' : 'yes', retryAfterMs: error.retryAfterMs };
  }

  injectedError(fault: FaultSettings, { record }: AttemptContext): unknown {
    return new UpstreamUnreachableError(record.dependency.name, `injected ${fault.kind}`);
  }

  fallback(error: unknown): Fallback<T> | undefined {
    const fallback = this.#fallback;
    return fallback === undefined
      ? undefined
      : { source: 'fallback', produce: () => fallbackValue<T>(fallback, error) };
  }

  #isOutage(error: unknown): boolean {
    if (this.#isFailure === undefined) return !isFinalAnswer(findMurunaError(error));
    try {
      return this.#isFailure(error);
    } catch {
      // If `isFailure` throws, the error counts as a failure.
      return true;
    }
  }
}
