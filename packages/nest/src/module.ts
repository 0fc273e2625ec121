import {
  type ClientOptions,
  createResilience,
  type PolicyOptions,
  type PostgresOptions,
  type Resilience,
} from '@muruna/bundle';
import { ConfigError } from '@muruna/core';
import { ConfigurableModuleBuilder, type DynamicModule, Inject, Module } from '@nestjs/common';
import { ApplicationConfig, HttpAdapterHost, ModulesContainer } from '@nestjs/core';
import { createExceptionFilter } from './exception-filter.ts';
import { FILTER, joinApplication, type LifeCycle } from './life-cycle.ts';
import {
  type MurunaAsyncOptions,
  type MurunaOptions,
  type RegisterAsyncOptions,
  resilienceOptionsOf,
} from './options.ts';
import { RateLimits } from './rate-limits.ts';
import { Routes } from './routes.ts';
import { MurunaDrainModule } from './shutdown.ts';
import { getClientToken, getPolicyToken, getPostgresToken, RESILIENCE } from './tokens.ts';

const { ConfigurableModuleClass, MODULE_OPTIONS_TOKEN: OPTIONS } = new ConfigurableModuleBuilder<MurunaOptions>()
  .setClassMethodName('forRoot')
  .setFactoryMethodName('createMurunaOptions')
  .setExtras({}, (definition) => ({ ...definition, global: true }))
  .build();

const LIFE_CYCLE = Symbol('MurunaModule');

class MurunaRootModule extends ConfigurableModuleClass {
  readonly configure: LifeCycle['configure'];
  readonly onApplicationShutdown: LifeCycle['close'];

  constructor({ configure, close }: LifeCycle) {
    super();
    this.configure = configure;
    this.onApplicationShutdown = close;
  }
}
Inject(LIFE_CYCLE)(MurunaRootModule, undefined, 0);

Module({
  imports: [MurunaDrainModule],
  providers: [
    { provide: RESILIENCE, inject: [OPTIONS], useFactory: (given) => createResilience(resilienceOptionsOf(given)) },
    { provide: Routes, inject: [RESILIENCE, OPTIONS], useFactory: (made, given) => new Routes(made, given) },
    { provide: FILTER, inject: [RESILIENCE, ApplicationConfig], useFactory: createExceptionFilter },
    {
      provide: LIFE_CYCLE,
      inject: [OPTIONS, RESILIENCE, Routes, ApplicationConfig, HttpAdapterHost, ModulesContainer],
      useFactory: joinApplication,
    },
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
