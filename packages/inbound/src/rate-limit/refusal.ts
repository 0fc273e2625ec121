import { type LimitDecision, type LimitRule, OUTAGE_HEADER } from '@muruna/core';
import type { NextFunction, Request, Response } from 'express';
import type { Options } from 'express-rate-limit';
import { QUOTA_EXCEEDED, REDUCED_CAPACITY, sendProblem, setRetryAfter } from '../problem.ts';
import { markRefused } from '../refused-by.ts';
import { checkAmount } from './checks.ts';
import type { RateLimitOptions } from './options.ts';

const NEXT_ADMISSION_MS = Symbol('muruna.nextAdmissionMs');

type Locals = { [NEXT_ADMISSION_MS]?: number };

/** A request that a later limit refuses has still used this one up, so `Retry-After` must cover both. */
export function noteExhausted(res: Response, { retryAfterMs }: LimitDecision): void {
  const locals = res.locals as Locals;
  locals[NEXT_ADMISSION_MS] = Math.max(locals[NEXT_ADMISSION_MS] ?? 0, retryAfterMs);
}

export interface Refusal {
  readonly options: RateLimitOptions;
  /** Present whenever there is a `handler`. */
  readonly optionsUsed: Options | undefined;
  /** As the `RateLimit` headers name the limit. */
  readonly policyName: string;
  readonly rule: LimitRule;
  readonly decision: LimitDecision;
}

export async function refuse(req: Request, res: Response, next: NextFunction, refusal: Refusal): Promise<void> {
  const { options, decision } = refusal;
  const { name, handler, message, retryAfter, statusCode = 429 } = options;
  const seconds =
    typeof retryAfter === 'function' ? checkAmount(name, 'retryAfter', await retryAfter(req, res)) : retryAfter;
  // Something else, such as a timeout, has answered while the store was deciding.
  if (res.headersSent) return;

  markRefused(res, { kind: 'limit', name });
  const waitMs = Math.max(decision.retryAfterMs, (res.locals as Locals)[NEXT_ADMISSION_MS] ?? 0);
  if (seconds !== undefined) setRetryAfter(res, seconds * 1000);
  else if (waitMs < Infinity) setRetryAfter(res, waitMs);
  else res.removeHeader('Retry-After');

  if (decision.source === 'none') {
    const detail = 'The rate limit cannot be checked for now.';
    res.setHeader(OUTAGE_HEADER, 'false');
    sendProblem(res, { status: 503, type: REDUCED_CAPACITY, code: 'STORE_UNAVAILABLE', detail });
  } else if (handler !== undefined) {
    const passOn: NextFunction = (error?: unknown) => {
      // A handler that lets the request go on has not refused it.
      if (!error) markRefused(res, undefined);
      next(error);
    };
    await handler(req, res, passOn, { ...(refusal.optionsUsed as Options), limit: refusal.rule.limit });
  } else if (message !== undefined) {
    res.status(statusCode);
    const body = typeof message === 'function' ? await message(req, res) : message;
    if (!res.writableEnded) res.send(body);
  } else {
    sendProblem(res, {
      status: statusCode,
      type: QUOTA_EXCEEDED,
      code: 'RATE_LIMITED',
      detail:
        waitMs < Infinity
          ? 'Too many requests. Wait as Retry-After says.'
          : 'This request costs more than the whole limit.',
      'violated-policies': [refusal.policyName],
    });
  }
}
