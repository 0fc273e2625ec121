import { STATUS_CODES } from 'node:http';
import { type EventTypes, keyDigest, type LimitRule, MemoryLimitStore, type Runtime } from '@muruna/core';
import type { Request, RequestHandler, Response } from 'express';
import type { Access, Tokens } from './tokens.ts';

const FAILURES: LimitRule = {
  scope: 'failures',
  algorithm: 'sliding-window',
  limit: 10,
  windowMs: 60_000,
  burst: 10,
  maxWaitMs: 0,
  maxKeys: 10_000,
  onStoreFailure: 'local',
};

/** A flood of guesses must not become a flood of log lines. */
const EVENTS: LimitRule = { ...FAILURES, scope: 'events', limit: 120 };

/** Decides who may use the control API. The token is checked first, so no guesser can lock its holder out. */
export class Gate {
  readonly #tokens: Tokens;
  readonly #runtime: Runtime;
  readonly #counts: MemoryLimitStore;

  constructor(tokens: Tokens, runtime: Runtime) {
    this.#tokens = tokens;
    this.#runtime = runtime;
    this.#counts = new MemoryLimitStore(runtime.clock);
  }

  readonly authenticate: RequestHandler = (req, res, next) => {
    if (this.accessOf(req) !== undefined) return next();
    const { isAllowed, retryAfterMs } = this.#counts.decide(keyDigest(addressOf(req)), 1, FAILURES);
    this.#report(req, isAllowed ? 'bad_token' : 'throttled');
    if (isAllowed) refuse(res.set('WWW-Authenticate', 'Bearer'), 401, 'The token is missing or wrong.');
    else refuse(res.set('Retry-After', String(Math.ceil(retryAfterMs / 1000))), 429, 'Too many wrong tokens.');
  };

  accessOf(req: Request): Access | undefined {
    return this.#tokens.accessFor(/^Bearer +(\S+)$/i.exec(req.headers.authorization ?? '')?.[1] ?? '');
  }

  /** Answers 403 unless it returns true. */
  mayWrite(req: Request, res: Response): boolean {
    if (this.accessOf(req) === 'write') return true;
    this.#report(req, 'read_only');
    refuse(res, 403, 'This token can only read.');
    return false;
  }

  #report(req: Request, reason: EventTypes['security']['reason']): void {
    if (this.#counts.decide('all', 1, EVENTS).isAllowed)
      this.#runtime.events.emit('security', { reason, address: addressOf(req) });
  }
}

/** The socket's address, because a caller can forge a forwarded one. */
export function addressOf(req: Request): string {
  return req.socket.remoteAddress ?? 'unknown';
}

/** Answers with problem details. */
export function refuse(res: Response, status: number, detail: string): void {
  const problem = { type: 'about:blank', title: STATUS_CODES[status], status, detail };
  res.status(status).type('application/problem+json').json(problem);
}
