import type { OutgoingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';
import type { Response } from 'express';
import { bytesOf, canEndWith, isChunk } from '../request/chunks.ts';
import type { Exchange } from '../request/exchange.ts';
import type { StoredReply } from './stored-reply.ts';

/** Never replayed: credentials, and headers that are true only of the first response or its connection. */
const UNSAFE_HEADER =
  /^(?:set-cookie2?|(?:proxy-)?(?:authorization|authentication-info)|connection|keep-alive|transfer-encoding|trailer|upgrade|content-length|date|(?:x-)?ratelimit.*|access-control-.*|x-failing-dependencies)$/;

/** `hasEnded` is false for a reply that was given up, unless its handler ended well. */
export type ReplyListener = (reply: StoredReply, hasEnded: boolean) => void;

type Head = Pick<StoredReply, 'status' | 'headers'>;

/** Copies a reply as it is written, whether by `json`, `end`, `write` or a stream, and also after a hang-up. */
export class ReplyRecorder {
  readonly #exchange: Exchange;
  readonly #res: Response;
  readonly #maxBytes: number;
  readonly #onEnd: ReplyListener;
  /** Earlier middleware sets these afresh for a replay. */
  readonly #headersBefore: OutgoingHttpHeaders;
  #head: Head | undefined;
  #chunks: Buffer[] = [];
  #size = 0;
  #hasEnded = false;

  /** `onEnd` is called just before the last bytes are sent. It can follow one `giveUp`. */
  constructor(exchange: Exchange, maxBytes: number, onEnd: ReplyListener) {
    const { res } = exchange;
    this.#exchange = exchange;
    this.#res = res;
    this.#maxBytes = maxBytes;
    this.#onEnd = onEnd;
    this.#headersBefore = structuredClone({ ...res.getHeaders() });

    this.#copyWrites();
    res.on('pipe', (source: Readable) => this.#keepFlowing(source));
    exchange.followHandler().setRecorded(true);
    exchange.onceClosed(() => {
      // Compression further in writes nothing to a closed connection, so the reply would never be recorded.
      if (!res.headersSent) exchange.req.headers['accept-encoding'] = 'identity';
      if (this.#isTheOnlyReader) res.emit('drain');
    });
  }

  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  /** Reports the reply as lost, unless it has ended. */
  giveUp(): void {
    if (this.#hasEnded) return;
    const { hasEnded, hasEndedWell, isAnswered } = this.#exchange;
    // What comes after a handler has ended without its answer, or failed halfway, is an error handler's page.
    this.#hasEnded = (hasEnded && !isAnswered) || this.#exchange.followHandler().hasBrokenReply;
    const lost = this.#isOversized ? 'oversized' : 'unfinished';
    this.#onEnd({ status: this.#res.statusCode, headers: {}, body: Buffer.alloc(0), lost }, hasEndedWell);
  }

  get #isOversized(): boolean {
    return this.#size > this.#maxBytes;
  }

  get #isCallerGone(): boolean {
    return this.#exchange.isCutOff || this.#res.destroyed;
  }

  /** The caller has disconnected, but we are still recording. A closed connection never drains, so we keep the writer going. */
  get #isTheOnlyReader(): boolean {
    return this.#isCallerGone && !this.#hasEnded && !this.#isOversized;
  }

  #copyWrites(): void {
    const res = this.#res;
    this.#exchange.wrap('writeHead', (writeHead, args) => {
      const given = args.find((arg) => typeof arg === 'object');
      const alreadySet = res.getHeaders();
      const result = writeHead(...args);
      this.#head ??= this.#readHead(args[0] as number, { ...alreadySet, ...headersGiven(given, res) });
      return result;
    });
    this.#exchange.wrap('write', (write, args) => {
      this.#record(args[0], args[1]);
      const hasRoom = write(...args);
      if (!this.#isCallerGone) return hasRoom;
      // Node.js skips this after a hang-up, and an error handler would add its own reply to half of this one.
      if (!res.headersSent) res.writeHead(res.statusCode);
      return this.#isTheOnlyReader;
    });
    this.#exchange.wrap('end', (end, args) => {
      // Otherwise the error handler's reply is the real one.
      if (canEndWith(args[0])) this.#end(args[0], args[1]);
      return end(...args);
    });
  }

  /** `pipe` unpipes a response that has closed. We prevent that, because piping again would lose its options. */
  #keepFlowing(source: Readable): void {
    const { unpipe } = source;
    source.unpipe = (target) =>
      target === this.#res && this.#isTheOnlyReader ? source.resume() : unpipe.call(source, target);
  }

  #end(chunk: unknown, encoding: unknown): void {
    if (this.#exchange.followHandler().hasBrokenReply) this.giveUp();
    if (this.#hasEnded) return;
    this.#record(chunk, encoding);
    this.#hasEnded = true;
    const head = this.#head ?? this.#readHead(this.#res.statusCode);
    const lost = this.#isOversized ? 'oversized' : undefined;
    this.#onEnd({ ...head, body: Buffer.concat(this.#chunks), lost }, true);
    this.#chunks = [];
  }

  #record(chunk: unknown, encoding: unknown): void {
    if (this.#hasEnded || !isChunk(chunk) || this.#isOversized) return;
    // Read before the first bytes go on, where compression would add headers that do not describe these bytes.
    this.#head ??= this.#readHead(this.#res.statusCode);
    const bytes = bytesOf(chunk, encoding);
    this.#size += bytes.length;
    if (!this.#isOversized) return void this.#chunks.push(bytes);
    this.#chunks = [];
    this.#exchange.followHandler().setRecorded(false);
  }

  #readHead(status: number, headers: OutgoingHttpHeaders = this.#res.getHeaders()): Head {
    const isHandlers = (name: string, value: unknown): boolean => String(value) !== String(this.#headersBefore[name]);
    const kept = Object.entries(headers).filter(
      ([name, value]) => !UNSAFE_HEADER.test(name) && isHandlers(name, value),
    );
    return { status, headers: Object.fromEntries(kept) };
  }
}

/**
 * `writeHead` takes an object, a list of pairs, or a flat list of names and values. Whether a repeated name adds or
 * replaces depends on the form and on the version of Node.js, so for those the response that has taken them is asked.
 */
function headersGiven(given: unknown, res: Response): OutgoingHttpHeaders {
  const list: unknown[] = Array.isArray(given) ? given : Object.entries(given ?? {});
  const namesAndValues = Array.isArray(list[0]) ? list.flat() : list;
  const headers: OutgoingHttpHeaders = Object.create(null);
  for (let index = 0; index < namesAndValues.length; index += 2) {
    const name = String(namesAndValues[index]).toLowerCase();
    const sent = name in headers ? res.getHeader(name) : undefined;
    headers[name] = [sent ?? [headers[name] ?? [], namesAndValues[index + 1]]].flat(2).map(String);
  }
  return headers;
}
