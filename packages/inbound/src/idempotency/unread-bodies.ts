import type { Response } from 'express';
import { exchangeOf } from '../request/exchange.ts';

const MAX_BYTES = 256 * 1024 * 1024;

/** Asks for room for more bytes of one request's body. */
export type Reserve = (bytes: number) => boolean;

/** Counts the bodies that are held in memory. No caller may hold more than it leaves free for the others. */
export class UnreadBodies {
  readonly #bytesByCaller = new Map<string, number>();
  #freeBytes = MAX_BYTES;

  /** The room comes back when the exchange is over. */
  reserverFor(caller: string, res: Response): Reserve {
    let reserved = 0;
    const giveBack = (): void => {
      this.#count(caller, -reserved);
      reserved = 0;
    };
    return (bytes) => {
      if ((this.#bytesByCaller.get(caller) ?? 0) + bytes > this.#freeBytes - bytes) return false;
      reserved += bytes;
      this.#count(caller, bytes);
      if (reserved === bytes) exchangeOf(res).onceClosed(giveBack);
      return true;
    };
  }

  #count(caller: string, bytes: number): void {
    const held = (this.#bytesByCaller.get(caller) ?? 0) + bytes;
    this.#freeBytes -= bytes;
    if (held === 0) this.#bytesByCaller.delete(caller);
    else this.#bytesByCaller.set(caller, held);
  }
}
