import type { Reply, WireRequest } from './exchange.ts';
import { single } from './reply-body.ts';
import { Upload } from './request-body.ts';

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

/** An allow-list, because any other header might be a credential. */
const CROSS_ORIGIN_HEADERS = new Set(['accept', 'accept-encoding', 'range', 'user-agent']);

export function isRedirect(status: number): boolean {
  return REDIRECT_STATUSES.has(status);
}

/** The request that follows a redirect, or undefined when the reply is final or following it would be unsafe. `replicas` count as one origin. */
export function followRedirect(
  { request, status, headers }: Reply,
  replicas: readonly string[] = [],
): WireRequest | undefined {
  const location = isRedirect(status) ? single(headers.location) : undefined;
  if (location === undefined) return undefined;
  // Header values arrive as Latin-1, and servers put raw UTF-8 in this one.
  const url = URL.parse(Buffer.from(location, 'latin1').toString(), request.origin + request.path);
  if (url === null) return undefined;
  if (url.protocol !== 'https:' && (url.protocol !== 'http:' || request.origin.startsWith('https:'))) return undefined;

  const becomesGet = status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST';
  const method = becomesGet ? 'GET' : request.method;
  const body = becomesGet ? undefined : request.body;
  const isSameOrigin =
    url.origin === request.origin || (replicas.includes(url.origin) && replicas.includes(request.origin));
  if (body instanceof Upload) return undefined;
  if (!isSameOrigin && (body !== undefined || (method !== 'GET' && method !== 'HEAD'))) return undefined;

  const isKept = (name: string): boolean =>
    isSameOrigin ? !(becomesGet && name.startsWith('content-')) : CROSS_ORIGIN_HEADERS.has(name);
  return {
    origin: url.origin,
    path: url.pathname + url.search,
    method,
    headers: Object.fromEntries(Object.entries(request.headers).filter(([name]) => isKept(name))),
    body,
  };
}
