import { IncomingMessage } from 'node:http';
import { PassThrough, Readable } from 'node:stream';
import { promisify } from 'node:util';
import { InvalidRequestError } from './invalid-request.ts';
import type { FormStream, RequestBody } from './types.ts';

const LOST_FORM = Buffer.from('[object FormData]');

/** A `Request` turns a form from the form-data package into this text. axios's fetch adapter makes one before we see the form. */
export function rejectLostForm(client: string, body: Uint8Array | string): void {
  if (body.length !== LOST_FORM.length || !LOST_FORM.equals(Buffer.from(body))) return;
  throw new InvalidRequestError(
    client,
    'its body is the text "[object FormData]", because a Request cannot hold a form from the form-data package. ' +
      "With axios, remove adapter: 'fetch' and use resilience.guardAxios(instance). Or use Node's own FormData.",
  );
}

/** The caller's stream. Its own failures and delays are told apart from the upstream's. */
export class Upload implements AsyncIterable<Uint8Array | string> {
  isWaitingForSource = false;
  readonly #client: string;
  readonly #source: AsyncIterable<Uint8Array | string>;

  constructor(client: string, source: AsyncIterable<Uint8Array | string>) {
    this.#client = client;
    this.#source = source;
    // A stream can fail before there is a connection to read it into. The error is seen then, and must not be uncaught.
    if (source instanceof Readable) source.on('error', () => undefined);
  }

  /** Frees what the stream holds, sent or not. An incoming request is left whole, so that it can still be answered. */
  close(): void {
    const source = this.#source;
    if (source instanceof Readable && !(source instanceof IncomingMessage)) source.destroy();
    else if (source instanceof ReadableStream) source.cancel().catch(() => undefined);
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array | string> {
    try {
      let isFirst = true;
      this.isWaitingForSource = true;
      for await (const chunk of this.#source) {
        if (typeof chunk !== 'string' && !(chunk instanceof Uint8Array)) {
          throw new TypeError('A stream must give text or bytes.');
        }
        if (isFirst) rejectLostForm(this.#client, chunk);
        isFirst = false;
        this.isWaitingForSource = false;
        yield chunk;
        this.isWaitingForSource = true;
      }
    } catch (cause) {
      if (cause instanceof InvalidRequestError) throw cause;
      throw new InvalidRequestError(this.#client, 'its body could not be read.', { cause });
    } finally {
      this.isWaitingForSource = false;
    }
  }
}

export type Payload = string | Uint8Array | Upload | undefined;

export interface WireRequest {
  readonly origin: string;
  readonly path: string;
  readonly method: string;
  readonly headers: Record<string, string>;
  readonly body: Payload;
  /** As the caller spelled them, for a test's stub of `fetch`. */
  readonly headerNames?: readonly string[];
}

function withType(payload: Payload, type: string | null, headers: Record<string, string>): Payload {
  if (type !== null) headers['content-type'] ??= type;
  return payload;
}

export function encodeJson(client: string, json: unknown, headers: Record<string, string>): Payload {
  if (json === undefined) return undefined;
  try {
    return withType(JSON.stringify(json), 'application/json', headers);
  } catch (cause) {
    throw new InvalidRequestError(client, 'JSON.stringify() failed on the json option. Look for a cycle or a BigInt.', {
      cause,
    });
  }
}

/** Turns another library's form, which `fetch` would send as "[object FormData]", into a standard body. */
export async function standardBody(body: unknown, headers: Record<string, string>): Promise<unknown> {
  if (body instanceof FormData || Object.prototype.toString.call(body) !== '[object FormData]') return body;
  if (Symbol.iterator in (body as object)) {
    const form = new FormData();
    for (const [name, value] of body as FormData) form.append(name, value);
    return form;
  }
  const form = body as FormStream;
  const stream = new PassThrough().on('error', () => undefined);
  form.on('error', (error) => stream.destroy(error));
  headers['content-type'] = `multipart/form-data; boundary=${form.getBoundary()}`;
  // A form that holds a stream of unknown length is sent in chunks.
  const length = await promisify(form.getLength.bind(form))().catch(() => undefined);
  if (length !== undefined) headers['content-length'] = String(length);
  form.pipe(stream);
  return stream;
}

/** Adds the body's content type to `headers` unless they have one. */
export async function encodeBody(
  client: string,
  given: RequestBody,
  headers: Record<string, string>,
): Promise<Payload> {
  const body = (await standardBody(given, headers)) as Exclude<RequestBody, FormStream>;
  if (typeof body === 'string') return withType(body, 'text/plain; charset=utf-8', headers);
  if (ArrayBuffer.isView(body)) return Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  if ([ArrayBuffer, URLSearchParams, FormData, Blob].some((type) => body instanceof type)) {
    const encoded = new Response(body as Blob);
    // Only the generated type knows a form's boundary.
    if (body instanceof FormData) delete headers['content-type'];
    return withType(new Uint8Array(await encoded.arrayBuffer()), encoded.headers.get('content-type'), headers);
  }
  if (typeof body === 'object' && Symbol.asyncIterator in body) return new Upload(client, body);
  throw new InvalidRequestError(
    client,
    'body must be text, bytes, a form, a Blob or a stream. For an object, use json.',
  );
}
