import { pipeline, type Readable } from 'node:stream';
import { CallError, type Cancellable, unwatchAbort, watchAbort } from '@muruna/core';
import type { Reply } from './exchange.ts';
import { decoderFor, InvalidReplyError, ReplyTooLargeError } from './reply-body.ts';
import type { ReplyStream } from './reply-stream.ts';

const BODILESS_STATUSES = new Set([204, 205, 304]);

/** A long stream is fine; one past `maxResponseBytes` that has also grown this many times over is a bomb. */
const MAX_EXPANSION = 100;

export interface ResponseContext {
  readonly client: string;
  readonly maxBytes: number;
  readonly signal: AbortSignal | undefined;
  readonly isRedirected: boolean;
}

export function toResponse(reply: Reply, context: ResponseContext): Response {
  const { request, status, statusText, stream } = reply;
  if (status > 599) throw new InvalidReplyError(context.client, `has the status ${status}, which HTTP does not have`);
  const headers = new Headers();
  for (const [name, values] of Object.entries(reply.headers)) {
    for (const value of [values ?? []].flat()) headers.append(name, value);
  }
  const hasBody = request.method !== 'HEAD' && !BODILESS_STATUSES.has(status);
  if (!hasBody) stream?.resume();
  const body = hasBody ? (stream === undefined ? reply.bytes : webStream(stream, reply, context)) : null;
  const response = new Response(body, { status, statusText: statusText.replace(/[^\t -~]/g, ''), headers });
  return Object.defineProperties(response, {
    url: { value: request.origin + request.path },
    redirected: { value: context.isRedirected },
  });
}

/** Reads nothing until the caller does, so that `ReplyStream` can tell a reply that was dropped. */
function webStream(source: ReplyStream, reply: Reply, context: ResponseContext): ReadableStream<Uint8Array> {
  const { signal } = context;
  if (signal !== undefined) {
    const watcher: Cancellable = { cancel: (reason) => void source.destroy(reason as Error) };
    const unwatch = (): void => unwatchAbort(signal, watcher);
    if (signal.aborted) watcher.cancel(signal.reason);
    else if (!source.isComplete) watchAbort(signal, watcher);
    source.once('complete', unwatch).once('close', unwatch);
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
    const decoder = decoderFor(client, reply.headers)?.stream();
    if (decoder === undefined) return yield* source;
    let size = 0;
    for await (const chunk of pipeline(source, decoder, () => undefined)) {
      size += chunk.length;
      if (size > maxBytes && size > MAX_EXPANSION * decoder.bytesWritten)
        throw new ReplyTooLargeError(client, maxBytes);
      yield chunk;
    }
  } catch (error) {
    if (signal?.aborted) throw signal.reason;
    // An empty body is empty in any encoding, though zlib calls it cut short.
    if (source.readableEnded && !source.readableDidRead) return;
    throw error instanceof CallError ? error : new InvalidReplyError(client, 'could not be decompressed');
  } finally {
    source.destroy();
  }
}
