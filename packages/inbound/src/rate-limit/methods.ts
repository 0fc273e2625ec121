import { ConfigError } from '@muruna/core';
import type { Request, Response } from 'express';
import type { Client } from '../clients/client.ts';
import { exchangeOf } from '../request/exchange.ts';
import { MAX_QUOTA } from './checks.ts';
import type { Limiter, Outcome } from './limiter.ts';
import type { ConsumeResult, RateLimitHandler, Warn } from './options.ts';

/** `outcomeOf` gives what the limit decided for a request, if it counted that request. */
export function limitMethods(
  limiter: Limiter,
  title: string,
  warn: Warn,
  outcomeOf: (req: Request) => Outcome | undefined,
): Pick<RateLimitHandler, keyof RateLimitHandler> {
  const mistake = (cause: string): ConfigError => new ConfigError(`${title}: ${cause}`);

  function amount(what: string, value: unknown): number {
    if (typeof value === 'number' && value >= 0) return Math.min(value, MAX_QUOTA);
    throw mistake(`consume(key, cost, limit) needs a ${what}: a number, 0 or more.`);
  }

  return {
    async consume(key, cost = limiter.settings.cost ?? 1, limit?): Promise<ConsumeResult> {
      const { settings } = limiter;
      const isKey = typeof key === 'string' ? key !== '' : Number.isFinite(key) || typeof key === 'bigint';
      if (!isKey) throw mistake('consume() needs a key: a number, or text that is not empty.');
      const demand = {
        client: limiter.clients.called(String(key))[0] as Client,
        cost: amount('cost', cost),
        limit: settings.limit ?? amount('limit, since a function of the request gives it', limit),
        timeLeftMs: Infinity,
      };
      const { decision, verdict, delay } = await limiter.decide(demand, settings);
      await delay?.ended;
      const isAllowed = decision.isAllowed || verdict === 'observed';
      return { isAllowed, remaining: decision.remaining, retryAfterMs: isAllowed ? 0 : decision.retryAfterMs };
    },

    // It is called after the reply and rarely awaited, so a rejection would end the process.
    async charge(req, cost): Promise<void> {
      try {
        if (typeof req !== 'object' || !Number.isFinite(cost))
          throw mistake('charge() needs a request and a finite number.');
        const outcome = outcomeOf(req);
        if (outcome === undefined) return;
        const charged = limiter.charge(outcome, Math.min(cost, MAX_QUOTA));
        exchangeOf(req.res as Response).finishAfter(charged);
        await charged;
      } catch (error) {
        warn(error, 'a cost could not be charged.');
      }
    },

    // Callers of resetKey rarely await it, so a rejection would end the process.
    resetKey: (key) => limiter.clear(String(key)).catch((error: unknown) => warn(error, 'a key could not be reset.')),
    async getKey(key): ReturnType<RateLimitHandler['getKey']> {
      const { used, resetMs, lockedOutMs } = await limiter.inspect(String(key));
      // A lockout can outlast the count.
      return used === 0 && lockedOutMs === 0
        ? undefined
        : { totalHits: used, resetTime: new Date(Date.now() + resetMs) };
    },
  };
}
