import { transactionOf } from '@muruna/bundle';
import { ConfigError } from '@muruna/core';
import { applyDecorators, type CanActivate, createParamDecorator, Inject, Optional, UseGuards } from '@nestjs/common';
import { getClientToken, getPolicyToken, getPostgresToken, RESILIENCE } from './tokens.ts';

type RouteDecorator = ClassDecorator & MethodDecorator;
type InjectDecorator = PropertyDecorator & ParameterDecorator;

/** One decorator on a class or a method. */
export interface Mark {
  readonly decorator: 'RateLimit' | 'SkipRateLimit' | 'ConcurrencyLimit' | 'Idempotent' | 'Transaction';
  readonly names: readonly string[];
}

const MARKS = 'muruna:marks';

export function marksOf(target: object): Mark[] {
  return Reflect.getMetadata(MARKS, target) ?? [];
}

/** Puts it first, because decorators are applied from the bottom up. */
function addMark(target: object, mark: Mark): void {
  Reflect.defineMetadata(MARKS, [mark, ...marksOf(target)], target);
}

/** Nest builds this for each module that uses a decorator. Without `MurunaModule`, the decorator would do nothing. */
class MurunaModuleCheck implements CanActivate {
  readonly #hasModule: boolean;

  constructor(resilience: unknown) {
    this.#hasModule = resilience !== undefined;
  }

  onModuleInit(): void {
    if (this.#hasModule) return;
    throw new ConfigError("A decorator from muruna/nest needs MurunaModule.forRoot() in the root module's imports.");
  }

  canActivate(): boolean {
    return true;
  }
}
Inject(RESILIENCE)(MurunaModuleCheck, undefined, 0);
Optional()(MurunaModuleCheck, undefined, 0);

function mark(decorator: Mark['decorator'], names: string[]): RouteDecorator {
  const isMissing = names.length === 0 && decorator !== 'SkipRateLimit';
  if (isMissing || names.some((name) => typeof name !== 'string')) {
    throw new ConfigError(`@${decorator}() takes a name. Its settings go in MurunaModule.forRoot().`);
  }
  const markTarget = (target: object, _key?: string | symbol, method?: PropertyDescriptor): void =>
    addMark(method?.value ?? target, { decorator, names });
  return applyDecorators(markTarget, UseGuards(MurunaModuleCheck));
}

/** Counts a route, or each route of a controller, in these of the module's `rateLimits`. */
export const RateLimit = (...names: [string, ...string[]]): RouteDecorator => mark('RateLimit', names);

/** Leaves out these global or controller limits, or with no name all of them. */
export const SkipRateLimit = (...names: string[]): RouteDecorator => mark('SkipRateLimit', names);

/** Applies these of the module's `concurrencyLimits`, after the guards and the rate limits. */
export const ConcurrencyLimit = (...names: [string, ...string[]]): RouteDecorator => mark('ConcurrencyLimit', names);

/** Applies one of the module's `idempotency`, after the guards and limits. A method's replaces its controller's. */
export const Idempotent = (name: string): RouteDecorator => mark('Idempotent', [name]);

/** The `pg` client in the transaction that also stores the reply, under an `@Idempotent()` that has a `store`. */
export const Transaction: () => ParameterDecorator = createParamDecorator(
  (_data, context) => transactionOf(context.switchToHttp().getResponse()),
  [(target, key) => addMark(Reflect.get(target, key as string), { decorator: 'Transaction', names: [] })],
);

export const InjectResilience = (): InjectDecorator => Inject(RESILIENCE);
export const InjectClient = (name: string): InjectDecorator => Inject(getClientToken(name));
export const InjectPolicy = (name: string): InjectDecorator => Inject(getPolicyToken(name));
export const InjectPostgres = (name: string): InjectDecorator => Inject(getPostgresToken(name));
