import { findMurunaError, type Runtime } from '@muruna/core';
import type { ErrorRequestHandler } from 'express';
import { adviceOn, problemOf } from '../errors/error-problem.ts';
import { sendProblem } from '../errors/problem.ts';
import { withFinalAdvice } from '../idempotency/key-fate.ts';
import { exchangeOf } from '../request/exchange.ts';

/** A handler may have set these for the reply that it meant to send. */
const STALE_HEADERS = ['Content-Encoding', 'Content-Disposition', 'Content-Range', 'ETag', 'Last-Modified'];

export function createErrorHandler(runtime: Runtime): ErrorRequestHandler {
  return (error: unknown, req, res, next) => {
    const exchange = exchangeOf(res, req);
    const ours = findMurunaError(error);
    exchange.noteError(error, ours?.code === 'CANCELLED' ? null : runtime.events);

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
