import { OUTAGE_HEADER } from '@muruna/core';
import type { NextFunction, Request, Response } from 'express';
import type { Options } from 'express-rate-limit';
import { QUOTA_EXCEEDED, REDUCED_CAPACITY, sendProblem, setRetryAfter } from '../errors/problem.ts';
import { markRefused } from '../errors/refused-by.ts';
import { exchangeOf } from '../request/exchange.ts';
import { checkAmount } from './checks.ts';
import type { Outcome } from './limiter.ts';
import { type RateLimitOptions, titleOf } from './options.ts';
import { giveBack, stackOf, waitForOthersMs } from './stack.ts';

export interface Refusal {
  readonly options: RateLimitOptions;
  /** Present whenever there is a `handler`. */
  readonly optionsUsed: Options | undefined;
  /** As the `RateLimit` headers name the limit. */
  readonly policyName: string;
  readonly outcome: Outcome;
}

export async function refuse(req: Request, res: Response, next: NextFunction, refusal: Refusal): Promise<void> {
  const { options } = refusal;
  const { client, rule, decision } = refusal.outcome;
  const { name, handler, message, retryAfter, statusCode = 429 } = options;
  const seconds =
    typeof retryAfter === 'function'
      ? checkAmount(titleOf(options), 'retryAfter', await retryAfter(req, res))
      : retryAfter;
  // Something else, such as a timeout, has answered while the store was deciding.
  if (res.headersSent) return;

  markRefused(res, { kind: 'limit', name });
  const stack = stackOf(res);
  const waitMs = Math.max(decision.retryAfterMs, waitForOthersMs(stack, client.digest));
  if (seconds !== undefined) setRetryAfter(res, seconds * 1000);
  else if (waitMs < Infinity) setRetryAfter(res, waitMs);
  else res.removeHeader('Retry-After');

  if (handler !== undefined && decision.source !== 'none') {
    // A handler that lets the request go on has not refused it.
    let isRefused = true;
    const passOn: NextFunction = (error?: unknown) => {
      isRefused = Boolean(error);
      if (!isRefused) markRefused(res, undefined);
      next(error);
    };
    if (stack.length > 1) exchangeOf(res).beforeEnd(() => isRefused && giveBack(res, stack, client.digest));
    await handler(req, res, passOn, { ...(refusal.optionsUsed as Options), limit: rule.limit });
    return;
  }

  giveBack(res, stack, client.digest);
  if (decision.source === 'none') return sendUnchecked(res);
  if (statusCode >= 500) res.setHeader(OUTAGE_HEADER, 'false');
  if (message !== undefined) {
    res.status(statusCode);
    const body = typeof message === 'function' ? await message(req, res) : message;
    if (!res.writableEnded) res.send(body);
  } else {
    const detail =
      waitMs < Infinity
        ? 'Too many requests. Wait as Retry-After says.'
        : 'This request costs more than the whole limit.';
    sendOverLimit(res, statusCode, refusal.policyName, detail);
  }
}

export function sendOverLimit(res: Response, status: number, policyName: string, detail: string): void {
  sendProblem(res, { status, type: QUOTA_EXCEEDED, code: 'RATE_LIMITED', detail, 'violated-policies': [policyName] });
}

export function sendUnchecked(res: Response): void {
  const detail = 'The rate limit cannot be checked for now.';
  // Unlike a limit's other rejections, this is the service's own failure.
  exchangeOf(res).isMarkedFailed = true;
  res.setHeader(OUTAGE_HEADER, 'false');
  sendProblem(res, { status: 503, type: REDUCED_CAPACITY, code: 'STORE_UNAVAILABLE', detail });
}
