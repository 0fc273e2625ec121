import type {
  ConcurrencyLimitOptions,
  IdempotencyOptions,
  MiddlewareOptions,
  RateLimitOptions,
  ResilienceOptions,
  ShedOptions,
  ShutdownOptions,
} from '@muruna/bundle';
import { ConfigError } from '@muruna/core';
import type { ConfigurableModuleAsyncOptions, FactoryProvider, ModuleMetadata } from '@nestjs/common';

export interface NestRateLimitOptions extends RateLimitOptions {
  /** Counts every route that has no `@SkipRateLimit()`. Default false: only those with `@RateLimit(name)`. */
  isGlobal?: boolean;
  /** Runs before your guards, so it also counts requests that they reject. Default true, unless an option is a function. */
  beforeGuards?: boolean;
}

export interface NestIdempotencyOptions extends Omit<IdempotencyOptions, 'store'> {
  /** The name that was given to `registerPostgres`. */
  store?: string;
}

export type NestShutdownOptions = Pick<ShutdownOptions, 'delayMs' | 'timeoutMs'>;

export interface MurunaOptions extends ResilienceOptions {
  middleware?: MiddlewareOptions;
  shed?: ShedOptions;
  rateLimits?: NestRateLimitOptions[];
  concurrencyLimits?: ConcurrencyLimitOptions[];
  idempotency?: NestIdempotencyOptions[];
  shutdown?: NestShutdownOptions;
}

export interface MurunaOptionsFactory {
  createMurunaOptions(): MurunaOptions | Promise<MurunaOptions>;
}

export type MurunaAsyncOptions = ConfigurableModuleAsyncOptions<MurunaOptions, 'createMurunaOptions'>;

export interface RegisterAsyncOptions<Options>
  extends Pick<ModuleMetadata, 'imports'>,
    Pick<FactoryProvider<Omit<Options, 'name'>>, 'inject' | 'useFactory'> {
  name: string;
}

/** Checks the module's own options, and gives the rest. Each part checks what it is then given. */
export function resilienceOptionsOf(options: MurunaOptions): ResilienceOptions {
  const { middleware, shed, rateLimits, concurrencyLimits, idempotency, shutdown, ...rest } = options ?? {};
  for (const [name, list = []] of Object.entries({ rateLimits, concurrencyLimits, idempotency })) {
    if (!Array.isArray(list)) throw new ConfigError(`MurunaModule: ${name} must be a list, such as [{ name, … }].`);
  }
  for (const { name, isGlobal = false, beforeGuards = false } of rateLimits ?? []) {
    if (typeof isGlobal === 'boolean' && typeof beforeGuards === 'boolean') continue;
    throw new ConfigError(`rateLimit "${name}": isGlobal and beforeGuards must be true or false.`);
  }
  if (shutdown && ('signals' in shutdown || 'onDrained' in shutdown)) {
    throw new ConfigError("MurunaModule: shutdown takes delayMs and timeoutMs. Use Nest's own hooks for the rest.");
  }
  return rest;
}
