import type { Clock, ShedStateChange } from '@muruna/core';
import type { Request, Response } from 'express';
import { exchangeOf, LET_GO } from '../request/exchange.ts';
import type { ConcurrencyLimit } from './concurrency-limit.ts';
import { RouteLimits } from './route-limits.ts';
import type { Trial } from './trial.ts';

/** A request this old, and twice as old as is usual on its route, is waiting for an event or stuck. It is no load. */
const COUNTED_FOR_MS = 1000;
export const SWEEP_MS = 20;

/** An ordinary body can trail its headers by this long. */
const UPLOAD_MS = 100;

interface Admitted {
  readonly req: Request;
  readonly res: Response;
  /** When it last began to count against the limit, and the concurrency at that time. */
  at: number;
  concurrency: number;
  /** The caller, a guard or a stream sets its speed, so its latency says nothing of the handlers. */
  isSetAside: boolean;
  /** The limit that it is counted against. */
  limit: ConcurrencyLimit | undefined;
  trial: Trial | undefined;
  hasLeft: boolean;
  /** Its index in `#counted`, or -1. */
  index: number;
}

/** The requests in the handlers. Those that are only waiting do not count against the adaptive limit. */
export class InFlight {
  /** Every one of them, counted or not. */
  total = 0;
  readonly limits: RouteLimits;
  readonly #clock: Clock;
  /** Not a Set, whose discarded tables would keep finished requests from being garbage-collected early. */
  readonly #counted: Admitted[] = [];
  #sweptAt = -Infinity;

  constructor(clock: Clock, onRoutesMoved: () => void, onChange: (change: ShedStateChange) => void) {
    this.#clock = clock;
    this.limits = new RouteLimits(() => {
      for (const admitted of this.#counted) countAgainst(admitted, this.limits.limitFor(admitted.req));
      onRoutesMoved();
    }, onChange);
  }

  enter(req: Request, res: Response, now: number): Admitted {
    const admitted = {
      req,
      res,
      at: now,
      concurrency: 0,
      isSetAside: false,
      limit: undefined,
      trial: undefined,
      hasLeft: false,
      index: -1,
    };
    this.total++;
    this.#count(admitted, now);
    return admitted;
  }

  leave(admitted: Admitted, now: number): void {
    this.total--;
    admitted.hasLeft = true;
    const { req, res, at, concurrency, isSetAside, trial } = admitted;
    this.#uncount(admitted);
    if (isSetAside || !exchangeOf(res).isAnswered) return;
    const latencyMs = Math.max(0, now - Math.max(at, exchangeOf(res).heldUntil));
    this.limits.record(req, res.statusCode >= 400, { latencyMs, concurrency, startedAt: now - latencyMs }, trial, now);
  }

  #count(admitted: Admitted, now: number): void {
    admitted.at = now;
    admitted.isSetAside = false;
    countAgainst(admitted, this.limits.limitFor(admitted.req));
    admitted.trial = admitted.limit?.trial?.enrol(now, admitted.limit.inFlight);
    admitted.index = this.#counted.length;
    admitted.concurrency = this.#counted.push(admitted);
  }

  #uncount(admitted: Admitted): void {
    if (admitted.index < 0) return;
    countAgainst(admitted, undefined);
    if (admitted.trial !== undefined) admitted.trial.running--;
    admitted.trial = undefined;
    const last = this.#counted.pop() as Admitted;
    if (last !== admitted) this.#counted[admitted.index] = last;
    last.index = admitted.index;
    admitted.index = -1;
  }

  /** Brings the counts and the limit up to date with the time. */
  sweep(now: number): void {
    if (now - this.#sweptAt < SWEEP_MS) return;
    this.#sweptAt = now;
    for (const admitted of [...this.#counted]) {
      const { req, res, at } = admitted;
      if (res.headersSent && isSending(res)) this.#setAside(admitted);
      else if (now < exchangeOf(res).heldUntil) res.once(LET_GO, this.#setAside(admitted));
      else if (now - at > UPLOAD_MS && isReceiving(req)) req.once('end', this.#setAside(admitted));
      else if (now - at > COUNTED_FOR_MS && now - at > 2 * this.limits.recentLatencyMs(req)) this.#uncount(admitted);
    }
    this.limits.update(now);
  }

  /** Returns the function that counts it again, for when its wait is over and its work begins. */
  #setAside(admitted: Admitted): () => void {
    admitted.isSetAside = true;
    admitted.limit?.recordUnused(this.#clock.now() - admitted.at);
    this.#uncount(admitted);
    return () => {
      if (!admitted.hasLeft && !admitted.res.headersSent) this.#count(admitted, this.#clock.now());
    };
  }
}

function countAgainst(admitted: Admitted, limit: ConcurrencyLimit | undefined): void {
  if (admitted.limit !== undefined) admitted.limit.inFlight--;
  admitted.limit = limit;
  if (limit !== undefined) limit.inFlight++;
}

function isSending(res: Response): boolean {
  return !res.writableEnded || res.writableLength > 0;
}

/** With bytes unread, the body is waiting for the handler and not for the caller. */
function isReceiving(req: Request): boolean {
  return !req.complete && req.readableLength === 0;
}
