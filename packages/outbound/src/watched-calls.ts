import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { ClientRequest, IncomingMessage } from 'node:http';
import { IDEMPOTENCY_KEY_HEADER } from '@muruna/core';

/** A call by `fetch`, undici or `node:http` that no client guards. Each hop of a redirect is a call. */
export interface WatchedCall {
  readonly method: string;
  /** It can hold secrets anywhere after its host. */
  readonly url: URL;
  readonly idempotencyKey: string | undefined;
}

/** The head of the reply has come, or the call has failed before that. */
export type CallEnd = { readonly status: number } | { readonly error: unknown; readonly isUnsent: boolean };

/** Runs in the caller's async context as a call begins. It may return a listener for that call's end. */
export type CallWatcher = (call: WatchedCall) => ((end: CallEnd) => void) | undefined;

interface UndiciRequest {
  readonly method: string;
  readonly origin: string | URL;
  readonly path: string;
  /** Names and values, in turn. */
  readonly headers: unknown[];
}

interface Message<Request, Response> {
  readonly request: Request;
  readonly response: Response;
  readonly error: NodeJS.ErrnoException;
}

type UndiciMessage = Message<UndiciRequest, { readonly statusCode: number }>;
type HttpMessage = Message<ClientRequest, IncomingMessage>;

interface OpenTelemetry {
  readonly context?: { active(): { getValue(key: symbol): unknown } };
}

const OPEN_TELEMETRY = Symbol.for('opentelemetry.js.api.1');
const SUPPRESS_TRACING = Symbol.for('OpenTelemetry SDK Context Key SUPPRESS_TRACING');

/** Only looking a name up, connecting and checking a certificate give these. */
const NOT_CONNECTED = /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT/;

let isGuarded = false;

/** Calls that `dispatch` starts before it returns are a client's own, and are not watched. */
export function unwatched<T>(dispatch: () => T): T {
  isGuarded = true;
  try {
    return dispatch();
  } finally {
    isGuarded = false;
  }
}

/** OpenTelemetry's exporters, and those built on it, send in a context that suppresses tracing. */
function isTelemetry(): boolean {
  const api: OpenTelemetry | undefined = Reflect.get(globalThis, OPEN_TELEMETRY);
  return Boolean(api?.context?.active().getValue(SUPPRESS_TRACING));
}

/** Shows `watcher` every unguarded call of this process except telemetry, and alters none. Returns what stops it. */
export function watchCalls(watcher: CallWatcher): () => void {
  const open = new WeakMap<object, ReturnType<CallWatcher>>();

  function begin(request: UndiciRequest | ClientRequest, origin: string | URL, key: unknown): void {
    if (open.has(request) || isTelemetry()) return;
    const { method, path } = request;
    // A call through a proxy has a whole URL as its path.
    const url = URL.parse(path.startsWith('/') ? String(origin).replace(/\/$/, '') + path : path);
    const idempotencyKey = String(key ?? '').trim() || undefined;
    if (url?.host && method !== 'CONNECT') open.set(request, watcher({ method, url, idempotencyKey }));
  }

  function beginHttp({ request }: HttpMessage): void {
    const origin = `${request.protocol}//${request.getHeader('host') ?? request.host}`;
    begin(request, origin, request.getHeader(IDEMPOTENCY_KEY_HEADER));
  }

  function end(request: object, how: CallEnd): void {
    const onEnd = open.get(request);
    if (onEnd === undefined) return;
    open.set(request, undefined);
    onEnd(how);
  }

  function fail({ request, error }: UndiciMessage | HttpMessage): void {
    end(request, { error, isUnsent: NOT_CONNECTED.test(String(error?.code)) });
  }

  const listeners = Object.entries({
    'undici:request:create': ({ request }: UndiciMessage): void => {
      if (isGuarded) return;
      const headers = [request.headers].flat();
      const at = headers.findIndex((name, at) => at % 2 === 0 && String(name).toLowerCase() === IDEMPOTENCY_KEY_HEADER);
      begin(request, request.origin, at === -1 ? undefined : headers[at + 1]);
    },
    'undici:request:headers': ({ request, response }: UndiciMessage): void => {
      if (response.statusCode >= 200) end(request, { status: response.statusCode });
    },
    'undici:request:error': fail,
    'http.client.request.start': beginHttp,
    'http.client.response.finish': (message: HttpMessage): void => {
      // A request that is never ended has no start, and can still be answered.
      beginHttp(message);
      end(message.request, { status: message.response.statusCode as number });
    },
    'http.client.request.error': fail,
  }) as [string, (message: unknown) => void][];

  for (const [channel, listener] of listeners) subscribe(channel, listener);
  return () => {
    for (const [channel, listener] of listeners) unsubscribe(channel, listener);
  };
}
