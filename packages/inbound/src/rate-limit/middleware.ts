import type { LimitDecision, LimitSettings, Runtime } from '@muruna/core';
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import { type ClientRateLimitInfo, type Options, type RateLimitInfo, rateLimit, type Store } from 'express-rate-limit';
import { exposeHeaders, readableHeaders, setQuotaHeaders } from './headers.ts';
import type { Limiter } from './limiter.ts';
import type { RateLimitHandler, RateLimitOptions, Ticket } from './options.ts';
import { noteExhausted, refuse } from './refusal.ts';

const TICKET = Symbol('muruna.ticket');

/** Limits run one after another, so the latest ticket is always that of the limit now running. */
type Locals = { [TICKET]?: Ticket };

export function createRateLimit(limiter: Limiter, options: RateLimitOptions, runtime: Runtime): RateLimitHandler {
  let builtFor = limiter.settings;
  let handle = build(limiter, options, runtime);

  const middleware: RequestHandler = (req, res, next) => {
    // A browser's preflight is not the caller's doing, and refusing it would hide the real request's 429.
    if (req.method === 'OPTIONS' && req.headers['access-control-request-method'] !== undefined) return next();
    // express-rate-limit reads its options once.
    if (limiter.settings.windowMs !== builtFor.windowMs || limiter.settings.mode !== builtFor.mode) {
      builtFor = limiter.settings;
      handle = build(limiter, options, runtime);
    }
    return handle(req, res, next);
  };

  return Object.assign(middleware, {
    resetKey: (key: string): Promise<void> =>
      limiter.clear(String(key)).catch((error: unknown) => {
        // Callers of express-rate-limit's resetKey rarely await it, so a rejection would end the process.
        runtime.events.emit('warning', { message: `rateLimit "${limiter.name}" could not reset a key.`, error });
      }),
    async getKey(key: string): Promise<ClientRateLimitInfo | undefined> {
      const { used, resetMs } = await limiter.inspect(String(key));
      return used === 0 ? undefined : { totalHits: used, resetTime: new Date(Date.now() + resetMs) };
    },
  });
}

/**
 * express-rate-limit runs the request: skipping, refunds, `req.rateLimit` and the older header styles. Its stores
 * are given nothing but a key, so the key that it is handed here is the whole ticket.
 */
function build(limiter: Limiter, options: RateLimitOptions, runtime: Runtime): RequestHandler {
  const { settings } = limiter;
  const { standardHeaders = 'draft-8', identifier = limiter.name, requestPropertyName = 'rateLimit' } = options;
  const isEnforced = settings.mode === 'enforce';
  const exposed = readableHeaders(options);
  const report = (error: unknown, message = 'express-rate-limit'): void =>
    runtime.events.emit('warning', { message, error });

  /** Runs when express-rate-limit is done with a request that it did not skip. */
  async function nameThenDescribe(req: Request, ticket: Ticket): Promise<void> {
    describe(req, ticket, typeof identifier === 'function' ? await identifier(req, ticket.res) : identifier);
  }

  function describe(req: Request, { res, rule, decision }: Ticket, name: string): void {
    if (!isEnforced || res.headersSent || decision === undefined || decision.source === 'none') return;
    if (standardHeaders === 'draft-8') setQuotaHeaders(res, name, rule, decision);
    if (req.headers.origin !== undefined) exposeHeaders(res, exposed);
    if (decision.isAllowed && decision.retryAfterMs > 0) noteExhausted(res, decision);
  }

  function takeTicket(req: Request, res: Response): Ticket | undefined {
    const ticket = (res.locals as Locals)[TICKET];
    (res.locals as Locals)[TICKET] = undefined;
    if (ticket?.decision === undefined) return undefined;
    const info = (req as unknown as Record<string, RateLimitInfo>)[requestPropertyName] as RateLimitInfo;
    info.key = ticket.key;
    info.remaining = ticket.decision.remaining;
    if (ticket.decision.isAllowed) info.used = ticket.decision.used;
    return ticket;
  }

  function pass(req: Request, res: Response, next: NextFunction): void {
    const ticket = takeTicket(req, res);
    // The caller left while a leaky bucket held its request.
    if (ticket?.decision?.waitMs && res.closed) return;
    if (ticket !== undefined && typeof identifier === 'function') {
      nameThenDescribe(req, ticket).then(() => next(), next);
      return;
    }
    if (ticket !== undefined) describe(req, ticket, identifier as string);
    next();
  }

  const handle = rateLimit({
    ...passedOn(options),
    windowMs: settings.windowMs,
    validate: false,
    logger: options.logger ?? { warn: report, error: report },
    legacyHeaders: isEnforced && (options.legacyHeaders ?? false),
    standardHeaders: isEnforced && standardHeaders !== 'draft-8' && standardHeaders,
    passOnStoreError: settings.onStoreFailure === 'allow' || !isEnforced,
    store: storeFor(limiter, settings),
    keyGenerator: (req, res) => limiter.issue(req, res) as Promise<unknown> as Promise<string>,
    limit: (_req, res) => Math.floor((res.locals as Locals)[TICKET]?.rule.limit as number),
    async handler(req, res, next, optionsUsed): Promise<void> {
      if (!isEnforced) return next();
      const ticket = takeTicket(req, res) as Ticket;
      await nameThenDescribe(req, ticket);
      const used = { ...optionsUsed, ...options, windowMs: settings.windowMs, limit: ticket.rule.limit } as Options;
      return refuse(req, res, next, { options, optionsUsed: used, decision: ticket.decision as LimitDecision });
    },
  });
  return (req, res, next) => void handle(req, res, (error?: unknown) => (error ? next(error) : pass(req, res, next)));
}

function passedOn(options: RateLimitOptions): Partial<Options> {
  const { skip, skipFailedRequests, skipSuccessfulRequests, requestWasSuccessful, requestPropertyName } = options;
  return { skip, skipFailedRequests, skipSuccessfulRequests, requestWasSuccessful, requestPropertyName };
}

function storeFor(limiter: Limiter, settings: LimitSettings): Store {
  const store = {
    init: (options: Options) => limiter.counter.init({ ...options, limit: settings.limit ?? options.limit }),
    increment(ticket: Ticket): ClientRateLimitInfo | Promise<ClientRateLimitInfo> {
      (ticket.res.locals as Locals)[TICKET] = ticket;
      const decision = limiter.decide(ticket);
      return decision instanceof Promise ? decision.then((late) => asCount(ticket, late)) : asCount(ticket, decision);
    },
    decrement: (ticket: Ticket) => limiter.counter.refund(ticket, ticket.decision as LimitDecision),
    resetKey: (key: string) => limiter.clear(key),
  };
  return store as unknown as Store;
}

/** express-rate-limit refuses when hits exceed the limit, and refunds only before `resetTime`. */
function asCount(
  { rule }: Ticket,
  { isAllowed, remaining, resetMs, retryAfterMs }: LimitDecision,
): ClientRateLimitInfo {
  const limit = Math.floor(rule.limit);
  const waitMs = isAllowed || retryAfterMs === Infinity ? resetMs : retryAfterMs;
  return { totalHits: isAllowed ? limit - remaining : limit + 1, resetTime: new Date(Date.now() + waitMs) };
}
