import type { Response } from 'express';
import { exchangeOf } from '../request/exchange.ts';
import type { Outcome } from './limiter.ts';

const STACK = Symbol('muruna.limits');

/** What the limits on one route need to know of one another. */
export interface StackedLimit {
  /** Where it puts its figures on the request. */
  readonly propertyName: string;
  /** Whether it refunds every refused request by itself. */
  readonly refundsRefusals: boolean;
  /** Refunds the request, and corrects the reply's headers. */
  giveBack(res: Response, count: Count): void;
}

/** One limit's count of one request. */
export interface Count {
  readonly limit: StackedLimit;
  readonly outcome: Outcome;
  readonly isEnforced: boolean;
  /** Set once the limit has written its headers. */
  shown: { readonly item: string; readonly styles: readonly string[] } | undefined;
}

/** The counts of a request, in the order that it met the limits. */
export function stackOf(res: Response): Count[] {
  const { state } = exchangeOf(res);
  state[STACK] ??= [];
  return state[STACK] as Count[];
}

/** Where only one limit can be shown, as in `req.rateLimit`: whether `count` has less left than each of its rivals. */
export function isTightest(count: Count, stack: readonly Count[], isRival: (other: Count) => boolean): boolean {
  return stack.length === 1 || !stack.some((other) => other !== count && isRival(other) && isTighter(other, count));
}

function isTighter(earlier: Count, later: Count): boolean {
  if (earlier.isEnforced !== later.isEnforced) return earlier.isEnforced;
  const [a, b] = [earlier.outcome.decision, later.outcome.decision];
  if (!b.isAllowed || a.source === 'none') return false;
  return b.source === 'none' || a.remaining < b.remaining || (a.remaining === b.remaining && a.resetMs > b.resetMs);
}

/**
 * Refunds a refused request to the limits that let it through for the same client. Any other keeps its charge: an
 * address that tries a locked account has still made a guess.
 */
export function giveBack(res: Response, stack: readonly Count[], digest: string): void {
  for (const count of stack) {
    const { client, decision } = count.outcome;
    if (decision.isAllowed && client.digest === digest) count.limit.giveBack(res, count);
  }
}

/** How long the limits that keep their charge for a refused request would refuse its retry. */
export function waitForOthersMs(stack: readonly Count[], digest: string): number {
  let waitMs = 0;
  for (const { limit, outcome, isEnforced } of stack) {
    const keepsCharge = outcome.decision.isAllowed && outcome.client.digest !== digest && !limit.refundsRefusals;
    if (isEnforced && keepsCharge) waitMs = Math.max(waitMs, outcome.decision.retryAfterMs);
  }
  return waitMs;
}
