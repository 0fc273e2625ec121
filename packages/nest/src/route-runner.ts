import { failTransactionOf } from '@muruna/inbound';
import {
  type CallHandler,
  type CanActivate,
  type ExecutionContext,
  HttpException,
  type NestInterceptor,
} from '@nestjs/common';
import type { Request, RequestHandler, Response } from 'express';
import { from, mergeMap, type Observable, tap } from 'rxjs';
import type { Routes } from './routes.ts';

/** Never settles if a middleware answers the request itself: either outcome would make Nest answer it again. */
async function pass(middleware: readonly RequestHandler[], context: ExecutionContext): Promise<true> {
  const [req, res] = context.getArgs<[Request, Response]>();
  for (const handle of middleware) {
    await new Promise<void>((resolve, reject) => {
      Promise.resolve(handle(req, res, (error?: unknown) => (error ? reject(error) : resolve()))).catch(reject);
    });
  }
  return true;
}

/** Nest's filters answer inside the route, so Express never sees the exception. */
function noteException(error: unknown, res: Response): void {
  failTransactionOf(res);
  const isRefusal = error instanceof HttpException && error.getStatus() < 500;
  if (!isRefusal) res.err = error as Error;
}

/**
 * Runs each route's middleware. It must be the first guard and the first interceptor, so that no cache answers before
 * a limit, and so that it sees the exceptions of the other interceptors.
 */
export class RouteRunner implements CanActivate, NestInterceptor {
  readonly #routes: Routes;

  constructor(routes: Routes) {
    this.#routes = routes;
  }

  canActivate(context: ExecutionContext): true | Promise<true> {
    if (context.getType() !== 'http') return true;
    return pass(this.#routes.middlewareOf(context.getClass(), context.getHandler()).beforeGuards, context);
  }

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    if (context.getType() !== 'http') return next.handle();
    const { afterGuards } = this.#routes.middlewareOf(context.getClass(), context.getHandler());
    return from(pass(afterGuards, context)).pipe(
      mergeMap(() => next.handle()),
      tap({ error: (error) => noteException(error, context.switchToHttp().getResponse()) }),
    );
  }
}
