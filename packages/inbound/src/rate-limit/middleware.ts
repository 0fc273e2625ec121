import type { LimitSettings, LimitStore, Runtime } from '@muruna/core';
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import { dropAbandoned } from '../errors/refused-by.ts';
import { LET_GO, markHeldUntil } from '../request/held-back.ts';
import { finishAfter } from '../request/reply-end.ts';
import { nameClient } from '../request/request-client.ts';
import { clientsCalled } from './client-reader.ts';
import { ownCounter } from './counter.ts';
import { ExpressRateLimitAdapter, needsAdapter } from './express-rate-limit/adapter.ts';
import { clientMethods, QuotaInfo } from './express-rate-limit/info.ts';
import { thirdPartyCounter } from './express-rate-limit/third-party-store.ts';
import { QuotaHeaders } from './headers.ts';
import { type Delay, Limiter, type Outcome } from './limiter.ts';
import { andThen, isAsync, type MaybeAsync } from './maybe-async.ts';
import { type RateLimitHandler, type RateLimitOptions, titleOf, type Warn } from './options.ts';
import { planMethods } from './plan-methods.ts';
import { isPreflight, Preflights } from './preflights.ts';
import { refuse } from './refusal.ts';
import { RequestReader } from './request-reader.ts';
import { addToStack, type Count, isTightest, type StackedLimit, stackOf } from './stack.ts';

export function createLimiter(
  options: RateLimitOptions,
  settings: LimitSettings,
  runtime: Runtime,
  store: LimitStore,
): Limiter {
  const counter = options.store === undefined ? ownCounter(store) : thirdPartyCounter(options, runtime.events);
  return new Limiter(options.name, settings, runtime, counter, (text) => clientsCalled(text, options));
}

/** With the memory store and no option that needs the adapter or returns a promise, a request passes synchronously. */
export function createRateLimit(limiter: Limiter, options: RateLimitOptions, runtime: Runtime): RateLimitHandler {
  const { name, identifier = name, requestPropertyName = 'rateLimit' } = options;
  const warn: Warn = (error, message) =>
    runtime.events.emit('warning', { message: `${titleOf(options)}: ${message}`, error });
  const reader = new RequestReader(options, runtime.events);
  const adapter = needsAdapter(options) ? new ExpressRateLimitAdapter(limiter, reader, options, warn) : undefined;
  const headers = new QuotaHeaders(options);
  const preflights = new Preflights(limiter, runtime.clock);
  const limit: StackedLimit = {
    propertyName: requestPropertyName,
    refundsRefusals: options.skipFailedRequests === true && options.requestWasSuccessful === undefined,
    giveBack(res, counted): void {
      const refund = limiter.refund(counted.outcome).catch((error: unknown) => warn(error, 'a refund failed.'));
      finishAfter(res, refund);
      headers.showRefund(res, counted);
    },
  };
  const isOwn = (counted: Count): boolean => counted.limit === limit;
  const sharesProperty = (counted: Count): boolean => counted.limit.propertyName === requestPropertyName;
  const outcomeOf = ({ res }: Request): Outcome | undefined => res?.locals && stackOf(res).find(isOwn)?.outcome;

  const middleware: RequestHandler = (req, res, next) => {
    // A test's mocks may lack these.
    res.locals ??= {};
    req.res ??= res;
    // A limit that a request meets twice, on the app and again on a route, counts it once.
    if (stackOf(res).some(isOwn)) return next();
    return isPreflight(req) ? preflights.handle(req, res, next) : count(req, res, next, limiter.settings);
  };

  function count(req: Request, res: Response, next: NextFunction, settings: LimitSettings): MaybeAsync<void> {
    const fail = (error: unknown): void => {
      if (settings.mode === 'observe') warn(error, 'a request could not be counted.');
      next(settings.mode === 'observe' ? undefined : error || new Error(`${titleOf(options)}: a function failed.`));
    };
    try {
      const outcome: MaybeAsync<Outcome | undefined> = adapter
        ? adapter.decide(req, res, settings)
        : andThen(reader.read(req, res, settings), (demand) => limiter.decide(demand, settings));
      const done = andThen(outcome, (known) => conclude(req, res, next, settings, known));
      if (isAsync(done)) return done.then(undefined, fail);
    } catch (error) {
      fail(error);
    }
  }

  function conclude(
    req: Request,
    res: Response,
    next: NextFunction,
    { mode }: LimitSettings,
    outcome?: Outcome,
  ): MaybeAsync<void> {
    if (outcome?.decision.isAllowed !== false) preflights.notePassed(req);
    if (outcome === undefined) return next();
    const counted: Count = { limit, outcome, isEnforced: mode === 'enforce', shown: undefined };
    const stack = addToStack(res, counted);
    nameClient(res, outcome.client.digest);
    return andThen(outcome.delay && waitOut(outcome.delay, res), () => {
      if (isTightest(counted, stack, sharesProperty)) {
        (req as unknown as Record<string, QuotaInfo>)[requestPropertyName] = new QuotaInfo(
          outcome,
          options.store !== undefined,
        );
      }
      if (mode === 'observe') return next();
      const policyName = typeof identifier === 'string' ? identifier : identifier(req, res);
      return andThen(policyName, (known) => enforce(req, res, next, counted, String(known)));
    });
  }

  function enforce(
    req: Request,
    res: Response,
    next: NextFunction,
    counted: Count,
    policyName: string,
  ): MaybeAsync<void> {
    const { outcome } = counted;
    const { decision, delay } = outcome;
    if (!res.headersSent) headers.set(req, res, policyName, counted, stackOf(res));
    if (!decision.isAllowed) {
      return refuse(req, res, next, { options, optionsUsed: adapter?.optionsUsed, policyName, outcome });
    }
    if (delay !== undefined && req.socket.destroyed) return dropAbandoned(res, { kind: 'limit', name });
    next();
  }

  return Object.assign(middleware, clientMethods(limiter, warn), planMethods(limiter, options, warn, outcomeOf));
}

/** Resolves when the delay ends, or as soon as the caller hangs up. */
async function waitOut({ endsAt, ended, endNow }: Delay, res: Response): Promise<void> {
  markHeldUntil(res, endsAt);
  res.on('close', endNow);
  await ended;
  res.off('close', endNow);
  res.emit(LET_GO);
}
