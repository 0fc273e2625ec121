import type { IncomingHttpHeaders } from 'node:http';

export type ErrorCode =
  | 'INVALID_SETTINGS'
  | 'INVALID_REQUEST'
  | 'URL_NOT_ALLOWED'
  | 'TIMEOUT'
  | 'CANCELLED'
  | 'CIRCUIT_OPEN'
  | 'BULKHEAD_FULL'
  | 'QUOTA_EXHAUSTED'
  | 'TOKEN_UNAVAILABLE'
  | 'UPSTREAM_STATUS'
  | 'UPSTREAM_UNREACHABLE'
  | 'UPSTREAM_INVALID_REPLY'
  | 'UPSTREAM_REPLY_TOO_LARGE'
  | 'STORE_UNAVAILABLE';

/** The base of Muruna's errors. None holds credentials, or has a `status`, which Express would send to the caller. */
export class MurunaError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }

  override get name(): string {
    return this.constructor.name;
  }

  /** Libraries that wrap or copy an error assign its name, which a lone getter would refuse. */
  override set name(value: string) {
    Object.defineProperty(this, 'name', { value, writable: true, configurable: true });
  }
}

export class ConfigError extends MurunaError {
  constructor(message: string) {
    super('INVALID_SETTINGS', message);
  }
}

export class StoreUnavailableError extends MurunaError {
  /** How long until the store can help, if it knows. */
  readonly retryAfterMs: number | undefined;

  constructor(reason: string, retryAfterMs?: number) {
    super('STORE_UNAVAILABLE', `The store is unavailable: ${reason}`);
    this.retryAfterMs = retryAfterMs;
  }
}

/** A call through a client or a policy went wrong. */
export class CallError extends MurunaError {
  /** The client's or policy's name. */
  readonly dependency: string;
  attempts = 0;
  /** A write may have taken effect although the call failed. */
  mayHaveApplied = false;
  /** The call has been retried here, or must not be, so this service's callers should not retry. */
  retriesExhausted = false;
  /** How long until another try makes sense, where that is known. */
  retryAfterMs: number | undefined;

  constructor(code: ErrorCode, dependency: string, message: string, options?: ErrorOptions) {
    super(code, message, options);
    this.dependency = dependency;
  }
}

/** `attempt` is `timeoutMs`, `call` is `deadlineMs`, and `request` is the incoming request's deadline. */
export type TimeoutScope = 'attempt' | 'call' | 'request';

const TIME_LIMITS: Record<TimeoutScope, string> = {
  attempt: 'timeoutMs',
  call: 'deadlineMs',
  request: "the incoming request's deadline",
};

export class TimeoutError extends CallError {
  readonly scope: TimeoutScope;

  constructor(dependency: string, scope: TimeoutScope, waitedMs: number) {
    super('TIMEOUT', dependency, `${dependency} timed out after ${Math.round(waitedMs)} ms (${TIME_LIMITS[scope]})`);
    this.scope = scope;
  }
}

/** The application's own function, and not the dependency, took longer than `timeoutMs`. */
export function lateError(subject: string, dependency: string, timeoutMs: number): TimeoutError {
  const error = new TimeoutError(dependency, 'attempt', timeoutMs);
  error.message = `${subject} for ${error.message}`;
  return error;
}

export class CancelledError extends CallError {
  constructor(dependency: string, reason: unknown) {
    super('CANCELLED', dependency, `The call to ${dependency} was cancelled`, { cause: reason });
  }
}

/** A call was rejected before it was sent. These come in floods, so they skip the stack trace, which is most of their cost. */
class RejectedError extends CallError {
  constructor(code: ErrorCode, dependency: string, message: string, retryAfterMs: number) {
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(code, dependency, message);
    Error.stackTraceLimit = stackTraceLimit;
    this.retryAfterMs = retryAfterMs;
  }
}

export class CircuitOpenError extends RejectedError {
  /** `part` says which calls the breaker covers, if not all of the dependency's. */
  constructor(dependency: string, retryAfterMs: number, part?: string) {
    super(
      'CIRCUIT_OPEN',
      dependency,
      `The breaker for ${part ? `${part} of ` : ''}${dependency} is open`,
      retryAfterMs,
    );
  }
}

export class BulkheadFullError extends RejectedError {
  constructor(dependency: string) {
    super('BULKHEAD_FULL', dependency, `Too many calls to ${dependency} are running or waiting`, 1000);
  }
}

export class QuotaExhaustedError extends RejectedError {
  constructor(dependency: string, retryAfterMs: number) {
    super(
      'QUOTA_EXHAUSTED',
      dependency,
      `The pace set for ${dependency} allows no call before the deadline`,
      retryAfterMs,
    );
  }
}

export class UpstreamStatusError extends CallError {
  readonly upstreamStatus: number;
  /** What the client's `isFailure` said of the reply, if anything. */
  declare isFailure?: boolean;
  // Private, so that logging or serialising the error cannot spill the upstream's cookies or body.
  readonly #headers: IncomingHttpHeaders;
  readonly #data: unknown;

  constructor(dependency: string, status: number, headers: IncomingHttpHeaders = {}, data?: unknown) {
    super('UPSTREAM_STATUS', dependency, `${dependency} answered ${status}`);
    this.upstreamStatus = status;
    this.#headers = headers;
    this.#data = data;
  }

  get upstreamHeaders(): IncomingHttpHeaders {
    return this.#headers;
  }

  /** The reply's body, parsed by content type. */
  get data(): unknown {
    return this.#data;
  }
}

export class UpstreamUnreachableError extends CallError {
  /** `reason` is the network's own code, such as `ECONNREFUSED`. */
  constructor(dependency: string, reason: string, options?: ErrorOptions) {
    super('UPSTREAM_UNREACHABLE', dependency, `The connection to ${dependency} failed (${reason})`, options);
  }
}

/** Stripe's SDK goes two deep, and an application may wrap that again. */
const MAX_WRAPPERS = 8;

/**
 * Muruna's error, even inside another library's. The search stops at an error with an HTTP status, since whoever gave
 * it one has already decided what the failure means.
 */
export function findMurunaError(error: unknown, wrappersLeft: number = MAX_WRAPPERS): MurunaError | undefined {
  if (error instanceof MurunaError) return error;
  if (typeof error !== 'object' || error === null || wrappersLeft === 0) return undefined;
  const { status, statusCode, cause, detail, exception, erroredSysCall } = error as Record<string, unknown>;
  if ([status, statusCode].some((value) => typeof value === 'number' && value >= 400)) return undefined;
  return findMurunaError(
    [cause, detail, exception, erroredSysCall].find((inner) => inner instanceof Object),
    wrappersLeft - 1,
  );
}
