import type { LimitDecision, Runtime } from '@muruna/core';
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import type { ClientRateLimitInfo } from 'express-rate-limit';
import { dropAbandoned } from '../refused-by.ts';
import { Engine } from './engine.ts';
import { QuotaHeaders } from './headers.ts';
import type { Limiter } from './limiter.ts';
import type { RateLimitHandler, RateLimitOptions, Ticket } from './options.ts';
import { isPreflight, Preflights } from './preflights.ts';
import { noteExhausted, refuse } from './refusal.ts';

export function createRateLimit(limiter: Limiter, options: RateLimitOptions, runtime: Runtime): RateLimitHandler {
  const warn = (error: unknown, message: string): void =>
    runtime.events.emit('warning', { message: `rateLimit "${limiter.name}": ${message}`, error });
  const engine = new Engine(limiter, options, warn);
  const headers = new QuotaHeaders(options);
  const preflights = new Preflights(limiter, runtime.clock);
  const { identifier = limiter.name } = options;
  const refundsRefusals = options.skipFailedRequests && options.requestWasSuccessful === undefined;

  const middleware: RequestHandler = (req, res, next) => {
    // A limit that a request meets twice, on the app and again on a route, counts it once.
    if (limiter.ticketOf(res) !== undefined) next();
    else if (isPreflight(req)) preflights.handle(req, res, next);
    else engine.run(req, res, (error?: unknown) => (error ? fail(error, next) : conclude(req, res, next)));
  };

  function fail(error: unknown, next: NextFunction): void {
    const isObserving = limiter.settings.mode === 'observe';
    if (isObserving) warn(error, 'a request could not be counted.');
    next(isObserving ? undefined : error);
  }

  function conclude(req: Request, res: Response, next: NextFunction): void {
    const ticket = limiter.ticketOf(res);
    if (ticket?.decision?.isAllowed !== false) preflights.notePassed(req);
    // Skipped, or let through by `passOnStoreError`.
    if (ticket?.decision === undefined) {
      next();
      return;
    }
    engine.setInfo(req, ticket, ticket.decision);
    if (!ticket.isEnforced) next();
    else if (typeof identifier === 'string') enforce(req, ticket, identifier, next);
    else (async () => enforce(req, ticket, String(await identifier(req, res)), next))().catch(next);
  }

  function enforce(req: Request, ticket: Ticket, policyName: string, next: NextFunction): void {
    const { res, rule } = ticket;
    const decision = ticket.decision as LimitDecision;
    if (!res.headersSent) headers.set(req, res, policyName, rule, decision);
    if (!decision.isAllowed) {
      refuse(req, res, next, { options, optionsUsed: engine.optionsUsed, policyName, rule, decision }).catch(next);
      return;
    }
    // The caller left while a leaky bucket held its request, which ended the wait early.
    if (decision.waitMs > 0 && req.socket.destroyed) {
      dropAbandoned(res, { kind: 'limit', name: limiter.name });
      return;
    }
    if (decision.retryAfterMs > 0 && !refundsRefusals) noteExhausted(res, decision);
    next();
  }

  return Object.assign(middleware, {
    // Callers of express-rate-limit's resetKey rarely await it, so a rejection would end the process.
    resetKey: (key: string): Promise<void> =>
      limiter.clear(String(key)).catch((error: unknown) => warn(error, 'a key could not be reset.')),
    async getKey(key: string): Promise<ClientRateLimitInfo | undefined> {
      const { used, resetMs } = await limiter.inspect(String(key));
      return used === 0 ? undefined : { totalHits: used, resetTime: new Date(Date.now() + resetMs) };
    },
  });
}
