import {
  type ClientOptions,
  createResilience,
  type PolicyOptions,
  type Postgres,
  type PostgresOptions,
  type Resilience,
} from '@muruna/bundle';
import { ConfigError } from '@muruna/core';
import {
  ConfigurableModuleBuilder,
  type DynamicModule,
  type ExceptionFilter,
  Inject,
  Module,
  type Type,
} from '@nestjs/common';
import { ApplicationConfig, HttpAdapterHost, ModulesContainer } from '@nestjs/core';
import { createExceptionFilter } from './exception-filter.ts';
import {
  type MurunaAsyncOptions,
  type MurunaOptions,
  type RegisterAsyncOptions,
  resilienceOptionsOf,
} from './options.ts';
import { RateLimits } from './rate-limits.ts';
import { guardEventStreams, RouteRunner } from './route-runner.ts';
import { Routes } from './routes.ts';
import { MurunaDrainModule, shutdownSteps } from './shutdown.ts';
import { getClientToken, getPolicyToken, getPostgresToken, RESILIENCE } from './tokens.ts';

const { ConfigurableModuleClass, MODULE_OPTIONS_TOKEN: OPTIONS } = new ConfigurableModuleBuilder<MurunaOptions>()
  .setClassMethodName('forRoot')
  .setFactoryMethodName('createMurunaOptions')
  .setExtras({}, (definition) => ({ ...definition, global: true }))
  .build();

const FILTER = Symbol('MurunaExceptionFilter');

function classesOf(providers: { metatype: unknown }[]): Type[] {
  return providers.map(({ metatype }) => metatype as Type).filter((type) => type?.prototype);
}

/** Joins one `Resilience` to the application, at each step of Nest's life cycle. */
class MurunaRootModule extends ConfigurableModuleClass {
  readonly #options: MurunaOptions;
  readonly #resilience: Resilience;
  readonly #routes: Routes;
  readonly #config: ApplicationConfig;
  readonly #host: HttpAdapterHost;
  readonly #modules: ModulesContainer;
  #close: () => Promise<unknown>;

  constructor(
    options: MurunaOptions,
    resilience: Resilience,
    routes: Routes,
    config: ApplicationConfig,
    host: HttpAdapterHost,
    modules: ModulesContainer,
  ) {
    super();
    this.#options = options;
    this.#resilience = resilience;
    this.#routes = routes;
    this.#config = config;
    this.#host = host;
    this.#modules = modules;
    this.#close = resilience.close;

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
  }

  /** Nest calls this in an HTTP application, after `main.ts` has added its filters and before it adds the routes. */
  configure(): void {
    const adapter = this.#host.httpAdapter;
    if (adapter.getType() !== 'express') {
      throw new ConfigError(`MurunaModule needs Nest's Express platform, not ${adapter.getType()}.`);
    }
    const modules = [...this.#modules.values()];
    const providers = modules.flatMap((module) => [...module.providers.values()]);
    this.#routes.addIdempotency(
      (name) => providers.find(({ token }) => token === getPostgresToken(name))?.instance as Postgres | undefined,
    );
    const controllers = classesOf(modules.flatMap((module) => [...module.controllers.values()]));
    this.#routes.check(controllers, classesOf(providers));
    for (const controller of controllers) guardEventStreams(controller);
    // Nest tries the last global filter first, and puts the request-scoped ones after the others.
    for (const filter of providers.filter(({ token }) => token === FILTER)) {
      this.#config.addGlobalFilter(filter.instance as ExceptionFilter);
      if (this.#config.getGlobalRequestFilters().length > 0) this.#config.addGlobalRequestFilter(filter as never);
    }

    const { drain, close } = shutdownSteps(this.#resilience, adapter, this.#options.shutdown);
    this.#close = close;
    for (const module of modules.filter(({ metatype }) => metatype === MurunaDrainModule)) {
      module.getProviderByKey<MurunaDrainModule>(MurunaDrainModule).instance.drain = drain;
      // Modules are destroyed in the order of their distance from the root.
      module.distance = -1;
    }
  }

  async onApplicationShutdown(): Promise<void> {
    await this.#close();
  }
}

for (const [at, token] of [
  OPTIONS,
  RESILIENCE,
  Routes,
  ApplicationConfig,
  HttpAdapterHost,
  ModulesContainer,
].entries()) {
  Inject(token)(MurunaRootModule, undefined, at);
}

Module({
  imports: [MurunaDrainModule],
  providers: [
    { provide: RESILIENCE, inject: [OPTIONS], useFactory: (given) => createResilience(resilienceOptionsOf(given)) },
    { provide: Routes, inject: [RESILIENCE, OPTIONS], useFactory: (made, given) => new Routes(made, given) },
    { provide: FILTER, inject: [RESILIENCE, ApplicationConfig], useFactory: createExceptionFilter },
    { provide: RateLimits, inject: [Routes], useFactory: (routes) => routes.rateLimits },
  ],
  exports: [RESILIENCE, RateLimits],
})(MurunaRootModule);

const TOKENS = { client: getClientToken, policy: getPolicyToken, postgres: getPostgresToken };

/** Global, because a dependency's name is unique in the application. */
function register(kind: keyof typeof TOKENS, options: RegisterAsyncOptions<object>): DynamicModule {
  const { name, imports = [], inject = [], useFactory } = options;
  if (typeof useFactory !== 'function') throw new ConfigError(`${kind} "${name}": useFactory must be a function.`);
  const provide = TOKENS[kind](name);
  const create = async (resilience: Resilience, ...injected: unknown[]): Promise<unknown> =>
    resilience[kind]({ ...(await useFactory(...injected)), name } as never);
  const providers = [{ provide, inject: [RESILIENCE, ...inject], useFactory: create }];
  return { module: MurunaModule, global: true, imports, providers, exports: [provide] };
}

const given = (options: { name: string }): RegisterAsyncOptions<object> => ({
  name: options.name,
  useFactory: () => options,
});

// biome-ignore lint/complexity/noStaticOnlyClass: Nest's modules are classes.
export class MurunaModule {
  /** Import it once, in the root module. */
  static forRoot(options: MurunaOptions): DynamicModule {
    return MurunaRootModule.forRoot(options);
  }

  static forRootAsync(options: MurunaAsyncOptions): DynamicModule {
    return MurunaRootModule.forRootAsync(options);
  }

  /** Provides `@InjectClient(name)` to every module. */
  static registerClient(options: ClientOptions): DynamicModule {
    return register('client', given(options));
  }

  static registerClientAsync(options: RegisterAsyncOptions<ClientOptions>): DynamicModule {
    return register('client', options);
  }

  /** Provides `@InjectPolicy(name)` to every module. */
  static registerPolicy(options: PolicyOptions): DynamicModule {
    return register('policy', given(options));
  }

  static registerPolicyAsync(options: RegisterAsyncOptions<PolicyOptions>): DynamicModule {
    return register('policy', options);
  }

  /** Provides `@InjectPostgres(name)` to every module, and a `store` for `idempotency`. */
  static registerPostgres(options: PostgresOptions): DynamicModule {
    return register('postgres', given(options));
  }

  static registerPostgresAsync(options: RegisterAsyncOptions<PostgresOptions>): DynamicModule {
    return register('postgres', options);
  }
}
