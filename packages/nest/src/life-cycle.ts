import type { Postgres, Resilience } from '@muruna/bundle';
import { ConfigError } from '@muruna/core';
import type { ExceptionFilter, Type } from '@nestjs/common';
import type { ApplicationConfig, HttpAdapterHost, ModulesContainer } from '@nestjs/core';
import type { MurunaOptions } from './options.ts';
import { guardEventStreams, RouteRunner } from './route-runner.ts';
import type { Routes } from './routes.ts';
import { MurunaDrainModule, shutdownSteps } from './shutdown.ts';
import { getPostgresToken } from './tokens.ts';

export const FILTER = Symbol('MurunaExceptionFilter');

export interface LifeCycle {
  /** Nest calls this in an HTTP application, after `main.ts` has added its filters and before it adds the routes. */
  configure(): void;
  close(): Promise<unknown>;
}

function classesOf(providers: { metatype: unknown }[]): Type[] {
  return providers.map(({ metatype }) => metatype as Type).filter((type) => type?.prototype);
}

/** Joins one `Resilience` to the application, while Nest builds its modules. */
export function joinApplication(
  options: MurunaOptions,
  resilience: Resilience,
  routes: Routes,
  config: ApplicationConfig,
  host: HttpAdapterHost,
  container: ModulesContainer,
): LifeCycle {
  // The peer range is open, so that applications on an older Nest can still install the rest of Muruna.
  if (host.init$ === undefined) throw new ConfigError('MurunaModule needs Nest 11.1.4 or later.');
  if (config.getGlobalGuards().some((guard) => guard instanceof RouteRunner)) {
    throw new ConfigError('MurunaModule.forRoot() is imported twice. It is global, so keep the root one.');
  }
  // Now, because Nest adds APP_GUARD and APP_INTERCEPTOR providers after it has built every module.
  const runner = new RouteRunner(routes);
  config.addGlobalGuard(runner);
  config.addGlobalInterceptor(runner);

  // Ahead of the body parser and of `app.use`. A testing module gets its adapter later, and a worker has none.
  const first = [resilience.middleware(options.middleware), ...(options.shed ? [resilience.shed(options.shed)] : [])];
  host.init$.subscribe(() => host.httpAdapter?.getType() === 'express' && host.httpAdapter.use(...first));

  let shutdown: ReturnType<typeof shutdownSteps> | undefined;

  function configure(): void {
    const adapter = host.httpAdapter;
    if (adapter.getType() !== 'express') {
      throw new ConfigError(`MurunaModule needs Nest's Express platform, not ${adapter.getType()}.`);
    }
    const modules = [...container.values()];
    const providers = modules.flatMap((module) => [...module.providers.values()]);
    const providerOf = (wanted: unknown): { instance: unknown } | undefined =>
      providers.find(({ token }) => token === wanted);
    routes.addIdempotency((name) => providerOf(getPostgresToken(name))?.instance as Postgres | undefined);
    const controllers = classesOf(modules.flatMap((module) => [...module.controllers.values()]));
    routes.check(controllers, classesOf(providers));
    for (const controller of controllers) guardEventStreams(controller);

    // Nest tries the last global filter first, and puts the request-scoped ones after the others.
    const filter = providerOf(FILTER);
    config.addGlobalFilter(filter?.instance as ExceptionFilter);
    if (config.getGlobalRequestFilters().length > 0) config.addGlobalRequestFilter(filter as never);

    shutdown = shutdownSteps(resilience, adapter, options.shutdown);
    for (const module of modules.filter(({ metatype }) => metatype === MurunaDrainModule)) {
      module.getProviderByKey<MurunaDrainModule>(MurunaDrainModule).instance.drain = shutdown.drain;
      // Modules are destroyed in the order of their distance from the root.
      module.distance = -1;
    }
  }

  return { configure, close: () => (shutdown ?? resilience).close() };
}
