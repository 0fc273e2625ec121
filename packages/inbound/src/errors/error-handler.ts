import { findMurunaError, type Runtime } from '@muruna/core';
import type { ErrorRequestHandler } from 'express';
import { withFinalAdvice } from '../idempotency/key-fate.ts';
import { contextOf } from '../request/incoming-request.ts';
import { adviceOn, problemOf } from './error-problem.ts';
import { sendProblem } from './problem.ts';

/** A handler may have set these for the reply that it meant to send. */
const STALE_HEADERS = ['Content-Encoding', 'Content-Disposition', 'Content-Range', 'ETag', 'Last-Modified'];

export function createErrorHandler(runtime: Runtime): ErrorRequestHandler {
  return (error: unknown, _req, res, next) => {
    const request = contextOf(res);
    const ours = findMurunaError(error);
    // The error joins the request's one log line, unless there is none or it has been written.
    if (request?.status === 0) request.error = error;
    else if (ours?.code !== 'CANCELLED') runtime.events.emit('warning', { message: 'request errored', error });

    if (ours === undefined || res.headersSent) {
      next(error);
      return;
    }
    const problem = problemOf(ours);
    for (const name of STALE_HEADERS) res.removeHeader(name);
    res.set(adviceOn(ours));
    sendProblem(res, { ...problem, detail: withFinalAdvice(res, problem.status, problem.detail) });
  };
}
