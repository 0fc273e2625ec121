import type { Postgres, RateLimitHandler, Resilience } from '@muruna/bundle';
import { ConfigError, SAFE_METHODS } from '@muruna/core';
import { RequestMethod, type Type } from '@nestjs/common';
import { METHOD_METADATA } from '@nestjs/common/constants.js';
import { MetadataScanner } from '@nestjs/core';
import type { RequestHandler } from 'express';
import { Declared } from './declared.ts';
import { type Mark, marksOf } from './decorators.ts';
import type { MurunaOptions } from './options.ts';
import type { RateLimits } from './rate-limits.ts';

/** The middleware of one route, in the order in which it runs. */
export interface RouteMiddleware {
  readonly beforeGuards: readonly RequestHandler[];
  readonly afterGuards: readonly RequestHandler[];
}

/** Builds the limits and idempotency that the module declares, and works out which of them each route has. */
export class Routes {
  readonly rateLimits: RateLimits = { get: (name) => this.#limits.use(name, 'RateLimits.get()') };
  readonly #resilience: Resilience;
  readonly #options: MurunaOptions;
  readonly #limits = new Declared<RateLimitHandler>('rateLimits');
  readonly #globalLimits = new Set<RequestHandler>();
  readonly #limitsBeforeGuards = new Set<RequestHandler>();
  readonly #concurrencyLimits = new Declared<RequestHandler>('concurrencyLimits');
  readonly #idempotency = new Declared<RequestHandler>('idempotency');
  readonly #withStore = new Set<RequestHandler>();
  readonly #byController = new WeakMap<Type, Map<object, RouteMiddleware>>();

  constructor(resilience: Resilience, options: MurunaOptions) {
    this.#resilience = resilience;
    this.#options = options;
    for (const { isGlobal, beforeGuards, ...given } of options.rateLimits ?? []) {
      const limit = resilience.rateLimit(given);
      // Only a function can read what a guard puts on the request.
      const mayNeedGuards = Object.values(given).some((value) => typeof value === 'function');
      if (beforeGuards ?? !mayNeedGuards) this.#limitsBeforeGuards.add(limit);
      this.#limits.add(given.name, limit);
      if (isGlobal) this.#globalLimits.add(this.#limits.use(given.name, 'isGlobal'));
    }
    for (const given of options.concurrencyLimits ?? []) {
      this.#concurrencyLimits.add(given.name, resilience.concurrencyLimit(given));
    }
  }

  /** Comes after the constructor, because the databases are providers that Nest builds later. */
  addIdempotency(databaseCalled: (name: string) => Postgres | undefined): void {
    for (const { store: name, ...given } of this.#options.idempotency ?? []) {
      const store = typeof name === 'string' ? databaseCalled(name) : undefined;
      if (name !== undefined && store === undefined) {
        throw new ConfigError(`idempotency "${given.name}": store must be a name given to registerPostgres().`);
      }
      const idempotency = this.#resilience.idempotency({ ...given, store });
      this.#idempotency.add(given.name, idempotency);
      if (store !== undefined) this.#withStore.add(idempotency);
    }
  }

  /** Throws for a decorator that names nothing or would do nothing, and warns of a name that nothing uses. */
  check(controllers: Type[], providers: Type[]): void {
    for (const type of new Set([...controllers, ...providers])) this.#checkClass(type, controllers.includes(type));
    for (const declared of [this.#limits, this.#concurrencyLimits, this.#idempotency]) {
      for (const warning of declared.warnings()) this.#resilience.logger.warn(warning);
    }
  }

  #checkClass(type: Type, isController: boolean): void {
    const misplaced = (place: string, { decorator }: Mark, reason: string): ConfigError =>
      new ConfigError(`@${decorator}() on ${place} would do nothing: ${reason}.`);
    const [onClass] = marksOf(type);
    if (onClass && !isController) throw misplaced(type.name, onClass, 'it is not a controller');
    for (const name of new MetadataScanner().getAllMethodNames(type.prototype)) {
      const handler = type.prototype[name];
      const method = isController ? RequestMethod[Reflect.getMetadata(METHOD_METADATA, handler)] : undefined;
      for (const mark of marksOf(handler)) {
        if (method === undefined) throw misplaced(`${type.name}.${name}`, mark, 'it is not an HTTP route');
        if (['Idempotent', 'Transaction'].includes(mark.decorator) && SAFE_METHODS.has(method)) {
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
      const chosen = (by: Mark['decorator'], from: Declared<RequestHandler>): RequestHandler[] =>
        marks
          .filter(({ decorator }) => decorator === by)
          .flatMap(({ names }) => names.map((name) => from.use(name, `@${by}() on ${route}`)));
      if (marks.some(({ decorator, names }) => decorator === 'SkipRateLimit' && names.length === 0)) limits.clear();
      for (const limit of chosen('SkipRateLimit', this.#limits)) limits.delete(limit);
      for (const limit of chosen('RateLimit', this.#limits)) limits.add(limit);
      for (const limit of chosen('ConcurrencyLimit', this.#concurrencyLimits)) concurrencyLimits.add(limit);
      const own = chosen('Idempotent', this.#idempotency);
      if (own.length > 0) idempotency = own;
    }
    const needsStore = levels.flat().some(({ decorator }) => decorator === 'Transaction');
    if (needsStore && !idempotency.some((each) => this.#withStore.has(each))) {
      throw new ConfigError(`@Transaction() on ${route} needs @Idempotent(), naming an idempotency that has a store.`);
    }
    const isEarly = (limit: RequestHandler): boolean => this.#limitsBeforeGuards.has(limit);
    return {
      beforeGuards: [...limits].filter(isEarly),
      afterGuards: [...[...limits].filter((limit) => !isEarly(limit)), ...concurrencyLimits, ...idempotency],
    };
  }
}
