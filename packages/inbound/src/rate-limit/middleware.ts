import type { LimitSettings, Runtime } from '@muruna/core';
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import { dropAbandoned } from '../errors/refused-by.ts';
import { type Exchange, exchangeOf, LET_GO } from '../request/exchange.ts';
import { contextOf } from '../request/incoming-request.ts';
import { checkAmount } from './checks.ts';
import { needsLibrary, ThroughLibrary } from './express-rate-limit.ts';
import { QuotaHeaders } from './headers.ts';
import type { Delay, Demand, Limiter, Outcome } from './limiter.ts';
import { andThen, isAsync, type MaybeAsync } from './maybe-async.ts';
import { limitMethods } from './methods.ts';
import { type PerRequest, type RateLimitHandler, type RateLimitOptions, titleOf, type Warn } from './options.ts';
import { isPreflight, Preflights } from './preflights.ts';
import { QuotaInfo } from './quota-info.ts';
import { isRefunded } from './refunds.ts';
import { refuse } from './refusal.ts';
import { type Count, isTightest, type StackedLimit, stackOf } from './stack.ts';

const SETTLED = Promise.resolve();

/** With the memory store and no option that needs the library or returns a promise, a request passes synchronously. */
export function createRateLimit(limiter: Limiter, options: RateLimitOptions, runtime: Runtime): RateLimitHandler {
  const { name, identifier = name, requestPropertyName = 'rateLimit', logger } = options;
  const title = titleOf(options);
  const warn: Warn = (error, message) => runtime.events.emit('warning', { message: `${title}: ${message}`, error });
  const log: Warn = logger ? (error, message) => logger.error(error, message) : warn;
  const library = needsLibrary(options) ? new ThroughLibrary(limiter, readDemand, options, log) : undefined;
  const headers = new QuotaHeaders(options);
  const preflights = new Preflights(limiter, runtime.clock);
  const limit: StackedLimit = {
    propertyName: requestPropertyName,
    refundsRefusals: options.skipFailedRequests === true && options.requestWasSuccessful === undefined,
    giveBack(res, counted): void {
      exchangeOf(res).finishAfter(limiter.refund(counted.outcome).catch((error) => log(error, 'a refund failed.')));
      headers.showRefund(res, counted);
    },
  };
  const isOwn = (counted: Count): boolean => counted.limit === limit;
  const sharesProperty = (counted: Count): boolean => counted.limit.propertyName === requestPropertyName;
  const outcomeOf = ({ res }: Request): Outcome | undefined => res && stackOf(res).find(isOwn)?.outcome;

  const middleware: RequestHandler = (req, res, next) => {
    const exchange = exchangeOf(res, req);
    // `charge` needs `req.res`, which a test's mock request may lack.
    req.res ??= res;
    // A limit that a request meets twice, on the app and again on a route, counts it once.
    if (stackOf(res).some(isOwn)) return next();
    if (isPreflight(req)) return preflights.handle(req, res, next);
    const { settings } = limiter;
    const fail = (error: unknown): void => {
      if (settings.mode === 'observe') warn(error, 'a request could not be counted.');
      next(
        settings.mode === 'observe'
          ? undefined
          : error || new Error(`${title}: one of its option functions threw, but gave no error.`),
      );
    };
    try {
      const outcome: MaybeAsync<Outcome | undefined> =
        library?.decide(req, res, settings) ??
        andThen(readDemand(req, res, settings), (demand) => limiter.decide(demand, settings));
      const done = andThen(outcome, (known) => conclude(exchange, next, settings.mode === 'enforce', known));
      if (isAsync(done)) return done.then(undefined, fail);
    } catch (error) {
      fail(error);
    }
  };

  function readDemand(req: Request, res: Response, settings: LimitSettings): MaybeAsync<Demand> {
    const amount = (setting: 'limit' | 'cost'): MaybeAsync<number> =>
      settings[setting] ??
      andThen((options[setting] as PerRequest<unknown>)(req, res), (given) => checkAmount(title, setting, given));
    return andThen(limiter.clients.read(req, res), (client) =>
      andThen(amount('limit'), (plan) =>
        andThen(amount('cost'), (cost) => {
          const context = contextOf(res);
          const hasDeadline = context !== undefined && context.deadlineAt < Infinity;
          const timeLeftMs = hasDeadline ? context.deadlineAt - context.runtime.clock.now() : Infinity;
          return { client, cost, limit: plan, timeLeftMs, label: limiter.clients.labelOf(req, res) };
        }),
      ),
    );
  }

  function conclude(exchange: Exchange, next: NextFunction, isEnforced: boolean, outcome?: Outcome): MaybeAsync<void> {
    const { req, res } = exchange;
    if (outcome?.decision.isAllowed !== false) preflights.notePassed(req);
    if (outcome === undefined) return next();
    const { client, decision, delay } = outcome;
    const counted: Count = { limit, outcome, isEnforced, shown: undefined };
    const stack = stackOf(res);
    stack.push(counted);
    exchange.client = client.digest;
    // A serverless adapter can answer inside `res.end`, too early for a `charge()` on the handler's next line.
    if (decision.source === 'shared') exchange.finishAfter(SETTLED);
    if (options.skipFailedRequests || options.skipSuccessfulRequests) refundByReply(exchange, outcome);
    return andThen(delay && waitOut(delay, exchange), () => {
      if (isTightest(counted, stack, sharesProperty))
        Reflect.set(req, requestPropertyName, new QuotaInfo(outcome, options.store !== undefined));
      if (!isEnforced) return next();
      return andThen(typeof identifier === 'string' ? identifier : identifier(req, res), (given) => {
        const policyName = String(given);
        if (!res.headersSent) headers.set(req, res, policyName, counted, stack);
        if (!decision.isAllowed)
          return refuse(req, res, next, { options, optionsUsed: library?.optionsUsed, policyName, outcome });
        if (delay !== undefined && req.socket.destroyed) return dropAbandoned(res, { kind: 'limit', name });
        next();
      });
    });
  }

  function refundByReply(exchange: Exchange, outcome: Outcome): void {
    const refund = async (): Promise<void> => {
      if (await isRefunded(exchange, options)) await limiter.refund(outcome);
    };
    // After the handler's turn, so that `requestWasSuccessful` sees all that it set.
    const start = (): void =>
      exchange.finishAfter(
        Promise.resolve()
          .then(refund)
          .catch((error) => log(error, 'a refund failed.')),
      );
    if (exchange.res.writableEnded) start();
    else exchange.beforeEnd(start);
  }

  return Object.assign(middleware, limitMethods(limiter, title, warn, outcomeOf));
}

/** Resolves when the delay ends, or as soon as the caller disconnects. */
async function waitOut({ endsAt, ended, endNow }: Delay, exchange: Exchange): Promise<void> {
  exchange.heldUntil = endsAt;
  exchange.onceClosed(endNow);
  await ended;
  exchange.res.emit(LET_GO);
}
