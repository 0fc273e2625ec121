import { AsyncLocalStorage } from 'node:async_hooks';
import type { LimitSettings } from '@muruna/core';
import type { Request, RequestHandler, Response } from 'express';
import { type Options, rateLimit, type Store } from 'express-rate-limit';
import { refuserOf } from '../../errors/refused-by.ts';
import { CLIENT_CLOSED_REQUEST } from '../../request/incoming-request.ts';
import { beforeEnd, finishAfter } from '../../request/reply-end.ts';
import { isServerless } from '../../request/serverless.ts';
import type { Demand, Limiter, Outcome } from '../limiter.ts';
import type { RateLimitOptions, Warn } from '../options.ts';
import type { RequestReader } from '../request-reader.ts';
import { succeededAndMovedOn } from './success.ts';

interface State {
  readonly req: Request;
  readonly res: Response;
  demand: Demand;
  outcome: Outcome;
}

/** A store is told only the key, so the rest of a request's state reaches it through the async context. */
const current = new AsyncLocalStorage<Pick<State, 'req' | 'res'> & Partial<State>>();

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
    const state: Pick<State, 'req' | 'res'> & Partial<State> = { req, res };
    return new Promise((resolve, reject) => {
      current.run(state, this.#middleware, req, res, (error) => (error ? reject(error) : resolve(state.outcome)));
    });
  }

  #build(settings: LimitSettings): RequestHandler {
    const { skip, skipFailedRequests, skipSuccessfulRequests, requestWasSuccessful, logger } = this.#options;
    const log = (error: unknown, message = 'express-rate-limit failed.'): void => this.#warn(error, message);
    const state = (): State => current.getStore() as State;
    // Starting a store again can wipe or age its counts, so only a new window does it.
    const isNewWindow = this.#builtFor?.windowMs !== settings.windowMs;
    this.#builtFor = settings;
    return rateLimit({
      skip,
      skipFailedRequests,
      skipSuccessfulRequests,
      requestWasSuccessful: requestWasSuccessful ?? (skipFailedRequests ? undefined : succeededAndMovedOn),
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
          if ((skipFailedRequests || skipSuccessfulRequests) && isServerless(state().res))
            this.#refundBeforeFinish(state());
          const { used, resetMs, waitMs } = state().outcome.decision;
          return { totalHits: used, resetTime: new Date(Date.now() + waitMs + resetMs) };
        },
        decrement: () => {
          const { res, outcome } = state();
          if (isServerless(res)) return undefined;
          return res.writableEnded ? this.#limiter.refund(outcome) : this.#refundIfItFails(state());
        },
        resetKey: (key) => this.#limiter.clear(key),
      },
    });
  }

  /** The library refunds a caller that hangs up, whose work would then be free. The handler's reply decides instead. */
  #refundIfItFails({ req, res, outcome }: State): void {
    const judge = async (): Promise<void> => {
      // Work that the hang-up stopped has not failed, unless a guard dropped it before it began.
      if (res.statusCode === CLIENT_CLOSED_REQUEST && refuserOf(res) === undefined) return;
      if (!(await this.optionsUsed.requestWasSuccessful(req, res))) await this.#limiter.refund(outcome);
    };
    beforeEnd(res, () => void judge().catch((error: unknown) => this.#warn(error, 'a refund failed.')));
  }

  /** The library refunds after `finish`, when a serverless function may already be frozen. */
  #refundBeforeFinish({ req, res, outcome }: State): void {
    const judge = async (): Promise<void> => {
      const { requestWasSuccessful, skipSuccessfulRequests, skipFailedRequests } = this.optionsUsed;
      const isSkipped = (await requestWasSuccessful(req, res)) ? skipSuccessfulRequests : skipFailedRequests;
      if (isSkipped) await this.#limiter.refund(outcome);
    };
    let refund: Promise<void> | undefined;
    beforeEnd(res, () => {
      refund ??= judge().catch((error: unknown) => this.#warn(error, 'a refund failed.'));
      finishAfter(res, refund);
    });
  }

  #optionsOver(defaults: Options, { limit = this.#options.limit as number, windowMs }: LimitSettings): Options {
    const given = Object.entries(this.#options).filter(([, value]) => value !== undefined);
    return { ...defaults, requestPropertyName: 'rateLimit', ...Object.fromEntries(given), limit, windowMs };
  }
}
