import type { OutgoingHttpHeaders } from 'node:http';
import type { Response } from 'express';
import { bytesOf, canEndWith, isChunk } from '../request/chunks.ts';
import { exchangeOf, type Method } from '../request/exchange.ts';

/** The most that a handler can write in pieces before it ends its reply. */
export const MAX_HELD_MIB = 32;

/** Set while an ended response is held, so that Express and error handlers do not try to send another. */
const ENDED_FLAGS = ['headersSent', 'writableEnded'];

interface Head {
  readonly status: number;
  readonly headers: OutgoingHttpHeaders;
}

/** Keeps every byte of a reply from its caller, until it is sent whole or dropped. */
export class HeldReply {
  readonly #res: Response;
  readonly #real: Record<'write' | 'end', Method>;
  readonly #headBefore: Head;
  #chunks: Buffer[] = [];
  #size = 0;
  #ending: { readonly head: Head; readonly args: unknown[] } | undefined;
  #isHeld = true;
  #onStop: (() => void) | undefined;

  constructor(res: Response, onTooLarge: () => void) {
    const exchange = exchangeOf(res);
    this.#res = res;
    this.#headBefore = this.#readHead();

    // `writeHead` sends nothing: Node.js holds the headers until the first bytes of the body.
    const writeHead = (): unknown => res.headersSent || res.writeHead(res.statusCode);
    exchange.wrap('flushHeaders', (flushHeaders) => (this.#isHeld ? writeHead() : flushHeaders()));
    const write = exchange.wrap('write', (inner, args) => {
      const [chunk, encoding] = args;
      if (!this.#isHeld || !isChunk(chunk)) return inner(...args);
      if (this.#ending) return false;
      writeHead();
      const bytes = bytesOf(chunk, encoding);
      this.#chunks.push(bytes);
      this.#size += bytes.length;
      if (this.#size > MAX_HELD_MIB * 1024 * 1024) onTooLarge();
      const callback = args.at(-1);
      if (typeof callback === 'function') process.nextTick(callback);
      return true;
    });
    const end = exchange.wrap('end', (inner, args) => {
      if (!this.#isHeld || !canEndWith(args[0])) return inner(...args);
      this.#ending ??= { head: this.#readHead(), args };
      exchange.followHandler().heldReply ??= new Promise((resolve) => {
        this.#onStop = resolve;
      });
      for (const flag of ENDED_FLAGS) Object.defineProperty(res, flag, { value: true, configurable: true });
      return res;
    });
    this.#real = { write, end };
  }

  /** Sends the reply as it was when it ended. */
  send(): void {
    const res = this.#res;
    if (this.#ending === undefined) return void this.drop();
    const chunks = this.#stopHolding();
    if (!res.headersSent) this.#setHead(this.#ending.head);
    for (const chunk of chunks) this.#real.write(chunk);
    this.#real.end(...this.#ending.args);
  }

  /** Cuts the connection, with nothing sent. */
  drop(): void {
    exchangeOf(this.#res).cutOff();
    this.#stopHolding();
  }

  /** Lets `answer` reply instead, unless the head is already fixed. */
  replace(answer: () => void): void {
    const res = this.#res;
    this.#stopHolding();
    if (res.headersSent) return void this.drop();
    this.#setHead(this.#headBefore);
    // Middleware further in has seen one reply end, and may ignore a second.
    exchangeOf(res).wrap('end', (_inner, args) => this.#real.end(...args));
    answer();
  }

  #stopHolding(): Buffer[] {
    this.#isHeld = false;
    this.#onStop?.();
    for (const flag of ENDED_FLAGS) Reflect.deleteProperty(this.#res, flag);
    return this.#chunks.splice(0);
  }

  #readHead(): Head {
    return { status: this.#res.statusCode, headers: this.#res.getHeaders() };
  }

  #setHead({ status, headers }: Head): void {
    const res = this.#res;
    res.statusCode = status;
    for (const name of res.getHeaderNames()) if (!(name in headers)) res.removeHeader(name);
    for (const [name, value] of Object.entries(headers)) {
      if (value !== undefined && res.getHeader(name) !== value) res.setHeader(name, value);
    }
  }
}
