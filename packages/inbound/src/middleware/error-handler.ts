import {
  CallError,
  dependenciesNamedBy,
  FAILING_HEADER,
  findMurunaError,
  MAX_NAMED_DEPENDENCIES,
  type Options,
  type Runtime,
  setting,
} from '@muruna/core';
import type { ErrorRequestHandler } from 'express';
import { adviceOn, problemOf } from '../errors/error-problem.ts';
import { sendProblem } from '../errors/problem.ts';
import { withFinalAdvice } from '../idempotency/key-fate.ts';
import { exchangeOf } from '../request/exchange.ts';

/** A handler may have set these for the reply that it meant to send. */
const STALE_HEADERS = ['Content-Encoding', 'Content-Disposition', 'Content-Range', 'ETag', 'Last-Modified'];

export const ERROR_HANDLER_OPTIONS = {
  /** Names the failing dependency in a header, for the caller's status. Set it where the callers are your own services. */
  nameDependencies: setting.flag(),
};

export interface ErrorHandlerOptions extends Options<typeof ERROR_HANDLER_OPTIONS> {}

export function createErrorHandler(
  runtime: Runtime,
  { nameDependencies }: ErrorHandlerOptions = {},
): ErrorRequestHandler {
  return (error: unknown, req, res, next) => {
    const exchange = exchangeOf(res, req);
    const ours = findMurunaError(error);
    const isCallersDoing = ours ? ours.code === 'CANCELLED' : exchange.hasCallerLeft && exchange.isUploading;
    exchange.noteError(error, isCallersDoing ? null : runtime.events);

    if (ours === undefined || res.headersSent) {
      next(error);
      return;
    }
    const problem = problemOf(ours);
    for (const name of STALE_HEADERS) res.removeHeader(name);
    res.set(adviceOn(ours));
    if (nameDependencies && ours instanceof CallError && problem.status > 500 && ours.code !== 'CANCELLED') {
      // The last is the nearest to the cause.
      const names = [ours.dependency.replace(/[^\w.-]/g, '_'), ...dependenciesNamedBy(ours)].slice(
        -MAX_NAMED_DEPENDENCIES,
      );
      res.set(FAILING_HEADER, names.join(', '));
    }
    sendProblem(res, { ...problem, detail: withFinalAdvice(res, problem.status, problem.detail) });
  };
}
