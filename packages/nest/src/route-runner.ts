import { exchangeOf, failTransactionOf } from '@muruna/inbound';
import {
  type CallHandler,
  type CanActivate,
  type ExecutionContext,
  HttpException,
  type NestInterceptor,
  type Type,
} from '@nestjs/common';
import { GUARDS_METADATA, SSE_METADATA } from '@nestjs/common/constants.js';
import { MetadataScanner } from '@nestjs/core';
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

/** By request, the middleware that waits for the application's guards. */
const waiting = new WeakMap<Request, readonly RequestHandler[]>();

function passWaiting(context: ExecutionContext): Promise<true> {
  const req = context.getArgByIndex<Request>(0);
  const middleware = waiting.get(req) ?? [];
  waiting.delete(req);
  return pass(middleware, context);
}

const LAST_GUARD: CanActivate = { canActivate: passWaiting };

/** Nest 11 can send an event stream's 200 without waiting for interceptors, so its limits run as its last guard. */
export function guardEventStreams({ prototype }: Type): void {
  for (const name of new MetadataScanner().getAllMethodNames(prototype)) {
    const handler = prototype[name];
    const guards: unknown[] = Reflect.getMetadata(GUARDS_METADATA, handler) ?? [];
    if (!Reflect.getMetadata(SSE_METADATA, handler) || guards.includes(LAST_GUARD)) continue;
    Reflect.defineMetadata(GUARDS_METADATA, [...guards, LAST_GUARD], handler);
  }
}

/** Nest's filters answer inside the route, so Express never sees the exception. */
function noteException(error: unknown, res: Response): void {
  failTransactionOf(res, error);
  const isRefusal = error instanceof HttpException && error.getStatus() < 500;
  if (!isRefusal) exchangeOf(res).noteError(error, null);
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
    const { beforeGuards, afterGuards } = this.#routes.middlewareOf(context.getClass(), context.getHandler());
    waiting.set(context.getArgByIndex(0), afterGuards);
    return pass(beforeGuards, context);
  }

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    if (context.getType() !== 'http') return next.handle();
    return from(passWaiting(context)).pipe(
      mergeMap(() => next.handle()),
      tap({ error: (error) => noteException(error, context.switchToHttp().getResponse()) }),
    );
  }
}
