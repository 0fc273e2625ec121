import type { Postgres, Resilience } from '@muruna/bundle';
import { ConfigError, SAFE_METHODS } from '@muruna/core';
import { RequestMethod, type Type } from '@nestjs/common';
import { METHOD_METADATA } from '@nestjs/common/constants.js';
import { MetadataScanner } from '@nestjs/core';
import type { RequestHandler } from 'express';
import { type Mark, marksOf } from './decorators.ts';
import { named } from './named.ts';
import type { MurunaOptions } from './options.ts';
import { RateLimits } from './rate-limits.ts';

/** The middleware of one route, in the order in which it runs. */
export interface RouteMiddleware {
  readonly beforeGuards: readonly RequestHandler[];
  readonly afterGuards: readonly RequestHandler[];
}

/** Builds the limits and idempotency that the module declares, and works out which of them each route has. */
export class Routes {
  readonly rateLimits: RateLimits;
  readonly #resilience: Resilience;
  readonly #options: MurunaOptions;
  readonly #limits = new Map<string, RequestHandler>();
  readonly #globalLimits = new Set<RequestHandler>();
  readonly #limitsBeforeGuards = new Set<RequestHandler>();
  readonly #concurrencyLimits = new Map<string, RequestHandler>();
  readonly #idempotency = new Map<string, RequestHandler>();
  readonly #byController = new WeakMap<Type, Map<object, RouteMiddleware>>();

  constructor(resilience: Resilience, options: MurunaOptions) {
    this.#resilience = resilience;
    this.#options = options;
    const limits = (options.rateLimits ?? []).map(({ isGlobal, beforeGuards, ...given }) => {
      const limit = resilience.rateLimit(given);
      // Only a function can read what a guard puts on the request.
      const mayNeedGuards = Object.values(given).some((value) => typeof value === 'function');
      if (beforeGuards ?? !mayNeedGuards) this.#limitsBeforeGuards.add(limit);
      if (isGlobal) this.#globalLimits.add(limit);
      this.#limits.set(given.name, limit);
      return [given.name, limit] as const;
    });
    this.rateLimits = new RateLimits(new Map(limits));
    for (const given of options.concurrencyLimits ?? []) {
      this.#concurrencyLimits.set(given.name, resilience.concurrencyLimit(given));
    }
  }

  /** Comes after the constructor, because the databases are providers that Nest builds later. */
  addIdempotency(databaseCalled: (name: string) => Postgres | undefined): void {
    for (const { store: name, ...given } of this.#options.idempotency ?? []) {
      const store = typeof name === 'string' ? databaseCalled(name) : undefined;
      if (name !== undefined && store === undefined) {
        throw new ConfigError(`idempotency "${given.name}": store must be a name given to registerPostgres().`);
      }
      this.#idempotency.set(given.name, this.#resilience.idempotency({ ...given, store }));
    }
  }

  /** Throws for a decorator of this class that names nothing, or would do nothing. */
  check(type: Type, isController: boolean): void {
    const misplaced = (place: string, { decorator }: Mark, reason: string): ConfigError =>
      new ConfigError(`@${decorator}() on ${place} would do nothing: ${reason}.`);
    const [onClass] = marksOf(type);
    if (onClass && !isController) throw misplaced(type.name, onClass, 'it is not a controller');
    for (const name of new MetadataScanner().getAllMethodNames(type.prototype)) {
      const handler = type.prototype[name];
      const method = isController ? RequestMethod[Reflect.getMetadata(METHOD_METADATA, handler)] : undefined;
      for (const mark of marksOf(handler)) {
        if (method === undefined) throw misplaced(`${type.name}.${name}`, mark, 'it is not an HTTP route');
        if (mark.decorator === 'Idempotent' && SAFE_METHODS.has(method)) {
          throw misplaced(`${type.name}.${name}`, mark, `a ${method} always runs`);
        }
      }
      if (method !== undefined) this.middlewareOf(type, handler);
    }
  }

  middlewareOf(controller: Type, handler: { name: string }): RouteMiddleware {
    const byHandler = this.#byController.get(controller) ?? new Map<object, RouteMiddleware>();
    const known = byHandler.get(handler);
    if (known !== undefined) return known;
    const middleware = this.#resolve(`${controller.name}.${handler.name}`, [marksOf(controller), marksOf(handler)]);
    this.#byController.set(controller, byHandler.set(handler, middleware));
    return middleware;
  }

  #resolve(route: string, levels: Mark[][]): RouteMiddleware {
    const limits = new Set(this.#globalLimits);
    const concurrencyLimits = new Set<RequestHandler>();
    let idempotency: RequestHandler[] = [];
    for (const marks of levels) {
      const chosen = (by: Mark['decorator'], from: Map<string, RequestHandler>, option: string): RequestHandler[] =>
        marks
          .filter(({ decorator }) => decorator === by)
          .flatMap(({ names }) => names.map((name) => named(from, name, `@${by}() on ${route}`, option)));
      if (marks.some(({ decorator, names }) => decorator === 'SkipRateLimit' && names.length === 0)) limits.clear();
      for (const limit of chosen('SkipRateLimit', this.#limits, 'rateLimits')) limits.delete(limit);
      for (const limit of chosen('RateLimit', this.#limits, 'rateLimits')) limits.add(limit);
      for (const limit of chosen('ConcurrencyLimit', this.#concurrencyLimits, 'concurrencyLimits')) {
        concurrencyLimits.add(limit);
      }
      const own = chosen('Idempotent', this.#idempotency, 'idempotency');
      if (own.length > 0) idempotency = own.slice(0, 1);
    }
    const isEarly = (limit: RequestHandler): boolean => this.#limitsBeforeGuards.has(limit);
    return {
      beforeGuards: [...limits].filter(isEarly),
      afterGuards: [...[...limits].filter((limit) => !isEarly(limit)), ...concurrencyLimits, ...idempotency],
    };
  }
}
