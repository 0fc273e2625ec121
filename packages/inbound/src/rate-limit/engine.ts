import type { LimitDecision, LimitSettings } from '@muruna/core';
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import { type ClientRateLimitInfo, type Options, rateLimit, type Store } from 'express-rate-limit';
import { QuotaInfo } from './express-rate-limit/info.ts';
import type { Limiter } from './limiter.ts';
import type { RateLimitOptions, Ticket, Warn } from './options.ts';

/**
 * express-rate-limit, driving a `Limiter`. It does the skipping, the refunds, `req.rateLimit` and the older header
 * styles. Its stores are given nothing but a key, so the key that it is handed here is the whole ticket.
 */
export class Engine {
  /** The application's options over express-rate-limit's defaults, as a `handler` or a store expects them. */
  optionsUsed!: Options;
  readonly #limiter: Limiter;
  readonly #options: RateLimitOptions;
  readonly #warn: Warn;
  #builtFor: LimitSettings;
  #handle: RequestHandler;

  constructor(limiter: Limiter, options: RateLimitOptions, warn: Warn) {
    this.#limiter = limiter;
    this.#options = options;
    this.#warn = warn;
    this.#builtFor = limiter.settings;
    this.#handle = this.#build(limiter.settings);
  }

  /** Never replies. When `done` is called, the limiter holds the request's ticket, unless it was skipped. */
  run(req: Request, res: Response, done: NextFunction): void {
    // express-rate-limit reads its options once.
    if (this.#builtFor !== this.#limiter.settings) {
      this.#builtFor = this.#limiter.settings;
      this.#handle = this.#build(this.#builtFor);
    }
    void this.#handle(req, res, done);
  }

  setInfo(req: Request, { key, cost, rule }: Ticket, decision: LimitDecision): void {
    const uncounted = decision.isAllowed || this.#options.store !== undefined ? 0 : cost;
    Reflect.set(req, this.optionsUsed.requestPropertyName, new QuotaInfo(key, rule, decision, uncounted));
  }

  #build(settings: LimitSettings): RequestHandler {
    const limiter = this.#limiter;
    const { skip, skipFailedRequests, skipSuccessfulRequests, requestWasSuccessful, requestPropertyName } =
      this.#options;
    const { logger } = this.#options;
    return rateLimit({
      skip,
      skipFailedRequests,
      skipSuccessfulRequests,
      requestWasSuccessful,
      requestPropertyName,
      windowMs: settings.windowMs,
      // Its checks would judge this adapter, not the application's set-up.
      validate: false,
      logger: logger ?? { warn: this.#log, error: this.#log },
      legacyHeaders: false,
      passOnStoreError: settings.onStoreFailure === 'allow',
      keyGenerator: (req, res) => limiter.issue(req, res, settings) as Promise<unknown> as Promise<string>,
      limit: (_req, res) => Math.floor((limiter.ticketOf(res) as Ticket).rule.limit),
      store: this.#store(settings),
      handler: (_req, _res, done) => done(),
    });
  }

  #store({ limit, windowMs }: LimitSettings): Store {
    const limiter = this.#limiter;
    const given = Object.entries({ ...this.#options, limit: limit ?? this.#options.limit, windowMs });
    const store = {
      init: (defaults: Options) => {
        this.optionsUsed = { ...defaults, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) };
        return limiter.counter.init(this.optionsUsed);
      },
      increment(ticket: Ticket): ClientRateLimitInfo | Promise<ClientRateLimitInfo> {
        const decision = limiter.decide(ticket);
        return decision instanceof Promise ? decision.then((late) => asCount(ticket, late)) : asCount(ticket, decision);
      },
      decrement: (ticket: Ticket) => limiter.counter.refund(ticket, ticket.decision as LimitDecision),
      resetKey: (key: string) => limiter.clear(key),
    };
    return store as unknown as Store;
  }

  readonly #log = (error: unknown, message = 'express-rate-limit failed.'): void => this.#warn(error, message);
}

/** express-rate-limit refuses when hits exceed the limit, and refunds only before `resetTime`. */
function asCount({ rule }: Ticket, decision: LimitDecision): ClientRateLimitInfo {
  const { isAllowed, remaining, resetMs, retryAfterMs } = decision;
  const limit = Math.floor(rule.limit);
  const waitMs = isAllowed || retryAfterMs === Infinity ? resetMs : retryAfterMs;
  return { totalHits: isAllowed ? limit - remaining : limit + 1, resetTime: new Date(Date.now() + waitMs) };
}
