import { AsyncLocalStorage } from 'node:async_hooks';
import type { LimitSettings } from '@muruna/core';
import type { Request, RequestHandler, Response } from 'express';
import { type Options, rateLimit, type Store } from 'express-rate-limit';
import type { Demand, Limiter, Outcome } from '../limiter.ts';
import type { RateLimitOptions, Warn } from '../options.ts';
import type { RequestReader } from '../request-reader.ts';

/** A store is told only the key, so the rest of a request's state reaches it through the async context. */
const current = new AsyncLocalStorage<{ demand?: Demand; outcome?: Outcome }>();

/** Where the library puts its own figures, which know nothing of the real limit. */
const UNUSED_PROPERTY = 'murunaAdapter';

export function needsAdapter(options: RateLimitOptions): boolean {
  const { skip, skipFailedRequests, skipSuccessfulRequests, store, handler } = options;
  return Boolean(skip || skipFailedRequests || skipSuccessfulRequests || store || handler);
}

/**
 * Runs express-rate-limit with a `Limiter` as its store. The library decides what is skipped and what is refunded, and
 * supplies the options that a `handler` or a store expects. It refuses nothing and writes no header.
 */
export class ExpressRateLimitAdapter {
  /** The application's options over express-rate-limit's defaults. */
  optionsUsed!: Options;
  readonly #limiter: Limiter;
  readonly #reader: RequestReader;
  readonly #options: RateLimitOptions;
  readonly #warn: Warn;
  #builtFor: LimitSettings | undefined;
  #middleware: RequestHandler;

  constructor(limiter: Limiter, reader: RequestReader, options: RateLimitOptions, warn: Warn) {
    this.#limiter = limiter;
    this.#reader = reader;
    this.#options = options;
    this.#warn = warn;
    this.#middleware = this.#build(limiter.settings);
  }

  /** Gives nothing for a request that is skipped, or let through because a third-party store failed. */
  decide(req: Request, res: Response, settings: LimitSettings): Promise<Outcome | undefined> {
    // express-rate-limit reads its options once.
    if (this.#builtFor !== settings) this.#middleware = this.#build(settings);
    const state: { outcome?: Outcome } = {};
    return new Promise((resolve, reject) => {
      current.run(state, this.#middleware, req, res, (error) => (error ? reject(error) : resolve(state.outcome)));
    });
  }

  #build(settings: LimitSettings): RequestHandler {
    const { skip, skipFailedRequests, skipSuccessfulRequests, requestWasSuccessful, logger } = this.#options;
    const log = (error: unknown, message = 'express-rate-limit failed.'): void => this.#warn(error, message);
    const state = (): { demand: Demand; outcome: Outcome } => current.getStore() as ReturnType<typeof state>;
    // Starting a store again can wipe or age its counts, so only a new window does it.
    const isNewWindow = this.#builtFor?.windowMs !== settings.windowMs;
    this.#builtFor = settings;
    return rateLimit({
      skip,
      skipFailedRequests,
      skipSuccessfulRequests,
      requestWasSuccessful,
      logger: logger ?? { warn: log, error: log },
      passOnStoreError: settings.onStoreFailure === 'allow',
      // Its checks would judge this adapter, not the application's set-up.
      validate: false,
      limit: Infinity,
      legacyHeaders: false,
      requestPropertyName: UNUSED_PROPERTY,
      keyGenerator: async (req, res) => {
        state().demand = await this.#reader.read(req, res, settings);
        return state().demand.client.key;
      },
      store: {
        init: (defaults) => {
          this.optionsUsed = this.#optionsOver(defaults, settings);
          return isNewWindow ? (this.#options.store as Store | undefined)?.init?.(this.optionsUsed) : undefined;
        },
        increment: async () => {
          state().outcome = await this.#limiter.decide(state().demand, settings);
          const { used, resetMs, waitMs } = state().outcome.decision;
          return { totalHits: used, resetTime: new Date(Date.now() + waitMs + resetMs) };
        },
        decrement: () => this.#limiter.refund(state().outcome),
        resetKey: (key) => this.#limiter.clear(key),
      },
    });
  }

  #optionsOver(defaults: Options, { limit = this.#options.limit as number, windowMs }: LimitSettings): Options {
    const given = Object.entries(this.#options).filter(([, value]) => value !== undefined);
    return { ...defaults, requestPropertyName: 'rateLimit', ...Object.fromEntries(given), limit, windowMs };
  }
}
