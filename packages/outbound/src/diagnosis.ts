import {
  CALLERS_DOING,
  type Diagnosis,
  isFinalAnswer,
  isNoOutage,
  isReplay,
  isThrottled,
  PROBLEM_CODE_HEADER,
  TimeoutError,
  UpstreamStatusError,
  UpstreamUnreachableError,
} from '@muruna/core';
import { InvalidReplyError, ReplyTooLargeError } from './reply-body.ts';
import { shouldRetry } from './reply-headers.ts';

/** What the request allows, whatever went wrong with it. */
export interface RequestFacts {
  /** Sending it again cannot apply it twice, and its body can be sent again. */
  readonly isRepeatable: boolean;
  readonly hasIdempotencyKey: boolean;
  readonly wasSent: boolean;
  /** The attempt was waiting for the caller's own stream. */
  readonly isWaitingForCaller: boolean;
}

/** One caller can ask for a reply that is too big or broken, so this must not trip the breaker for all. */
const UNUSABLE_REPLY: Diagnosis = { cause: 'no-outage', retry: 'no' };

const GATEWAY_STATUSES = new Set([502, 503, 504]);

export function diagnoseHttpError(error: unknown, facts: RequestFacts): Diagnosis {
  if (error instanceof UpstreamStatusError) return diagnoseStatus(error, facts);
  if (error instanceof ReplyTooLargeError || error instanceof InvalidReplyError) return UNUSABLE_REPLY;
  if (!(error instanceof TimeoutError || error instanceof UpstreamUnreachableError)) return CALLERS_DOING;
  return {
    cause: facts.isWaitingForCaller ? 'no-outage' : 'outage',
    retry: facts.isRepeatable ? 'yes' : 'no',
    isGeneral: !facts.wasSent,
  };
}

/** A 409 with `Retry-After`, for a request with a key, says that an earlier attempt is still running. */
function isStillRunning(error: UpstreamStatusError, hasIdempotencyKey: boolean): boolean {
  return error.upstreamStatus === 409 && hasIdempotencyKey && error.retryAfterMs !== undefined;
}

/** The response shows that the request was rejected before anything was done: by a 4xx, or by Muruna's `shed()`. */
export function isRefusal(error: unknown, hasIdempotencyKey: boolean): boolean {
  if (!(error instanceof UpstreamStatusError)) return false;
  const { upstreamStatus: status, data } = error;
  const code = error.upstreamHeaders[PROBLEM_CODE_HEADER] ?? (data as { code?: unknown } | null)?.code;
  if (status === 503) return isNoOutage(error) && code === 'OVERLOADED';
  return status >= 400 && status < 500 && !isStillRunning(error, hasIdempotencyKey);
}

function diagnoseStatus(error: UpstreamStatusError, facts: RequestFacts): Diagnosis {
  const { upstreamStatus: status, upstreamHeaders: headers, retryAfterMs } = error;
  const advice = shouldRetry(headers);
  const isRunning = isStillRunning(error, facts.hasIdempotencyKey);
  const isWorthRetrying =
    advice === true ||
    (GATEWAY_STATUSES.has(status) && error.isFailure !== false) ||
    (status < 300 && error.isFailure === true) ||
    (isThrottled(error) && retryAfterMs !== undefined) ||
    isRunning;
  const mayRetry = isWorthRetrying && advice !== false && facts.isRepeatable && !isReplay(headers);
  const cause = isFinalAnswer(error) && !isRunning ? 'answer' : isNoOutage(error) ? 'no-outage' : 'outage';
  const retry = advice === false && cause !== 'answer' ? 'forbidden' : mayRetry ? 'yes' : 'no';
  return { cause, retry, retryAfterMs };
}
