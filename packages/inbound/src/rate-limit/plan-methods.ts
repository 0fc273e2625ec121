import { ConfigError } from '@muruna/core';
import type { Request } from 'express';
import type { Client } from '../clients/client.ts';
import { MAX_QUOTA } from './checks.ts';
import { clientsCalled } from './client-reader.ts';
import type { Limiter, Outcome } from './limiter.ts';
import { type ConsumeResult, type RateLimitHandler, type RateLimitOptions, titleOf, type Warn } from './options.ts';

/** A limit's `consume` and `charge`. `outcomeOf` gives what it decided for a request, if it counted that request. */
export function planMethods(
  limiter: Limiter,
  options: RateLimitOptions,
  warn: Warn,
  outcomeOf: (req: Request) => Outcome | undefined,
): Pick<RateLimitHandler, 'consume' | 'charge'> {
  const mistake = (cause: string): ConfigError => new ConfigError(`${titleOf(options)}: ${cause}`);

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
        client: clientsCalled(String(key), options)[0] as Client,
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
        if (outcome !== undefined) await limiter.charge(outcome, Math.min(cost, MAX_QUOTA));
      } catch (error) {
        warn(error, 'a cost could not be charged.');
      }
    },
  };
}
