import type { Clock } from '@muruna/core';
import type { Request, Response } from 'express';
import { heldUntil, LET_GO } from '../held-back.ts';
import { ConcurrencyLimit } from './concurrency-limit.ts';

/** A request this old, on a route that is not queueing, is waiting for an event or stuck. Either way it is no load. */
const COUNTED_FOR_MS = 1000;
export const SWEEP_MS = 20;

/** An ordinary body can trail its headers by this long. */
const UPLOAD_MS = 100;

interface Admitted {
  readonly req: Request;
  readonly res: Response;
  /** When it was last counted in, and the concurrency that it met then. */
  at: number;
  concurrency: number;
  /** The caller, a guard or a stream sets its speed, so its latency says nothing of the handlers. */
  isSetAside: boolean;
  hasLeft: boolean;
  /** Its place among the counted, or -1. */
  index: number;
}

/** The requests in the handlers. Those that are only waiting do not count against the adaptive limit. */
export class InFlight {
  /** Every one of them, counted or not. */
  total = 0;
  readonly limit: ConcurrencyLimit;
  readonly #clock: Clock;
  /** Not a Set, whose discarded tables would keep finished requests from being collected young. */
  readonly #counted: Admitted[] = [];
  #sweptAt = -Infinity;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.limit = new ConcurrencyLimit(clock.now());
  }

  hasRoom(now: number): boolean {
    this.#sweep(now);
    if (this.limit.allows(this.#counted.length + 1, now)) return true;
    this.limit.met(now);
    return false;
  }

  enter(req: Request, res: Response, now: number): Admitted {
    const admitted = { req, res, at: now, concurrency: 0, isSetAside: false, hasLeft: false, index: -1 };
    this.total++;
    this.#count(admitted, now);
    return admitted;
  }

  leave(admitted: Admitted, now: number): void {
    this.total--;
    admitted.hasLeft = true;
    this.#uncount(admitted);
    // An error comes back without doing the route's work, and a caller chooses when to hang up.
    const { req, res, at, concurrency, isSetAside } = admitted;
    if (isSetAside || !res.writableEnded || res.statusCode >= 400) return;
    const latencyMs = Math.max(0, now - Math.max(at, heldUntil(res)));
    this.limit.record(req.route ?? this, latencyMs, concurrency, this.#counted.length, now);
    this.#sweep(now);
  }

  #count(admitted: Admitted, now: number): void {
    admitted.at = now;
    admitted.isSetAside = false;
    admitted.index = this.#counted.length;
    admitted.concurrency = this.#counted.push(admitted);
  }

  #uncount(admitted: Admitted): void {
    if (admitted.index < 0) return;
    const last = this.#counted.pop() as Admitted;
    if (last !== admitted) this.#counted[admitted.index] = last;
    last.index = admitted.index;
    admitted.index = -1;
  }

  #sweep(now: number): void {
    if (now - this.#sweptAt < SWEEP_MS) return;
    this.#sweptAt = now;
    for (const admitted of [...this.#counted]) {
      const { req, res, at } = admitted;
      if (res.headersSent && isSending(res)) this.#setAside(admitted);
      else if (now < heldUntil(res)) res.once(LET_GO, this.#setAside(admitted));
      else if (now - at > UPLOAD_MS && isReceiving(req)) req.once('end', this.#setAside(admitted));
      else if (now - at > COUNTED_FOR_MS && !this.limit.isQueueing(req.route ?? this, now)) this.#uncount(admitted);
    }
  }

  /** Returns the function that counts it again, for when its wait is over and its work begins. */
  #setAside(admitted: Admitted): () => void {
    admitted.isSetAside = true;
    this.#uncount(admitted);
    return () => {
      if (!admitted.hasLeft && !admitted.res.headersSent) this.#count(admitted, this.#clock.now());
    };
  }
}

function isSending(res: Response): boolean {
  return !res.writableEnded || res.writableLength > 0;
}

/** With bytes unread, the body is waiting for the handler and not for the caller. */
function isReceiving(req: Request): boolean {
  return !req.complete && req.readableLength === 0;
}
