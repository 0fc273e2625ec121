import type { Readable } from 'node:stream';
import { type Cancellable, FAILING_HEADER, unwatchAbort, watchAbort } from '@muruna/core';
import { decode } from './content-coding.ts';
import { BODILESS_STATUSES, type Reply } from './exchange.ts';
import type { ReplyStream } from './reply-stream.ts';

/** A long stream is fine; one past `maxResponseBytes` that has also grown this many times is a decompression bomb. */
const MAX_EXPANSION = 100;

export interface ResponseContext {
  readonly client: string;
  readonly maxBytes: number;
  readonly signal: AbortSignal | undefined;
  readonly isRedirected: boolean;
  /** What a reader gets in place of the body's error. */
  readonly bodyError?: (error: unknown) => unknown;
}

export function toResponse(reply: Reply, context: ResponseContext): Response {
  const { request, status, statusText, stream } = reply;
  const headers = new Headers();
  for (const [name, values] of Object.entries(reply.headers)) {
    for (const value of [values ?? []].flat()) headers.append(name, value);
  }
  // It was meant for this service, and a proxy would pass it on.
  headers.delete(FAILING_HEADER);
  const hasBody = request.method !== 'HEAD' && !BODILESS_STATUSES.has(status);
  if (!hasBody) stream?.resume();
  const body = hasBody ? (stream === undefined ? reply.bytes : webStream(stream, reply, context)) : null;
  return withFields(new Response(body, { status: Math.min(status, 599), headers }), {
    status: { value: status },
    statusText: { value: statusText },
    type: { value: 'basic' },
    url: { value: request.origin + request.path },
    redirected: { value: context.isRedirected },
  });
}

/** Gives a response, and its clones, what `fetch` can set and the constructor cannot. */
function withFields(response: Response, fields: PropertyDescriptorMap): Response {
  const clone = (): Response => withFields(Response.prototype.clone.call(response), fields);
  return Object.defineProperties(response, { ...fields, clone: { value: clone, writable: true, configurable: true } });
}

/** Reads nothing until the caller does, so that `ReplyStream` can tell a reply that was dropped. */
function webStream(source: ReplyStream, reply: Reply, context: ResponseContext): ReadableStream<Uint8Array> {
  const { signal } = context;
  if (signal !== undefined) {
    const watcher: Cancellable = { cancel: (reason) => void source.destroy(reason as Error) };
    const unwatch = (): void => unwatchAbort(signal, watcher);
    if (signal.aborted) watcher.cancel(signal.reason);
    else if (!source.isComplete) watchAbort(signal, watcher);
    void source.end.then(unwatch);
  }
  const chunks = decodedChunks(source, reply, context);
  return new ReadableStream(
    {
      async pull(controller): Promise<void> {
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel: () => void source.destroy(),
    },
    { highWaterMark: 0 },
  );
}

async function* decodedChunks(source: Readable, reply: Reply, context: ResponseContext): AsyncGenerator<Uint8Array> {
  const { client, maxBytes, signal } = context;
  try {
    yield* decode(source, reply.headers, { client, maxBytes, maxExpansion: MAX_EXPANSION });
  } catch (error) {
    throw signal?.aborted ? signal.reason : (context.bodyError?.(error) ?? error);
  } finally {
    source.destroy();
  }
}
