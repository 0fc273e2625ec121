import type { IncomingHttpHeaders } from 'node:http';
import { Readable } from 'node:stream';
import type { Dispatcher } from 'undici';
import { currentSending, unwatched, whileSending } from './guards/sending.ts';
import { askNock13, hasNock13 } from './nock13.ts';
import { InvalidReplyError } from './reply-body.ts';
import type { WireRequest } from './request-body.ts';

type Handler = Required<
  Pick<Dispatcher.DispatchHandler, 'onRequestStart' | `onResponse${'Start' | 'Data' | 'End' | 'Error'}`>
>;

const globals = globalThis as Record<string | symbol, unknown>;

/** Where every copy of undici keeps the global dispatcher. undici 8 puts a wrapper in the first. */
const DISPATCHER = Symbol.for('undici.globalDispatcher.1');
const NEWER_DISPATCHER = Symbol.for('undici.globalDispatcher.2');

const fetchAtLoad = globalThis.fetch;
let lastFetch: unknown;
let isLastFetchMock = false;

/**
 * Whether a test has mocked HTTP. Tracing tools and frameworks also replace `fetch` and the global dispatcher, and
 * may cache, repeat or reroute what they are given, so a replacement counts only with a sign of a test.
 */
export function isMocked(): boolean {
  if (globals.fetch !== lastFetch) {
    lastFetch = globals.fetch;
    isLastFetchMock = typeof lastFetch === 'function' && isMockFetch(lastFetch);
  }
  return isLastFetchMock || hasMockAgent() || hasNock13();
}

/** The global `fetch` may look like a mock, yet only forward to `client.fetch`. Sends such a call, so that it cannot loop. */
export function sendIfReturned(path: string, input: unknown, init?: RequestInit): Promise<Response> | undefined {
  const { url, isToGlobalFetch, isUnguarded } = currentSending() ?? {};
  if (!url || !isToGlobalFetch || isUnguarded || url.pathname + url.search !== path) return undefined;
  return fetchAtLoad(input instanceof Request ? input : url, init);
}

function isMockFetch(fetch: object): boolean {
  const { mock, isSinonProxy } = fetch as { mock?: unknown; isSinonProxy?: unknown };
  // nock and msw share an interceptor, which marks the global object or, in older versions, the function.
  const marks = [...Object.getOwnPropertySymbols(globalThis), ...Object.getOwnPropertySymbols(fetch)];
  const isIntercepted = marks.some(({ description }) =>
    /^(?:fetch-interceptor|isPatchedModule)$/.test(description ?? ''),
  );
  if (mock || isSinonProxy || isIntercepted) return true;
  return isTestRun() && !String(fetch).includes('internal/deps/undici');
}

export function isTestRun(): boolean {
  const { NODE_ENV, VITEST, JEST_WORKER_ID, NODE_TEST_CONTEXT } = process.env;
  return Boolean(
    NODE_ENV === 'test' || VITEST || JEST_WORKER_ID || NODE_TEST_CONTEXT || (globals.describe && globals.it),
  );
}

function hasMockAgent(): boolean {
  const dispatcher = globals[DISPATCHER];
  const newer = globals[NEWER_DISPATCHER];
  return isMockDispatcher(dispatcher) || (newer !== dispatcher && isMockDispatcher(newer));
}

/** A `MockAgent`, or one of its pools, from any copy of undici. */
function isMockDispatcher(dispatcher: unknown): boolean {
  const { isMockActive, intercept } = (dispatcher ?? {}) as { isMockActive?: boolean; intercept?: unknown };
  return isMockActive === true || intercept !== undefined;
}

/** What a mock lets through goes over the client's own connections, with its `tls` and `proxy`, and goes once. */
function singleUse(connections: Dispatcher): Pick<Dispatcher, 'dispatch'> {
  let isUsed = false;
  return {
    dispatch(options, handler): boolean {
      if (isUsed) throw new Error('A replacement for fetch tried to send the request again.');
      isUsed = true;
      return unwatched(() => connections.dispatch(options, handler));
    },
  };
}

