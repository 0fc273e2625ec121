import type { IncomingHttpHeaders } from 'node:http';
import type { CallOptions, FallbackOption } from '@muruna/core';

/** An undefined value leaves the header out, and removes the client's own of that name. */
export type HeaderValues = Readonly<Record<string, string | number | undefined>>;

type QueryValue = string | number | boolean | bigint | Date | null | undefined;

/** An array repeats the name. Null and undefined leave it out. */
export type Query = Readonly<Record<string, QueryValue | readonly QueryValue[]>> | URLSearchParams;

export type PathParams = Readonly<Record<string, string | number | bigint>>;

/** A form from the `form-data` package. */
export interface FormStream {
  getBoundary(): string;
  getLength(callback: (error: Error | null, length: number) => void): void;
  on(event: 'error', listener: (error: Error) => void): unknown;
  pipe(destination: NodeJS.WritableStream): unknown;
}

/** A stream can be sent only once, so a call with one is never retried. */
export type RequestBody =
  | string
  | ArrayBufferView
  | ArrayBuffer
  | URLSearchParams
  | FormData
  | FormStream
  | Blob
  | AsyncIterable<Uint8Array | string>;

export interface OutgoingRequest {
  readonly method: string;
  /** With `baseUrl`'s path, and without the query. */
  readonly path: string;
  /** The call's `json` option, if it has one. */
  readonly json: unknown;
  /** The body, if it is text or JSON. */
  readonly body: string | undefined;
}

/** True marks a request as one that only reads, whatever its method. */
export type SafeToRepeat = boolean | ((request: OutgoingRequest) => boolean);

/** Each replaces the client's for one call. */
export interface PolicyOptions extends CallOptions {
  safeToRepeat?: SafeToRepeat | undefined;
}

export interface RequestOptions<T = unknown> extends PolicyOptions {
  /** Fills the path's placeholders, as in `/track/:id`, encoded. That template then names the endpoint. */
  params?: PathParams | undefined;
  /** Names the endpoint outright, as for a GraphQL operation. Each endpoint has a breaker of its own. */
  endpoint?: string | undefined;
  query?: Query | undefined;
  headers?: HeaderValues | Headers | undefined;
  json?: unknown;
  body?: RequestBody | undefined;
  signal?: AbortSignal | undefined;
  /** Sent on every attempt, which makes a write safe to retry. `true` makes one up. */
  idempotencyKey?: string | boolean | undefined;
  /** Gives `data` when the dependency is unavailable. */
  fallback?: FallbackOption<T>;
}

export interface ClientResponse<T = unknown> {
  /** 200 for a fallback. */
  status: number;
  /** Lower-case names. */
  headers: IncomingHttpHeaders;
  /** JSON parsed, text as a string, anything else as a Buffer, and undefined when there was no body. */
  data: T;
  attempts: number;
  /** `data` came from a fallback or a stale copy. */
  degraded: boolean;
}

export type ClientMethod = <T = unknown>(path: string, options?: RequestOptions<T>) => Promise<ClientResponse<T>>;

export interface Client {
  readonly get: ClientMethod;
  readonly post: ClientMethod;
  readonly put: ClientMethod;
  readonly patch: ClientMethod;
  readonly delete: ClientMethod;
  readonly head: ClientMethod;
  /** A standard, streaming `fetch` under the same policy. A path is taken relative to `baseUrl`. */
  readonly fetch: (input: string | URL | Request, init?: RequestInit & PolicyOptions) => Promise<Response>;
}

export interface Token {
  readonly token: string;
  /** Without it, the token is used until it gets a 401. */
  readonly expiresInMs?: number | undefined;
}

export type Auth = () => Token | PromiseLike<Token>;

export interface ReceivedReply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  /** The body, parsed by content type. */
  // biome-ignore lint/suspicious/noExplicitAny: only the application knows what its upstream sends.
  readonly data: any;
}
