import {
  CallError,
  type ErrorCode,
  isFinalAnswer,
  isNoOutage,
  MurunaError,
  OUTAGE_HEADER,
  type Runtime,
  SHOULD_RETRY_HEADER,
} from '@muruna/core';
import type { ErrorRequestHandler } from 'express';
import { withFinalAdvice } from './idempotency/key-fate.ts';
import { contextOf } from './incoming-request.ts';
import { type Problem, REDUCED_CAPACITY, sendProblem, setRetryAfter } from './problem.ts';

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
  TIMEOUT: { status: 504, detail: 'A service that this request needs did not answer in time.' },
  CANCELLED: { status: 504, detail: 'The request was stopped before a service that it needs had answered.' },
  CIRCUIT_OPEN: UNAVAILABLE,
  BULKHEAD_FULL: UNAVAILABLE,
  QUOTA_EXHAUSTED: UNAVAILABLE,
  STORE_UNAVAILABLE: UNAVAILABLE,
  UPSTREAM_STATUS: FAILED,
  UPSTREAM_UNREACHABLE: FAILED,
  UPSTREAM_INVALID_REPLY: FAILED,
  UPSTREAM_REPLY_TOO_LARGE: FAILED,
};

/** A handler may have set these for the reply that it meant to send. */
const STALE_HEADERS = ['Content-Encoding', 'Content-Disposition', 'Content-Range', 'ETag', 'Last-Modified'];

export function createErrorHandler(runtime: Runtime): ErrorRequestHandler {
  return (error: unknown, _req, res, next) => {
    const request = contextOf(res);
    const isOurs = error instanceof MurunaError;
    // The error joins the request's one log line, unless there is none or it has been written.
    if (request?.status === 0) request.error = error;
    else if (!(isOurs && error.code === 'CANCELLED'))
      runtime.events.emit('warning', { message: 'request errored', error });

    if (!isOurs || res.headersSent) {
      next(error);
      return;
    }
    const reply = REPLIES[error.code];
    const call = error instanceof CallError ? error : undefined;
    for (const name of STALE_HEADERS) res.removeHeader(name);
    if (reply.status === 503) setRetryAfter(res, call?.retryAfterMs ?? 0);
    // Callers retry a 502, which would only ask the upstream what it has already refused.
    if (call?.retriesExhausted || isFinalAnswer(error)) res.setHeader(SHOULD_RETRY_HEADER, 'false');
    if (isNoOutage(error)) res.setHeader(OUTAGE_HEADER, 'false');
    sendProblem(res, { ...reply, detail: withFinalAdvice(res, reply.status, reply.detail), code: error.code });
  };
}
