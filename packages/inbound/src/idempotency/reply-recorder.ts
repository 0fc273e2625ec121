import type { OutgoingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';
import type { Response } from 'express';
import type { StoredReply } from './stored-reply.ts';

/** Credentials, and what describes one connection or one moment. */
const UNSAFE_HEADER =
  /^(?:set-cookie2?|(?:proxy-)?(?:authorization|authentication-info)|connection|keep-alive|transfer-encoding|trailer|upgrade|content-length|date|(?:x-)?ratelimit.*|access-control-.*)$/;

type Method = (...args: unknown[]) => unknown;

/** Copies a reply as it is written, whether by `json`, `end`, `write` or a stream, and also after a hang-up. */
export class ReplyRecorder {
  readonly #res: Response;
  readonly #maxBytes: number;
  readonly #onEnd: (reply: StoredReply) => void;
  /** Earlier middleware sets these afresh for a replay. */
  readonly #headersBefore: OutgoingHttpHeaders;
  #head: Pick<StoredReply, 'status' | 'headers'> | undefined;
  #chunks: Buffer[] = [];
  #size = 0;
  #hasEnded = false;

  /** `onEnd` is called just before the last bytes are sent. It can follow one `giveUp`. */
  constructor(res: Response, maxBytes: number, onEnd: (reply: StoredReply) => void) {
    this.#res = res;
    this.#maxBytes = maxBytes;
    this.#onEnd = onEnd;
    this.#headersBefore = structuredClone({ ...res.getHeaders() });

    const methods = res as unknown as Record<'writeHead' | 'write' | 'end', Method>;
    const { writeHead, write, end } = methods;
    methods.writeHead = (...args) => {
      const head =
        this.#head ??
        this.#readHead(
          args[0] as number,
          args.slice(1).find((arg) => typeof arg === 'object'),
        );
      const result = writeHead.apply(res, args);
      this.#head = head;
      return result;
    };
    methods.write = (...args) => {
      this.#record(args[0], args[1]);
      // A closed connection never drains, which would stall the writer short of its end.
      return write.apply(res, args) || res.destroyed;
    };
    methods.end = (...args) => {
      // Node.js is about to throw on such a chunk, and the error handler's reply is the real one.
      if (!args[0] || typeof args[0] === 'function' || isChunk(args[0])) this.#end(args[0], args[1]);
      return end.apply(res, args);
    };
    res.on('pipe', (source: Readable) => source.once('close', () => source.readableEnded || this.giveUp()));
    res.once('unpipe', (source: Readable) => {
      if (res.destroyed && !this.#hasEnded && source.readable) setImmediate(() => source.pipe(res));
    });
  }

  /** Reports the reply as unfinished, if it still is. */
  giveUp(): void {
    if (this.#hasEnded) return;
    this.#onEnd({ status: this.#res.statusCode, headers: {}, body: Buffer.alloc(0), lost: 'unfinished' });
  }

  #end(chunk: unknown, encoding: unknown): void {
    if (this.#hasEnded) return;
    this.#record(chunk, encoding);
    this.#hasEnded = true;
    const head = this.#head ?? this.#readHead(this.#res.statusCode);
    const lost = this.#size > this.#maxBytes ? 'oversized' : undefined;
    this.#onEnd({ ...head, body: Buffer.concat(this.#chunks), lost });
    this.#chunks = [];
  }

  #record(chunk: unknown, encoding: unknown): void {
    if (this.#hasEnded || !isChunk(chunk) || this.#size > this.#maxBytes) return;
    // Read before the first bytes go on, where compression would add headers that do not describe these bytes.
    this.#head ??= this.#readHead(this.#res.statusCode);
    const textEncoding = typeof encoding === 'string' ? (encoding as BufferEncoding) : 'utf8';
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk, textEncoding) : Buffer.from(chunk);
    this.#size += bytes.length;
    if (this.#size > this.#maxBytes) this.#chunks = [];
    else this.#chunks.push(bytes);
  }

  #readHead(status: number, given?: unknown): Pick<StoredReply, 'status' | 'headers'> {
    const all = Object.entries({ ...this.#res.getHeaders(), ...headersGiven(given) });
    const isHandlers = (name: string, value: unknown): boolean => String(value) !== String(this.#headersBefore[name]);
    const kept = all.filter(([name, value]) => !UNSAFE_HEADER.test(name) && isHandlers(name, value));
    return { status, headers: Object.fromEntries(kept) };
  }
}

function isChunk(chunk: unknown): chunk is string | Uint8Array {
  return typeof chunk === 'string' || chunk instanceof Uint8Array;
}

/** `writeHead` takes an object, a list of pairs, or a flat list of names and values. */
function headersGiven(given: unknown): OutgoingHttpHeaders {
  const isFlat = Array.isArray(given) && !Array.isArray(given[0]);
  const pairs: [string, string][] = isFlat
    ? given.flatMap((name, index) => (index % 2 === 0 ? [[name, given[index + 1]] as [string, string]] : []))
    : Array.isArray(given)
      ? given
      : Object.entries(given ?? {});
  const headers: Record<string, string[]> = {};
  for (const [name, value] of pairs) headers[name.toLowerCase()] = [headers[name.toLowerCase()] ?? [], value].flat();
  return headers;
}
