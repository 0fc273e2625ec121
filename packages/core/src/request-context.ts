import { AsyncLocalStorage } from 'node:async_hooks';
import { MAX_NAME_LENGTH } from './capped-names.ts';
import type { RequestRecord } from './records.ts';
import { Writes } from './writes.ts';

export interface Cancellable {
  cancel(reason: unknown): void;
}

/** The incoming request on whose behalf code is running. */
export interface RequestContext extends RequestRecord {
  /** Tells instances apart. */
  readonly runtime: object;
  /** When its calls stop, on the instance's clock. Infinity when they never do, as after a write or the reply. */
  readonly callDeadlineAt: number;
  /** Aborts when the caller disconnects or `callDeadlineAt` passes. */
  readonly signal: AbortSignal;
  /** What `signal` was aborted with, if it has been. */
  readonly abortReason: Error | undefined;
  readonly writes: Writes;
  /** The digest of the key that the latest limit or shed gave this request's client, or else of its address. */
  readonly client: string;
  timeLeftMs(): number;
  /** Makes a 5xx reply to this request tell the caller not to retry. */
  forbidRetry(): void;
  nameOperation(name: string): void;
  markFailed(error: unknown): void;
}

/** Code whose writes are counted somewhere other than in its request. */
class Scope {
  readonly request: RequestContext | undefined;
  readonly writes: Writes | undefined;

  constructor(request: RequestContext | undefined, writes: Writes | undefined) {
    this.request = request;
    this.writes = writes;
  }
}

const storage = new AsyncLocalStorage<RequestContext | Scope | undefined>();

export function currentRequest(): RequestContext | undefined {
  const current = storage.getStore();
  return current instanceof Scope ? current.request : current;
}

export function currentWrites(): Writes | undefined {
  return storage.getStore()?.writes;
}

export function runInRequest<T>(request: RequestContext | undefined, work: () => T): T {
  return storage.run(request, work);
}

export function runCountingWrites<T>(writes: Writes, work: () => T): T {
  return storage.run(new Scope(currentRequest(), writes), work);
}

/** Runs `work` outside the current request, with no deadline or correlation ID. For shared and background work. */
export function detached<T>(work: () => T): T {
  // Its writes still count, or a request that made them could be taken for one that did nothing, and run again.
  const writes = currentWrites();
  return storage.run(new Scope(undefined, writes && Writes.detachedFrom(writes)), work);
}

/** The current request's ID, or undefined outside a request. */
export function correlationId(): string | undefined {
  return currentRequest()?.correlationId;
}

/** Milliseconds until the current request's deadline stops its calls: never below 0, and Infinity if it never will. */
export function timeLeftMs(): number {
  return currentRequest()?.timeLeftMs() ?? Infinity;
}

/** Aborts when the current request's caller disconnects, or its deadline stops its calls. */
export function requestSignal(): AbortSignal | undefined {
  return currentRequest()?.signal;
}

/** Adds a name to the current request or job, such as its GraphQL operation's. The latest name counts. */
export function nameOperation(name: string | null | undefined): void {
  if (typeof name === 'string' && name !== '') currentRequest()?.nameOperation(name.slice(0, MAX_NAME_LENGTH));
}

/** Counts the current request or job as failed, whatever its status. It changes no response, and rolls nothing back. */
export function markFailed(error?: unknown): void {
  currentRequest()?.markFailed(error);
}
