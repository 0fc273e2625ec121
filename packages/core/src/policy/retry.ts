import { type CallError, CircuitOpenError } from '../errors.ts';
import type { RetryDenial } from '../records.ts';
import type { RetrySettings } from '../settings.ts';
import type { Failure } from './attempt.ts';
import type { BreakerScope } from './breaker-scope.ts';
import type { Breakers } from './breakers.ts';
import type { Call } from './call.ts';
import type { RetryBudget } from './retry-budget.ts';

/** The wait after attempt number `attempt`, never above `maxMs`. `previousMs` is the last wait, or 0. */
export function backoffMs(retry: RetrySettings, attempt: number, previousMs: number, random: () => number): number {
  const { baseMs, maxMs } = retry;
  const ceiling = Math.min(maxMs, baseMs * 2 ** (attempt - 1));
  switch (retry.jitter) {
    case 'none':
      return ceiling;
    case 'full':
      return random() * ceiling;
    case 'equal':
      return (ceiling * (1 + random())) / 2;
    case 'decorrelated':
      return Math.min(maxMs, baseMs + random() * (3 * Math.max(baseMs, previousMs) - baseMs));
  }
}

export interface PlannedRetry {
  readonly delayMs: number;
  /** It has taken a token, which goes back if it is not sent. */
  readonly isPaidFor: boolean;
}

/** Undefined when there is to be no retry. */
export function planRetry(
  call: Call,
  { verdict, error }: Failure,
  previous: PlannedRetry | undefined,
  breakers: Breakers,
  budget: RetryBudget,
): PlannedRetry | undefined {
  const { dependency, attempts, settings } = call;
  const { retry } = settings;
  const { clock, random, events } = call.runtime;
  const deny = (reason: RetryDenial): undefined => void events.emit('retryDenied', { dependency, reason });
  if (!retry || verdict.retry === 'no' || attempts >= retry.attempts || call.cancellation) return undefined;
  if (verdict.retry === 'forbidden') return deny('upstream');

  // A retry on another replica need not wait for the failed one's Retry-After. A quota's wait applies to all replicas.
  const isMoving = verdict.cause === 'outage' && !call.origin && breakers.replicas.hasUntried(call.tried ?? []);
  const askedMs = isMoving ? 0 : (verdict.retryAfterMs ?? 0);
  const delayMs = Math.max(backoffMs(retry, attempts, previous?.delayMs ?? 0, random), askedMs);
  if (clock.now() + delayMs >= call.deadlineAt) return deny('deadline');
  const stillOpen = ({ breaker }: BreakerScope): boolean =>
    breaker.status().state === 'open' && breaker.retryAfterMs() > delayMs;
  if (breakers.scopesOf(call.target).some(stillOpen)) return undefined;
  if (retry.budget && !budget.trySpend()) return deny('budget');
  events.emit('retry', { dependency, attempt: attempts, delayMs, error });
  return { delayMs, isPaidFor: retry.budget };
}

/** Whether callers further up should be told not to retry. If retries are off here, they still may. */
export function areRetriesExhausted(call: Call, last: Failure | undefined, refusal: CallError | undefined): boolean {
  if (refusal instanceof CircuitOpenError) return true;
  if (last === undefined) return false;
  const { retry } = call.settings;
  return last.verdict.retry === 'forbidden' || (retry !== false && retry.attempts > 1);
}
