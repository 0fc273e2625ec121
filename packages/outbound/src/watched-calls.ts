import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { ClientRequest, IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { IDEMPOTENCY_KEY_HEADER } from '@muruna/core';
import { isClientDispatching, isGuardedRequest } from './guards/sending.ts';
import { WatchedBody, watchHttpBody } from './watched-body.ts';

/** A call by `fetch`, undici or `node:http` that no client guards. Each hop of a redirect is a call. */
export interface WatchedCall {
  readonly method: string;
  /** With its port, unless that is the default. */
  readonly host: string;
  /** Parsed each time it is read. It can hold secrets anywhere after its host. */
  readonly url: URL | null;
  readonly idempotencyKey: string | undefined;
}

/** The response's headers have arrived, or the call has failed before that. */
export type CallEnd =
  | { readonly status: number; readonly body: WatchedBody }
  /** `isCancelled`: the application stopped it, and gave no timeout as the reason. */
  | { readonly isCancelled: boolean; readonly isUnsent: boolean };

/** Runs in the caller's async context as a call begins. It may return a listener for that call's end. */
export type CallWatcher = (call: WatchedCall) => ((end: CallEnd) => void) | undefined;

interface UndiciRequest {
  readonly method: string;
  readonly origin: string | URL;
  readonly path: string;
  /** Names and values, in turn. */
  readonly headers: unknown[];
  readonly upgrade: string | null;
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
export const NOT_CONNECTED = /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT/;

/** axios gives its timeouts the last of these. */
const TIMED_OUT = /TimeoutError|ETIMEDOUT|ECONNABORTED/;

/** Whether the error that a call was stopped with says that it is a timeout. */
export function isTimeout(error: unknown): boolean {
  const { name, code, cause } = Object(error);
  return TIMED_OUT.test(`${name} ${code} ${cause?.name}`);
}

const PORT = /^:\d+$/;

/** OpenTelemetry's exporters, and those built on it, send in a context that suppresses tracing. */
function isTelemetry(): boolean {
  const api: OpenTelemetry | undefined = Reflect.get(globalThis, OPEN_TELEMETRY);
  return Boolean(api?.context?.active().getValue(SUPPRESS_TRACING));
}

class Call implements WatchedCall {
  readonly method: string;
  readonly host: string;
  readonly #request: UndiciRequest | ClientRequest;

  constructor(request: UndiciRequest | ClientRequest) {
    this.#request = request;
    this.method = request.method;
    this.host = (request.path.startsWith('/') ? hostOf(request) : URL.parse(request.path)?.host) ?? '';
  }

  get url(): URL | null {
    const request = this.#request;
    const protocol = 'origin' in request ? new URL(request.origin).protocol : request.protocol;
    // A call through a proxy has a whole URL as its path.
    return URL.parse(request.path.startsWith('/') ? `${protocol}//${this.host}${request.path}` : request.path);
  }

  get idempotencyKey(): string | undefined {
    const request = this.#request;
    const key = 'origin' in request ? valueIn([request.headers].flat()) : request.getHeader(IDEMPOTENCY_KEY_HEADER);
    return String(key ?? '').trim() || undefined;
  }
}

function valueIn(headers: unknown[]): unknown {
  return headers.find((_, at) => at % 2 === 1 && String(headers[at - 1]).toLowerCase() === IDEMPOTENCY_KEY_HEADER);
}

function hostOf(request: UndiciRequest | ClientRequest): string | undefined {
  if ('origin' in request) {
    const { origin } = request;
    return typeof origin === 'string' ? origin.slice(origin.indexOf('//') + 2) : origin.host;
  }
  // Only the header has the port. A proxy may have copied it from its own caller.
  const name = request.host.includes(':') ? `[${request.host}]` : request.host;
  const header = String(request.getHeader('host'));
  return (header.startsWith(name) && PORT.test(header.slice(name.length)) ? header : name).toLowerCase();
}

const watchers = new Set<CallWatcher>();

/** Kept on the request, because a `WeakMap` would cost more than all the rest. A call that has ended has an empty list. */
const ON_END = Symbol('muruna.onEnd');
const BODY = Symbol('muruna.body');
const SOCKET = Symbol('muruna.socket');
type Watched = { [ON_END]?: ReturnType<CallWatcher>[]; [BODY]?: WatchedBody; [SOCKET]?: Socket };

/** The body of the response to a library's request, guarded or not. A mocked request has none. */
export function bodyOf(request: object | undefined): WatchedBody | undefined {
  return (request as Watched | undefined)?.[BODY];
}

function begin(request: UndiciRequest | ClientRequest): void {
  if (ON_END in request || request.method === 'CONNECT' || isTelemetry()) return;
  const call = new Call(request);
  const listeners = [];
  if (call.host !== '' && !isGuardedRequest(request, call.host))
    for (const watcher of watchers) listeners.push(watcher(call));
  (request as Watched)[ON_END] = listeners;
}

function end(request: object, how: CallEnd): void {
  const listeners = (request as Watched)[ON_END];
  while (listeners?.length) listeners.pop()?.(how);
}

function respond(request: object, status: number, body: WatchedBody): void {
  (request as Watched)[BODY] = body;
  end(request, { status, body });
}

function fail({ request, error }: UndiciMessage | HttpMessage): void {
  const isStopped = error?.name === 'AbortError' || ('destroyed' in request && request.destroyed);
  end(request, { isCancelled: isStopped && !isTimeout(error), isUnsent: NOT_CONNECTED.test(String(error?.code)) });
}

/** No channel tells of the end of an upgrade, so a request for one is left out until it is refused. */
const LISTENERS = Object.entries({
  'undici:request:create': ({ request }: UndiciMessage): void => {
    if (!isClientDispatching() && !request.upgrade) begin(request);
  },
  'undici:client:sendHeaders': ({ request, socket }: { request: Watched; socket: Socket }): void => {
    if (ON_END in request) request[SOCKET] = socket;
  },
  'undici:request:headers': ({ request, response }: UndiciMessage): void => {
    if (response.statusCode < 200 || !(ON_END in request)) return;
    respond(request, response.statusCode, new WatchedBody((request as Watched)[SOCKET]));
  },
  'undici:request:trailers': ({ request }: UndiciMessage): void => bodyOf(request)?.end(),
  'undici:request:error': (message: UndiciMessage): void => {
    const { request, error } = message;
    // undici reports an abort before it destroys the socket, and a lost connection afterwards.
    const isLost = Boolean((request as Watched)[SOCKET]?.destroyed) && error?.code !== 'UND_ERR_DESTROYED';
    bodyOf(request)?.end({ isLost, error });
    fail(message);
  },
  'http.client.request.start': ({ request }: HttpMessage): void => {
    if (!request.destroyed && !request.hasHeader('upgrade')) begin(request);
  },
  'http.client.response.finish': ({ request, response }: HttpMessage): void => {
    // A request that is never ended has no start, and can still be answered.
    begin(request);
    if (ON_END in request) respond(request, response.statusCode as number, watchHttpBody(request, response));
  },
  'http.client.request.error': fail,
}) as [string, (message: unknown) => void][];

/** Shows `watcher` every unguarded call of this process except telemetry, and alters none. Returns what stops it. */
export function addCallWatcher(watcher: CallWatcher): () => void {
  if (watchers.size === 0) for (const [channel, listener] of LISTENERS) subscribe(channel, listener);
  watchers.add(watcher);
  return () => {
    watchers.delete(watcher);
    if (watchers.size === 0) for (const [channel, listener] of LISTENERS) unsubscribe(channel, listener);
  };
}
