import type { LimitSettings } from '@muruna/core';
import type { Request, RequestHandler, Response } from 'express';
import { type Options, rateLimit, type Store } from 'express-rate-limit';
import type { Demand, Limiter, Outcome } from './limiter.ts';
import type { MaybeAsync } from './maybe-async.ts';
import type { RateLimitOptions, Warn } from './options.ts';

type ReadDemand = (req: Request, res: Response, settings: LimitSettings) => MaybeAsync<Demand>;

/** Other limits bypass the library, which costs a request over 5% more CPU (`pnpm bench limiter-paths`). */
export function needsLibrary({ skip, store, handler }: RateLimitOptions): boolean {
  return Boolean(skip || store || handler);
}

/**
 * Runs express-rate-limit with a `Limiter` as its store. The library skips requests, deals with a store's errors, and
 * supplies the options that a `handler` or a store expects. Headers, refusals and refunds are the same as without it.
 */
export class ThroughLibrary {
  /** The application's options over express-rate-limit's defaults. */
  optionsUsed!: Options;
  readonly #limiter: Limiter;
  readonly #read: ReadDemand;
  readonly #options: RateLimitOptions;
  readonly #log: Warn;
  /** The library passes its store only a key. So each request gets a unique key, by which the store finds it here. */
  readonly #waiting = new Map<string, { res: Response; demand: Demand }>();
  readonly #outcomes = new WeakMap<Response, Outcome>();
  #keys = 0;
  #builtFor: LimitSettings | undefined;
  #middleware: RequestHandler;

  constructor(limiter: Limiter, read: ReadDemand, options: RateLimitOptions, log: Warn) {
    this.#limiter = limiter;
    this.#read = read;
    this.#options = options;
    this.#log = log;
    this.#middleware = this.#build(limiter.settings);
  }

  /** Gives nothing for a request that is skipped, or let through because a third-party store failed. */
  decide(req: Request, res: Response, settings: LimitSettings): Promise<Outcome | undefined> {
    // express-rate-limit reads its options once.
    if (this.#builtFor !== settings) this.#middleware = this.#build(settings);
    return new Promise((resolve, reject) => {
      this.#middleware(req, res, (error) => (error ? reject(error) : resolve(this.#outcomes.get(res))));
    });
  }

  #build(settings: LimitSettings): RequestHandler {
    const log = (error: unknown, message = 'express-rate-limit failed.'): void => this.#log(error, message);
    // Starting a store again can wipe or age its counts, so only a new window does it.
    const isNewWindow = this.#builtFor?.windowMs !== settings.windowMs;
    this.#builtFor = settings;
    return rateLimit({
      skip: this.#options.skip,
      logger: { warn: log, error: log },
      passOnStoreError: settings.onStoreFailure === 'allow',
      // The library's checks and headers would describe this stand-in store, not the application's settings.
      validate: false,
      legacyHeaders: false,
      requestPropertyName: 'murunaUnused',
      keyGenerator: async (req, res) => {
        const key = String(this.#keys++);
        this.#waiting.set(key, { res, demand: await this.#read(req, res, settings) });
        return key;
      },
      store: {
        init: (defaults) => {
          this.optionsUsed = this.#optionsOver(defaults, settings);
          return isNewWindow ? (this.#options.store as Store | undefined)?.init?.(this.optionsUsed) : undefined;
        },
        increment: async (key) => {
          const { res, demand } = this.#waiting.get(key) as { res: Response; demand: Demand };
          this.#waiting.delete(key);
          this.#outcomes.set(res, await this.#limiter.decide(demand, settings));
          return { totalHits: 1, resetTime: undefined };
        },
        decrement: () => undefined,
        resetKey: () => undefined,
      },
    });
  }

  #optionsOver(defaults: Options, { limit = this.#options.limit as number, windowMs }: LimitSettings): Options {
    const given = Object.entries(this.#options).filter(([, value]) => value !== undefined);
    return { ...defaults, requestPropertyName: 'rateLimit', ...Object.fromEntries(given), limit, windowMs };
  }
}
