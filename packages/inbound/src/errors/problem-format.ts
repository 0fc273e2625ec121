import type { Events } from '@muruna/core';
import type { NextFunction, Request, Response } from 'express';
import { type Body, PROBLEM_HEADERS, type ProblemBody, setBodyMaker } from './problem.ts';

/** Returns the body synchronously: text, or a value to send as JSON. Returning nothing keeps the default. */
export type FormatProblem = (problem: ProblemBody, req: Request) => unknown;

function bodyOf(value: unknown, { type, status }: ProblemBody): Body | undefined {
  if (value === undefined || value === null || value === '') return undefined;
  if (typeof value === 'string') return { contentType: 'text/plain; charset=utf-8', text: value };
  const fields = value as Partial<ProblemBody & PromiseLike<unknown>>;
  if (typeof fields.then === 'function') {
    fields.then(undefined, () => undefined);
    throw new TypeError('formatProblem must return the body itself, not a promise.');
  }
  const text = JSON.stringify(value);
  if (text === undefined) throw new TypeError('formatProblem returned a value that cannot be sent as JSON.');
  const isStillProblem = fields.type === type && fields.status === status;
  return { contentType: isStillProblem ? PROBLEM_HEADERS['Content-Type'] : 'application/json; charset=utf-8', text };
}

/** Returns a function that makes a middleware or an error handler send its problems as `format` shapes them. */
export function problemFormatter(
  events: Events,
  format: FormatProblem | undefined,
): <H extends object>(handler: H) => H {
  if (format === undefined) return (handler) => handler;
  let hasWarned = false;

  const useFormat = (req: Request, res: Response): void => {
    setBodyMaker(res, (problem) => {
      try {
        return bodyOf(format({ ...problem }, req), problem);
      } catch (error) {
        // Only once, because rejections can be very frequent.
        if (!hasWarned)
          events.emit('warning', { message: 'formatProblem failed, so the default body was sent.', error });
        hasWarned = true;
        return undefined;
      }
    });
  };

  return (handler) => {
    const handle = handler as (...args: unknown[]) => unknown;
    const onRequest = (req: Request, res: Response, next: NextFunction): unknown => {
      useFormat(req, res);
      return handle(req, res, next);
    };
    const onError = (error: unknown, req: Request, res: Response, next: NextFunction): unknown => {
      useFormat(req, res);
      return handle(error, req, res, next);
    };
    // Express tells an error handler by its four parameters.
    return Object.assign(handle.length === 4 ? onError : onRequest, handler);
  };
}
