import { describeError, type ErrorDescription } from './describe-error.ts';
import { ConfigError } from './errors.ts';
import type { InternalEvents } from './event-types.ts';
import type { Events } from './events.ts';
import type { GuardKind } from './guards.ts';
import type { AttemptRecord, CallRecord, RequestRecord, WatchedCallRecord } from './records.ts';

/** An error from another library can carry a whole request, credentials and all, so only its description is given. */
type Described<Record> = Omit<Record, 'error'> & { readonly error: ErrorDescription | undefined };

interface ForRequest {
  /** The incoming request that the call was made for. */
  readonly request: { readonly correlationId: string; readonly method: string } | undefined;
}

interface Converted {
  guard: { readonly kind: GuardKind; readonly name: string };
  request: Described<Omit<RequestRecord, 'trace' | 'isIgnored' | 'logFields' | 'currentRoute' | 'operationLabel'>>;
  attempt: Described<Readonly<Omit<AttemptRecord, 'trace' | 'request' | 'http'>>> &
    ForRequest & {
      readonly http: { readonly method: string; readonly origin: string; readonly status?: number } | undefined;
    };
  call: Described<Omit<CallRecord, 'request'>> & ForRequest;
  watchedCall: Readonly<Pick<WatchedCallRecord, 'host' | 'result' | 'durationMs'>> & ForRequest;
  retry: Described<InternalEvents['retry']>;
  /** `endpoint` is undefined unless the code named it, because a path or a key can hold a secret. */
  endpointBreaker: Omit<InternalEvents['endpointBreaker'], 'endpoint' | 'isNamed'> & {
    readonly endpoint: string | undefined;
  };
  warning: Described<InternalEvents['warning']>;
}

/** What `on()` gives for each event: a plain record of the listener's own, safe to log and to serialise. */
export interface EventTypes extends Converted, Omit<InternalEvents, keyof Converted> {}

export type Subscribe = <Name extends keyof EventTypes>(
  event: Name,
  listener: (event: EventTypes[Name]) => unknown,
) => () => void;

function described(error: unknown): ErrorDescription | undefined {
  return error === undefined ? undefined : describeError(error);
}

function requestOf(request: RequestRecord | undefined): ForRequest['request'] {
  return request && { correlationId: request.correlationId, method: request.method };
}

const CONVERTERS: { [Name in keyof Converted]: (event: InternalEvents[Name]) => Converted[Name] } = {
  guard: ({ kind, name }) => ({ kind, name }),
  request: ({
    correlationId,
    method,
    path,
    route,
    status,
    isAborted,
    isStream,
    durationMs,
    error,
    refusedBy,
    operation,
    isMarkedFailed,
  }) => ({
    correlationId,
    method,
    path,
    route,
    ...(operation !== undefined && { operation }),
    ...(isMarkedFailed && { isMarkedFailed }),
    status,
    isAborted,
    isStream,
    durationMs,
    error: described(error),
    refusedBy,
  }),
  attempt: ({ dependency, request, number, isHedge, replica, http, outcome, error, durationMs }) => ({
    dependency,
    request: requestOf(request),
    number,
    isHedge,
    ...(replica && { replica }),
    http: http && { method: http.method, origin: http.origin.origin, status: http.status },
    outcome,
    error: described(error),
    durationMs,
  }),
  call: (call) => ({ ...call, request: requestOf(call.request), error: described(call.error) }),
  watchedCall: ({ host, result, durationMs, request }) => ({ host, result, durationMs, request: requestOf(request) }),
  retry: (retry) => ({ ...retry, error: described(retry.error) }),
  endpointBreaker: ({ endpoint, isNamed, ...change }) => ({ ...change, endpoint: isNamed ? endpoint : undefined }),
  warning: (warning) => ({ ...warning, error: described(warning.error) }),
};

/** Makes the `on()` that applications use. Nothing is converted for an event that has no such listener. */
export function subscriberFor(events: Events): Subscribe {
  return (name, listener) => {
    if (typeof listener !== 'function') throw new ConfigError('on(): the listener must be a function.');
    const convert = CONVERTERS[name as keyof Converted] as ((event: unknown) => unknown) | undefined;
    return events.on(name, (event) => listener(structuredClone(convert?.(event) ?? event) as never));
  };
}
