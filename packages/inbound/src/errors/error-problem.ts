import {
  CallError,
  correlationId,
  type ErrorCode,
  findMurunaError,
  isFinalAnswer,
  isNoOutage,
  type MurunaError,
  OUTAGE_HEADER,
  SHOULD_RETRY_HEADER,
} from '@muruna/core';
import {
  PROBLEM_HEADERS,
  type Problem,
  type ProblemBody,
  problemBody,
  REDUCED_CAPACITY,
  wholeSeconds,
} from './problem.ts';

type Reply = Omit<Problem, 'code'>;

const OUR_FAULT: Reply = { status: 500, detail: 'The request could not be completed.' };
const FAILED: Reply = { status: 502, detail: 'A service that this request needs has failed.' };
const UNAVAILABLE: Reply = {
  status: 503,
  type: REDUCED_CAPACITY,
  detail: 'A service that this request needs is unavailable for now.',
};

/** Fixed words, so that nothing of an upstream's status, body or address reaches the caller. */
const REPLIES: Record<ErrorCode, Reply> = {
  INVALID_SETTINGS: OUR_FAULT,
  INVALID_REQUEST: OUR_FAULT,
  URL_NOT_ALLOWED: { status: 422, detail: 'A URL that this request needs is not one that may be called.' },
  TIMEOUT: { status: 504, detail: 'A service that this request needs did not answer in time.' },
  CANCELLED: { status: 504, detail: 'The request was stopped before a service that it needs had answered.' },
  CIRCUIT_OPEN: UNAVAILABLE,
  BULKHEAD_FULL: UNAVAILABLE,
  QUOTA_EXHAUSTED: UNAVAILABLE,
  TOKEN_UNAVAILABLE: UNAVAILABLE,
  STORE_UNAVAILABLE: UNAVAILABLE,
  UPSTREAM_STATUS: FAILED,
  UPSTREAM_UNREACHABLE: FAILED,
  UPSTREAM_INVALID_REPLY: FAILED,
  UPSTREAM_REPLY_TOO_LARGE: FAILED,
};

export function problemOf({ code }: MurunaError): Problem {
  return { ...REPLIES[code], code };
}

/** The headers that tell the caller whether and when to try again. */
export function adviceOn(error: MurunaError): Record<string, string> {
  const headers: Record<string, string> = {};
  const call = error instanceof CallError ? error : undefined;
  if (REPLIES[error.code].status === 503) headers['Retry-After'] = String(wholeSeconds(call?.retryAfterMs ?? 0));
  // Callers retry a 502, which would only ask the upstream what it has already refused.
  if (call?.retriesExhausted || isFinalAnswer(error)) headers[SHOULD_RETRY_HEADER] = 'false';
  if (isNoOutage(error)) headers[OUTAGE_HEADER] = 'false';
  return headers;
}

export interface ProblemReply {
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly body: ProblemBody;
}

/** What `errorHandler()` would send for Muruna's error, even inside another library's. Undefined for any other. */
export function toProblem(thrown: unknown): ProblemReply | undefined {
  const error = findMurunaError(thrown);
  if (error === undefined) return undefined;
  const body = problemBody(problemOf(error), correlationId());
  return { status: body.status, headers: { ...PROBLEM_HEADERS, ...adviceOn(error) }, body };
}
