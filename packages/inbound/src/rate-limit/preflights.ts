import type { Clock, LimitGuard } from '@muruna/core';
import type { NextFunction, Request, Response } from 'express';
import { addressKey, clientAddress } from '../clients/client-address.ts';
import { QUOTA_EXCEEDED, sendProblem, setRetryAfter } from '../errors/problem.ts';
import { markRefused } from '../errors/refused-by.ts';

/** A page may send this many preflights before its first real request, however low the limit. */
const MIN_ALLOWANCE = 50;
const MAX_ADDRESSES = 100_000;

/** Anyone can send a preflight's headers, but a browser adds no body or credentials. */
export function isPreflight({ method, headers }: Request): boolean {
  if (method !== 'OPTIONS' || !headers.origin || !headers['access-control-request-method']) return false;
  const hasBody = headers['transfer-encoding'] !== undefined || Number(headers['content-length']) > 0;
  return !hasBody && headers.authorization === undefined && headers.cookie === undefined;
}

/**
 * Bounds preflights apart from the quota. They carry no credentials, so they are counted by address. Each real request
 * that passes takes one off the count, so browsers within their limit never run out, however many share an address.
 */
export class Preflights {
  readonly #limit: LimitGuard;
  readonly #clock: Clock;
  readonly #counts = new Map<string, number>();
  #windowEndsAt = -Infinity;

  constructor(limit: LimitGuard, clock: Clock) {
    this.#limit = limit;
    this.#clock = clock;
  }

  handle(req: Request, res: Response, next: NextFunction): void {
    const { limit = 0, windowMs, mode } = this.#limit.settings;
    const now = this.#clock.now();
    if (now >= this.#windowEndsAt) {
      this.#counts.clear();
      this.#windowEndsAt = now + windowMs;
    }
    const key = this.#keyOf(req);
    const count = this.#counts.get(key) ?? 0;
    if (count < Math.max(limit, MIN_ALLOWANCE) || mode === 'observe') {
      this.#counts.set(key, count + 1);
      next();
    } else if (res.hasHeader('Access-Control-Allow-Origin')) {
      // The origin is already allowed. A 429 here would stop the browser from sending the real request.
      res.status(204).end();
    } else {
      markRefused(res, { kind: 'limit', name: this.#limit.name });
      setRetryAfter(res, this.#windowEndsAt - now);
      sendProblem(res, { status: 429, type: QUOTA_EXCEEDED, code: 'RATE_LIMITED', detail: 'Too many preflights.' });
    }
  }

  notePassed(req: Request): void {
    if (this.#counts.size === 0 || req.headers?.origin === undefined) return;
    const key = this.#keyOf(req);
    const count = this.#counts.get(key) ?? 0;
    if (count > 1) this.#counts.set(key, count - 1);
    else this.#counts.delete(key);
  }

  /** While the table is full, new addresses share one count. */
  #keyOf(req: Request): string {
    const key = addressKey(clientAddress(req));
    return this.#counts.size < MAX_ADDRESSES || this.#counts.has(key) ? key : '';
  }
}
