import { AsyncLocalStorage } from 'node:async_hooks';
import type { RequestRecord } from './records.ts';

export interface Cancellable {
  cancel(reason: unknown): void;
}

/** The incoming request on whose behalf code is running. */
export interface RequestContext extends RequestRecord {
  /** On the instance's clock. Infinity when there is none, and once the reply has begun. */
  readonly deadlineAt: number;
  /** The time that the service itself allows the request, whatever its caller asked for. */
  readonly allowedMs: number;
  /** The caller hung up and the handler has not ended yet. */
  readonly isAbandoned: boolean;
  /** Aborts when the caller hangs up or the deadline passes. */
  readonly signal: AbortSignal;
  timeLeftMs(): number;
  watchHangUp(work: Cancellable): void;
  unwatchHangUp(work: Cancellable): void;
  /** Makes a 5xx reply to this request tell the caller not to retry. */
  forbidRetry(): void;
}

const storage = new AsyncLocalStorage<RequestContext | undefined>();

export function currentRequest(): RequestContext | undefined {
  return storage.getStore();
}

export function runInRequest<T>(request: RequestContext | undefined, work: () => T): T {
  return storage.run(request, work);
}

/** The current request's ID, or undefined outside a request. */
export function correlationId(): string | undefined {
  return storage.getStore()?.correlationId;
}

/** Milliseconds until the current request's deadline: never below 0, and Infinity without one. */
export function timeLeftMs(): number {
  return storage.getStore()?.timeLeftMs() ?? Infinity;
}

/** Aborts when the current request's caller hangs up or its deadline passes. Pass it to reads only. */
export function requestSignal(): AbortSignal | undefined {
  return storage.getStore()?.signal;
}
