import { currentRequest, describeError, type RequestRecord } from '@muruna/core';
import { isSpanContextValid, type Span, trace } from '@opentelemetry/api';
import { type Logger, levels, stdSerializers } from 'pino';
import { registeredProviders } from '../sdk.ts';
import { contextFor } from '../tracing/traced.ts';
import { argumentMask, maskFields, maskPlainText, withMaskedMessage } from './mask-errors.ts';
import { pinoKey, serializersOf } from './pino-internals.ts';
import { standardOutputLogger } from './standard-output.ts';

type Fields = Record<string, unknown>;
type Method = (this: RequestLogger, ...args: unknown[]) => unknown;
type Mixin = (fields: object, level: number, logger: RequestLogger) => Fields;

/** Ties a logger and its children to one request, wherever they are used. */
export const OWN_REQUEST = Symbol('muruna.request');
/** Fields for every line. Unlike pino's bindings, a line's own field of the same name replaces one. */
export const DEFAULT_FIELDS = Symbol('muruna.defaultFields');
/** Receives what a serializer, a mixin or the destination throws, so that the log call itself does not throw. */
export const ON_THROW = Symbol('muruna.onThrow');

export type RequestLogger = Logger & {
  [OWN_REQUEST]?: RequestRecord;
  [DEFAULT_FIELDS]?: Fields;
  [ON_THROW]?: (error: unknown) => void;
};

/** The names are OpenTelemetry's, so its own instrumentation of pino adds no second pair. */
export function addTraceIds(fields: Fields, span: Span | undefined): Fields {
  const ids = span?.spanContext();
  if (ids === undefined || !isSpanContextValid(ids)) return fields;
  fields.trace_id = ids.traceId;
  fields.span_id = ids.spanId;
  return fields;
}

function withIds(inherited: Mixin | undefined): Mixin {
  return (given, level, logger) => {
    // On Node.js 20, adding to an object that a spread has made costs 3 µs.
    const fields = Object.assign({}, inherited?.(given, level, logger), logger[DEFAULT_FIELDS]);
    const request = logger[OWN_REQUEST] ?? currentRequest();
    if (request?.logFields !== undefined) Object.assign(fields, maskFields(logger, request.logFields));
    if (request !== undefined) fields.correlationId = request.correlationId;
    if (registeredProviders()?.trace === undefined) return fields;
    return addTraceIds(fields, trace.getSpan(contextFor(request)));
  };
}

/** pino's own serializers, from any copy, write every field of an error. They mark their output with `raw`. */
function isPinos(serializer: (error: never) => unknown): boolean {
  const names = [stdSerializers.err.name, stdSerializers.errWithCause.name];
  return names.includes(serializer.name) && 'raw' in Object(serializer(new Error() as never));
}

/** Makes a logger and its children mask what they are given. */
function maskCalls(logger: Logger, parent: Logger): void {
  const mask = argumentMask(logger);
  const inherited = parent as unknown as Record<string, Method>;

  // A logger uses its parent's methods, and so follows its level. Given a level, it gets methods of its own.
  function wrapLevels(target: Logger): void {
    const methods = target as unknown as Record<string, Method>;
    for (const [level, value] of Object.entries(target.levels.values)) {
      // Text below this level is left alone: it is most of the log, and may show a link with its token on purpose.
      const isAboutFailure = value >= (levels.values.warn as number);
      const own = Object.hasOwn(target, level) ? methods[level] : undefined;
      methods[level] = function (...args): void {
        try {
          if (!this.isLevelEnabled(level)) return;
          const safe = mask(this, args);
          (own ?? inherited[level])?.apply(this, isAboutFailure ? maskPlainText(safe) : safe);
        } catch (error) {
          if (this[ON_THROW] === undefined) throw error;
          this[ON_THROW](error);
        }
      };
    }
  }

  const child: Method = function (bindings, options) {
    const made = inherited.child?.call(this, maskFields(this, bindings), options) as Logger;
    // Before 9.13, pino gives every child methods of its own.
    if (Object.hasOwn(made, made.level)) wrapLevels(made);
    return made;
  };
  wrapLevels(logger);
  Object.defineProperty(Object.assign(logger, { child }), 'level', {
    configurable: true,
    get(): string {
      return Reflect.get(parent, 'level', this);
    },
    set(level: string): void {
      Reflect.set(parent, 'level', level, this);
      wrapLevels(this);
    },
  });
}

/** A child of the application's logger whose lines carry the current request's IDs. The parent is left as it was. */
export function createLogger(service: string, parent: Logger = standardOutputLogger(), level?: string): Logger {
  const bindings = 'service' in parent.bindings() ? {} : { service };
  const { err } = serializersOf(parent);
  const isOwn = err !== undefined && !isPinos(err);
  const serializers = { err: isOwn ? withMaskedMessage(err) : (error: unknown) => describeError(error) };
  const logger = parent.child(bindings, { serializers } as object);
  const mixin = pinoKey(logger, 'mixin');
  if (mixin !== undefined) Reflect.set(logger, mixin, withIds(Reflect.get(logger, mixin)));
  maskCalls(logger, parent);
  if (level !== undefined) logger.level = level.trim().toLowerCase();
  return logger;
}
