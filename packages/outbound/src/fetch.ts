import { checkOptions } from './call-options.ts';
import { FetchOperation } from './fetch-operation.ts';
import { sendIfReturned } from './mocks.ts';
import { InvalidReplyError } from './reply-body.ts';
import { type Payload, rejectLostForm, standardBody, Upload } from './request-body.ts';
import { SdkOperation } from './sdk-operation.ts';
import { sdkOf } from './sdks.ts';
import type { PolicyOptions } from './types.ts';
import { matchesIntegrity } from './undici.ts';
import type { Upstream } from './upstream.ts';

/** A `Request` follows its parent's signal only while it is reachable, so each signal keeps its request alive. */
const requestsBySignal = new WeakMap<AbortSignal, Request>();

export async function fetchThrough(
  upstream: Upstream,
  input: string | URL | Request,
  init?: RequestInit & PolicyOptions,
): Promise<Response> {
  const isRequest = input instanceof Request;
  const url = isRequest ? input.url : input instanceof URL ? input.href : input;
  // It needs no upstream. OpenAI's SDK fetches one to learn which class of `Response` it will get.
  if (/^data:/.test(url)) return fetch(input, init);
  const path = upstream.target.resolve(url);
  const returned = sendIfReturned(path, input, init);
  if (returned !== undefined) return returned;
  if (isRequest) requestsBySignal.set(input.signal, input);
  const signal = (init?.signal === undefined && isRequest ? input.signal : init?.signal) ?? undefined;
  const call = { signal, timeoutMs: init?.timeoutMs, retry: init?.retry, safeToRepeat: init?.safeToRepeat };
  checkOptions(upstream.name, call);
  const bodyHeaders: Record<string, string> = {};
  const body = init?.body && (await standardBody(init.body, bodyHeaders));
  const options = { duplex: 'half', ...init, body, signal: null } as RequestInit;
  const standard = new Request(isRequest ? input : upstream.target.origin, options);

  const headers = Object.assign(await upstream.headersWith(standard.headers, call), bodyHeaders);
  const payload = typeof body === 'string' ? body : await payloadOf(upstream.name, standard);
  const headerNames = Object.keys(init?.headers ?? {});
  const request = { ...upstream.request(standard.method.toUpperCase(), path, headers, payload), headerNames };
  const sdk = sdkOf(standard.headers, signal);
  const own = { ...call, headers: standard.headers };
  const operation = sdk
    ? new SdkOperation(upstream, request, own, standard, sdk)
    : new FetchOperation(upstream, request, own, standard);
  const reply = await upstream.policy.execute(operation).catch((error: unknown) => operation.recover(error));
  if (standard.integrity !== '' && !matchesIntegrity(reply.bytes, standard.integrity)) {
    throw new InvalidReplyError(upstream.name, 'does not match integrity');
  }
  return operation.respond(reply, {
    client: upstream.name,
    maxBytes: upstream.policy.settings.maxResponseBytes,
    signal,
    isRedirected: reply.isRedirected === true,
  });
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
  const bytes = new Uint8Array(await inMemory.arrayBuffer());
  rejectLostForm(client, bytes);
  return bytes;
}
