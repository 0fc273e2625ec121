import { CancelledError, type FaultSettings, UpstreamStatusError } from '@muruna/core';
import { fetch as standardFetch } from 'undici';
import type { Reply, WireRequest } from './exchange.ts';
import { toResponse } from './fetch-response.ts';
import { HttpOperation } from './http-operation.ts';
import { isRedirect } from './redirects.ts';
import { InvalidReplyError } from './reply-body.ts';
import { type Payload, standardBody, Upload } from './request-body.ts';
import type { Upstream } from './upstream.ts';

/** A call through `client.fetch`. The policy sees a bad status as an error; the caller gets it as a response. */
class FetchOperation extends HttpOperation<Reply> {
  protected readonly isStreamed: boolean;
  readonly #repliesByError = new Map<unknown, Reply>();
  readonly #redirect: Request['redirect'];

  constructor(
    upstream: Upstream,
    request: WireRequest,
    signal: AbortSignal | undefined,
    { redirect, integrity }: Request,
  ) {
    super(upstream, request, signal);
    this.#redirect = redirect;
    // No byte may be handed over before all have been checked.
    this.isStreamed = integrity === '';
  }

  protected override get maxRedirects(): number {
    return this.#redirect === 'follow' ? super.maxRedirects : 0;
  }

  protected accept(reply: Reply): Reply {
    if (this.#redirect === 'error' && isRedirect(reply.status)) {
      throw new InvalidReplyError(this.upstream.name, 'is a redirect, and redirect is "error"');
    }
    if (this.maxRedirects > 0 && this.redirectOf(reply) !== undefined) {
      throw new InvalidReplyError(this.upstream.name, `redirects more than maxRedirects (${this.maxRedirects}) times`);
    }
    if (reply.status < 400) return reply;
    const error = this.statusError(reply);
    this.#repliesByError.set(error, reply);
    throw error;
  }

  override injectedError(fault: FaultSettings): unknown {
    const error = super.injectedError(fault);
    if (error instanceof UpstreamStatusError) {
      const reply = { request: this.request, status: fault.status, statusText: '', headers: {} };
      this.#repliesByError.set(error, { ...reply, bytes: Buffer.alloc(0), stream: undefined });
    }
    return error;
  }

  fallback(): undefined {
    return undefined;
  }

  /** As in standard `fetch`, a status is no error, and an abort throws the signal's reason. */
  recover(error: unknown): Reply {
    if (this.request.body instanceof Upload) this.request.body.close();
    const reply = this.#repliesByError.get(error);
    if (reply !== undefined) return reply;
    throw error instanceof CancelledError && this.signal?.aborted ? this.signal.reason : error;
  }
}

/** A `Request` follows its parent's signal only while it is reachable, so each signal keeps its request alive. */
const requestsBySignal = new WeakMap<AbortSignal, Request>();

export async function fetchThrough(
  upstream: Upstream,
  input: string | URL | Request,
  init?: RequestInit,
): Promise<Response> {
  const isRequest = input instanceof Request;
  const path = upstream.target.resolve(isRequest ? input.url : input instanceof URL ? input.href : input);
  if (isRequest) requestsBySignal.set(input.signal, input);
  const signal = (init?.signal === undefined && isRequest ? input.signal : init?.signal) ?? undefined;
  const bodyHeaders: Record<string, string> = {};
  const body = init?.body && (await standardBody(init.body, bodyHeaders));
  const options = { duplex: 'half', ...init, body, signal: null } as RequestInit;
  const standard = new Request(isRequest ? input : upstream.target.origin, options);

  const headers = Object.assign(upstream.headersWith(standard.headers), bodyHeaders);
  const request = upstream.request(
    standard.method.toUpperCase(),
    path,
    headers,
    await payloadOf(upstream.name, standard),
  );
  const operation = new FetchOperation(upstream, request, signal, standard);
  const reply = await upstream.policy.execute(operation).catch((error: unknown) => operation.recover(error));
  if (standard.integrity !== '') await checkIntegrity(upstream.name, reply.bytes, standard.integrity);
  return toResponse(reply, {
    client: upstream.name,
    maxBytes: upstream.policy.settings.maxResponseBytes,
    signal,
    isRedirected: reply.request.origin + reply.request.path !== request.origin + request.path,
  });
}

/** undici has the standard's rules for `integrity` only inside `fetch`, so that is given the bytes from memory. */
async function checkIntegrity(client: string, bytes: Buffer, integrity: string): Promise<void> {
  const url = URL.createObjectURL(new Blob([bytes]));
  try {
    await standardFetch(url, { integrity });
  } catch {
    throw new InvalidReplyError(client, 'does not match integrity');
  } finally {
    URL.revokeObjectURL(url);
  }
}

/**
 * A `Request` shows every body as a stream, but one made from text or bytes can be sent again. The standard's only
 * way to tell them apart is that `no-cors` mode refuses a real stream.
 */
async function payloadOf(client: string, request: Request): Promise<Payload> {
  if (request.body === null) return undefined;
  let inMemory: Request;
  try {
    inMemory = new Request(request, { method: 'POST', mode: 'no-cors', cache: 'default' } as RequestInit);
  } catch {
    return new Upload(client, request.body);
  }
  return new Uint8Array(await inMemory.arrayBuffer());
}