function headersOf(response: Response): IncomingHttpHeaders {
  const headers: IncomingHttpHeaders = Object.fromEntries(response.headers);
  const cookies = response.headers.getSetCookie?.() ?? [];
  if (cookies.length > 1) headers['set-cookie'] = cookies;
  // `fetch` has already decompressed the body.
  delete headers['content-encoding'];
  return headers;
}

interface MockReply {
  readonly status: number;
  readonly statusText: string | undefined;
  readonly headers: IncomingHttpHeaders;
  readonly body: Iterable<unknown> | AsyncIterable<unknown>;
}

/** A stub often gives one `Response` to every call, retries included, so a copy of its body is kept for the next. */
const unreadBodies = new WeakMap<Response, ReadableStream>();

function bodyOf(response: Response): MockReply['body'] {
  const body = unreadBodies.get(response) ?? response.body;
  if (typeof body?.tee !== 'function') return body ?? [];
  const [own, unread] = body.tee();
  unreadBodies.set(response, unread);
  // Cancelling one branch would wait until the other is cancelled too.
  return own.values({ preventCancel: true });
}

async function askFetch(
  client: string,
  request: WireRequest,
  connections: Dispatcher,
  signal: AbortSignal,
): Promise<MockReply> {
  const { origin, path, method, body, headerNames = [] } = request;
  // A test may assert on the names as its code spelled them.
  const spelled = (name: string): string => headerNames.find((given) => given.toLowerCase() === name) ?? name;
  const headers = Object.fromEntries(Object.entries(request.headers).map(([name, value]) => [spelled(name), value]));
  const dispatcher = hasMockAgent() ? globals[DISPATCHER] : singleUse(connections);
  const init = { method, headers, body, dispatcher, duplex: 'half', redirect: 'manual', signal };
  const sending = { url: new URL(origin + path), method, isToGlobalFetch: true, requests: 0 };
  const response = await whileSending(sending, () => fetch(origin + path, init as unknown as RequestInit));
  signal.throwIfAborted();
  if (typeof response?.arrayBuffer !== 'function' || (response.bodyUsed && !unreadBodies.has(response))) {
    throw new InvalidReplyError(
      client,
      'came from a mock of fetch, which must give a new Response(), with an unread body',
    );
  }
  const { status, statusText } = response;
  return { status, statusText, headers: headersOf(response), body: bodyOf(response) };
}

async function askHttp(request: WireRequest, signal: AbortSignal): Promise<MockReply | undefined> {
  const body = await askNock13(request, signal);
  return (
    body && { status: body.statusCode as number, statusText: body.statusMessage ?? '', headers: body.headers, body }
  );
}

/** Runs one exchange where a mock can see it: through the global `fetch`, or for nock 13 through `node:http`. */
export async function sendToMock(
  client: string,
  request: WireRequest,
  connections: Dispatcher,
  exchange: Handler,
): Promise<void> {
  const aborter = new AbortController();
  let chunks: Readable | undefined;
  const controller = {
    get paused(): boolean {
      return chunks?.isPaused() ?? false;
    },
    pause: () => void chunks?.pause(),
    resume: () => void chunks?.resume(),
    abort(reason: Error): void {
      aborter.abort(reason);
      chunks?.destroy(reason);
    },
  } as Dispatcher.DispatchController;
  const fail = (error: Error): void =>
    exchange.onResponseError(
      controller,
      error instanceof TypeError && error.cause instanceof Error ? error.cause : error,
    );

  try {
    exchange.onRequestStart(controller, undefined);
    const { signal } = aborter;
    const isFetchMocked = isLastFetchMock || hasMockAgent();
    const reply = await (isFetchMocked ? askFetch(client, request, connections, signal) : askHttp(request, signal));
    if (reply === undefined) {
      singleUse(connections).dispatch(request as Dispatcher.DispatchOptions, exchange);
      return;
    }
    chunks = Readable.from(reply.body, { objectMode: false })
      .on('data', (chunk: Buffer) => exchange.onResponseData(controller, chunk))
      .on('end', () => exchange.onResponseEnd(controller, {}))
      .on('error', fail);
    exchange.onResponseStart(controller, reply.status, reply.headers, reply.statusText);
  } catch (error) {
    fail(error instanceof Error ? error : new Error(String(error)));
  }
}
