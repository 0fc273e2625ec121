import type { Request, Response } from 'express';
import { heldUntil } from '../held-until.ts';
import { ConcurrencyLimit } from './concurrency-limit.ts';

/** A request this old, on a route that is not queueing, is waiting for an event or stuck. Either way it is no load. */
const COUNTED_FOR_MS = 1000;
export const SWEEP_MS = 20;

/** An ordinary body can trail its headers by this long. */
const UPLOAD_MS = 100;

interface Admitted {
  readonly req: Request;
  readonly res: Response;
  readonly at: number;
  readonly concurrency: number;
  /** Its bytes, in either direction, go at a speed that the caller or an event sets. */
  isStreaming: boolean;
  /** Its place among the counted, or -1. */
  index: number;
}

/** The requests in the handlers. Those that are only waiting stop counting against the adaptive limit. */
export class InFlight {
  /** Every one of them, counted or not. */
  total = 0;
  readonly limit: ConcurrencyLimit;
  /** Not a Set, whose discarded tables would keep finished requests from being collected young. */
  readonly #counted: Admitted[] = [];
  #sweptAt = -Infinity;

  constructor(now: number) {
    this.limit = new ConcurrencyLimit(now);
  }

  hasRoom(now: number): boolean {
    if (this.limit.allows(this.#counted.length + 1, now)) return true;
    this.limit.met(now);
    this.#sweep(now);
    return this.limit.allows(this.#counted.length + 1, now);
  }

  enter(req: Request, res: Response, now: number): Admitted {
    const index = this.#counted.length;
    const admitted = { req, res, at: now, concurrency: index + 1, isStreaming: false, index };
    this.total++;
    this.#counted.push(admitted);
    return admitted;
  }

  leave(admitted: Admitted, now: number): void {
    this.total--;
    this.#uncount(admitted);
    // An error comes back without doing the route's work, and a caller chooses when to hang up.
    const { statusCode, writableEnded } = admitted.res;
    if (admitted.isStreaming || !writableEnded || statusCode >= 400) return;
    const latencyMs = Math.max(0, now - Math.max(admitted.at, heldUntil(admitted.res)));
    this.limit.record(admitted.req.route ?? this, latencyMs, admitted.concurrency, this.#counted.length, now);
    this.#sweep(now);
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
      admitted.isStreaming = res.headersSent ? isSending(res) : now - at > UPLOAD_MS && isReceiving(req);
      const isIdle = now - at > COUNTED_FOR_MS && !this.limit.isQueueing(req.route ?? this, now);
      if (admitted.isStreaming || isIdle || now < heldUntil(res)) this.#uncount(admitted);
    }
  }
}

function isSending(res: Response): boolean {
  return !res.writableEnded || res.writableLength > 0;
}

/** With bytes unread, the body is waiting for the handler and not for the caller. */
function isReceiving(req: Request): boolean {
  return !req.complete && req.readableLength === 0;
}
