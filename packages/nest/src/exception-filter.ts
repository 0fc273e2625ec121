import { findMurunaError, MurunaError } from '@muruna/core';
import { type ArgumentsHost, Catch, type ExceptionFilter, type Type } from '@nestjs/common';
import { FILTER_CATCH_EXCEPTIONS } from '@nestjs/common/constants.js';
import type { ErrorRequestHandler, Request, Response } from 'express';

/** The classes that a filter's `@Catch()` names, except `Error`, which is a way to catch everything. */
function classesCaughtBy(filter: ExceptionFilter): Type[] {
  const classes: Type[] = Reflect.getMetadata(FILTER_CATCH_EXCEPTIONS, filter.constructor) ?? [];
  return classes.filter((type) => type !== Error);
}

/**
 * Answers Muruna's errors, even inside another library's, ahead of a filter that catches everything and would send a
 * 500. An error whose class one of `others` names is left to that filter.
 */
export function createExceptionFilter(answer: ErrorRequestHandler, others: ExceptionFilter[]): ExceptionFilter {
  const claimed = others.flatMap(classesCaughtBy);

  // Nest chooses a filter with `instanceof`.
  class Unclaimed extends MurunaError {
    static override [Symbol.hasInstance](error: unknown): boolean {
      return findMurunaError(error) !== undefined && !claimed.some((type) => error instanceof type);
    }
  }

  class MurunaExceptionFilter implements ExceptionFilter {
    catch(error: unknown, host: ArgumentsHost): void {
      if (host.getType() !== 'http') throw error;
      const [req, res] = host.getArgs<[Request, Response]>();
      // A reply that has begun is cut, so that the caller does not take it for a whole one.
      answer(error, req, res, () => res.writableEnded || res.destroy());
    }
  }
  Catch(Unclaimed)(MurunaExceptionFilter);
  return new MurunaExceptionFilter();
}
