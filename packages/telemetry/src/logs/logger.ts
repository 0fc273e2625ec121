import { currentRequest } from '@muruna/core';
import { type Logger, pino } from 'pino';
import { describeError } from './describe-error.ts';

type Mixin = (...args: unknown[]) => object;

/** pino has no option for a child's mixin, and each copy of pino has its own symbol for it. */
function mixinKey(logger: object | null): symbol | undefined {
  if (logger === null) return undefined;
  const own = Object.getOwnPropertySymbols(logger).find((key) => key.description === 'pino.mixin');
  return own ?? mixinKey(Object.getPrototypeOf(logger));
}

/** A child of the application's logger whose lines carry the current request's ID. The parent is left as it was. */
export function createLogger(service: string, parent: Logger = pino()): Logger {
  const bindings = 'service' in parent.bindings() ? {} : { service };
  const logger = parent.child(bindings, { serializers: { err: (error: unknown) => describeError(error) } });
  const key = mixinKey(logger);
  if (key !== undefined) {
    const mixins = logger as unknown as Record<symbol, Mixin | undefined>;
    const inherited = mixins[key];
    mixins[key] = (...args) => ({ ...inherited?.(...args), correlationId: currentRequest()?.correlationId });
  }
  return logger;
}
