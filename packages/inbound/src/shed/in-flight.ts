import type { Request, Response } from 'express';
import { ConcurrencyLimit } from './concurrency-limit.ts';

/** A request this old, on a route that is not queueing, is waiting for an event or stuck. Either way it is no load. */
const COUNTED_FOR_MS = 1000;
export const SWEEP_MS = 20;

interface Admitted {
  readonly req: Request;
  readonly res: Response;
  readonly at: number;
  readonly concurrency: number;
  isStreaming: boolean;
}

/** The requests in the handlers. Streams and long polls stop counting against the adaptive limit. */
export class InFlight {
  /** Every one of them, counted or not. */
  total = 0;
  readonly limit: ConcurrencyLimit;
  readonly #counted = new Set<Admitted>();
  #sweptAt = -Infinity;

  constructor(now: number) {
    this.limit = new ConcurrencyLimit(now);
  }

  hasRoom(now: number): boolean {
    if (this.limit.allows(this.#counted.size + 1, now)) return true;
    this.limit.met(now);
    this.#sweep(now);
    return this.limit.allows(this.#counted.size + 1, now);
  }

  enter(req: Request, res: Response, now: number): Admitted {
    const admitted = { req, res, at: now, concurrency: this.#counted.size + 1, isStreaming: false };
    this.total++;
    this.#counted.add(admitted);
    return admitted;
  }

  leave(admitted: Admitted, now: number): void {
    this.total--;
    this.#counted.delete(admitted);
    // An error comes back without doing the route's work, and a caller chooses when to hang up.
    const { statusCode, writableEnded } = admitted.res;
    if (admitted.isStreaming || !writableEnded || statusCode >= 400) return;
    if (this.limit.record(admitted.req.route ?? this, now - admitted.at, admitted.concurrency, this.#counted.size, now))
      this.#sweep(now);
  }

  #sweep(now: number): void {
    if (now - this.#sweptAt < SWEEP_MS) return;
    this.#sweptAt = now;
    for (const admitted of this.#counted) {
      admitted.isStreaming = admitted.res.headersSent && !admitted.res.writableEnded;
      const isIdle = now - admitted.at > COUNTED_FOR_MS && !this.limit.isQueueing(admitted.req.route ?? this);
      if (admitted.isStreaming || isIdle) this.#counted.delete(admitted);
    }
  }
}
