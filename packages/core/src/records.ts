import type { IncomingMessage, ServerResponse } from 'node:http';

/** One incoming request. It feeds that request's metric, log line and span, and is complete when emitted. */
export interface RequestRecord {
  readonly correlationId: string;
  readonly method: string;
  /** Without the query, and only where the application opted in: a path can hold a secret. */
  readonly path: string | undefined;
  /** The template, such as `/orders/:id`. Undefined when no route matched. */
  readonly route: string | undefined;
  /** The same, before the request has ended. */
  readonly currentRoute?: string | undefined;
  /** From `nameOperation`, cut to 100 characters. */
  readonly operation?: string | undefined;
  /** The same, or `other` past the cap on names. */
  readonly operationLabel?: string | undefined;
  /** `markFailed` was called. */
  readonly isMarkedFailed?: boolean;
  /** 499 when the caller hung up before the reply began. */
  readonly status: number;
  /** The connection closed before the whole reply was sent. A reader that leaves an event stream ends it normally. */
  readonly isAborted: boolean;
  /** The reply was a stream of events or records, so `durationMs` is no latency. */
  readonly isStream: boolean;
  /** It has no log line, metric or span, and is never emitted. */
  readonly isIgnored?: boolean;
  /** From `addLogFields`. */
  logFields?: Readonly<Record<string, unknown>> | undefined;
  readonly durationMs: number;
  readonly error: unknown;
  /** For the log line: a setting that would have served this request better. */
  readonly hint?: string | undefined;
  /** The guard that answered instead of the handler. */
  readonly refusedBy:
    | {
        readonly kind: 'limit' | 'concurrencyLimit' | 'shed' | 'idempotency' | 'deadline' | 'route';
        readonly name: string;
      }
    | undefined;
  /** Belongs to the instrumentation. */
  trace: unknown;
}

export type DependencyKind = 'client' | 'policy';

/** Names a client or a policy. */
export interface Dependency {
  readonly kind: DependencyKind;
  readonly name: string;
}

/** Only a failure counts against the breaker. Neutral means that the dependency was not at fault. */
export type Outcome = 'success' | 'failure' | 'neutral';

export interface HttpExchange {
  readonly method: string;
  readonly origin: URL;
  /** Lower-case names. Instrumentation may add to them before the attempt starts; it must never record them. */
  readonly headers: Record<string, string>;
  status: number | undefined;
}

/** One try at a dependency. It is complete when emitted. */
export interface AttemptRecord {
  readonly dependency: Dependency;
  readonly request: RequestRecord | undefined;
  /** 1 for a call's first attempt. */
  readonly number: number;
  readonly isHedge: boolean;
  /** The origin of the replica that it went to. With `resolve`, that has an address for its host. */
  readonly replica?: string | undefined;
  http: HttpExchange | undefined;
  outcome: Outcome;
  error: unknown;
  durationMs: number;
  /** Belongs to the instrumentation. */
  trace: unknown;
}

/**
 * `success`: the dependency answered, if only with a 4xx or a business error. `failure`: it did not.
 * `rejected`: nothing was sent. `cancelled`: the caller gave up.
 */
export type CallResult = 'success' | 'failure' | 'rejected' | 'cancelled';

export type RetryDenial = 'budget' | 'deadline' | 'upstream';

export type FallbackSource = 'fallback' | 'stale';

/** One call: all its attempts, and what the caller got. */
export interface CallRecord {
  readonly dependency: Dependency;
  readonly request: RequestRecord | undefined;
  readonly result: CallResult;
  readonly attempts: number;
  readonly durationMs: number;
  readonly error: unknown;
  readonly servedFrom: FallbackSource | undefined;
}

/** A call by `fetch` or `node:http` that no client guards, up to its response headers. */
export interface WatchedCallRecord {
  /** With its port, or `other` past the cap on names. */
  readonly host: string;
  readonly request: RequestRecord;
  /** On the instance's clock. */
  readonly startedAt: number;
  /** These two are set when it ends. A failure is a 5xx, a 429, a timeout or a lost connection. */
  result: Exclude<CallResult, 'rejected'>;
  durationMs: number;
}

export interface RequestLog {
  /** The ID from the application's `genReqId`, unchecked. */
  idFor(req: IncomingMessage, res: ServerResponse): unknown;
  /** Sets `req.log`. The record must be complete before the response's listeners hear of its end. */
  start(record: RequestRecord, req: IncomingMessage, res: ServerResponse): void;
}

/** What events cannot do: run work inside a span, or log. A method with a continuation calls it exactly once, at once. */
export interface Instrumentation {
  requestLog(pinoHttp: object | undefined): RequestLog;
  request(record: RequestRecord, req: IncomingMessage, next: () => void): void;
  /** A request that has begun is now ignored. */
  forget(record: RequestRecord, next: () => void): void;
  /** `context` is what the job came with, unchecked. */
  job<T>(record: RequestRecord, context: Record<string, unknown>, start: () => Promise<T>): Promise<T>;
  attempt<T>(record: AttemptRecord, start: (record: AttemptRecord) => T): T;
}
