import type { Resilience } from '@muruna/bundle';
import { findMurunaError, MurunaError } from '@muruna/core';
import { type ArgumentsHost, Catch, type ExceptionFilter, type Type } from '@nestjs/common';
import { FILTER_CATCH_EXCEPTIONS } from '@nestjs/common/constants.js';
import type { ApplicationConfig } from '@nestjs/core';
import type { Request, Response } from 'express';

/** The classes that the global filters' `@Catch()` name, except `Error`, which is a way to catch everything. */
function classesCaught(config: ApplicationConfig): Type[] {
  const singletons = config.getGlobalFilters().map((filter) => filter.constructor);
  const scoped = config.getGlobalRequestFilters().flatMap(({ metatype }) => metatype ?? []);
  return [...singletons, ...scoped]
    .flatMap((filter): Type[] => Reflect.getMetadata(FILTER_CATCH_EXCEPTIONS, filter) ?? [])
    .filter((type) => type !== Error);
}

/**
 * Answers Muruna's errors, even inside another library's, ahead of a filter that catches everything and would send a
 * 500. An error whose class another global filter names is left to that filter.
 */
export function createExceptionFilter({ errorHandler }: Resilience, config: ApplicationConfig): ExceptionFilter {
  const answer = errorHandler();

  // Nest chooses a filter with `instanceof`.
  class Unclaimed extends MurunaError {
    static override [Symbol.hasInstance](error: unknown): boolean {
      if (findMurunaError(error) === undefined) return false;
      return !classesCaught(config).some((type) => type !== Unclaimed && error instanceof type);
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
