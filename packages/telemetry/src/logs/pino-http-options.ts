import type { IncomingMessage } from 'node:http';
import { ConfigError } from '@muruna/core';
import { type Logger, pino, stdSerializers } from 'pino';
import type { Options } from 'pino-http';
import { createLogger } from './logger.ts';
import { withMaskedMessage } from './mask-errors.ts';
import { keyOf, serializersOf } from './pino-internals.ts';

type Serializer = (value: never) => unknown;
export type Report = (name: string, error: unknown) => void;

/** The options that pino-http itself reads. It gives the rest to pino. */
const FOR_PINO_HTTP =
  /^(logger|stream|genReqId|useLevel|autoLogging|(wrapS|s)erializers|quietRe[qs]Logger|custom(Props|LogLevel|AttributeKeys|(Received|Success|Error)(Message|Object)))$/;

/** pino ignores its other options on a child. */
const FOR_CHILD = ['level', 'redact', 'formatters', 'customLevels', 'msgPrefix'];

/** Marks a value that is already serialized, so that the logger's serializer skips it. */
const SERIALIZED = Symbol('muruna.serialized');

export function serialized(value: unknown): object | undefined {
  if (value === undefined) return undefined;
  return { [SERIALIZED]: value, ...(value as object) };
}

/** Copies `hooks`, with functions that give undefined where they would throw or reject. */
export function guarded<Hooks extends object>(hooks: Hooks, report: Report): Hooks {
  const guard = (name: string, hook: (...args: unknown[]) => unknown, ...args: unknown[]): unknown => {
    try {
      const result = hook(...args);
      return result instanceof Promise ? void result.catch((error) => report(name, error)) : result;
    } catch (error) {
      return void report(name, error);
    }
  };
  const given = Object.entries(hooks).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    given.map(([name, value]) => [name, typeof value === 'function' ? guard.bind(null, name, value) : value]),
  ) as Hooks;
}

/** The logger that pino-http makes its child of, and pino's options for that child. */
export function loggerOptions(service: string, ours: Logger, options: Options): Options & { logger: Logger } {
  const { logger = ours, stream, transport } = options;
  const forPino = Object.fromEntries(Object.entries(options).filter(([name]) => !FOR_PINO_HTTP.test(name)));
  if (logger === ours && (stream ?? transport)) return { logger: createLogger(service, pino(forPino, stream)) };

  const misplaced = Object.keys(forPino).find((name) => !FOR_CHILD.includes(name));
  if (misplaced !== undefined) {
    const cure = "If it is one of pino's options, give it to the pino() that you pass to createResilience() as logger.";
    throw new ConfigError(`middleware(): pinoHttp.${misplaced} would have no effect. ${cure}`);
  }
  return { ...forPino, logger: logger === ours ? ours : createLogger(service, logger) };
}

export interface Fields {
  readonly keys: Record<'req' | 'res' | 'err' | 'responseTime', string>;
  readonly serializers: Record<string, Serializer | undefined>;
  /** The `req` field that Muruna adds to a request's lines. It skips the logger's serializer, which may write headers. */
  describeRequest(req: IncomingMessage): object | undefined;
  readonly hasResponseSerializer: boolean;
}

/** A serializer comes from `options`, or else from the logger, or else writes nothing that can hold a secret. */
export function fieldOptions(logger: Logger, options: Options, report: Report): Fields {
  const { serializers: given = {}, wrapSerializers = true, customAttributeKeys = {} } = options;
  const defaultKeys = { req: 'req', res: 'res', err: keyOf(logger, 'errorKey'), responseTime: 'responseTime' };
  const keys = { ...defaultKeys, ...guarded(customAttributeKeys as object, report) };
  const { wrapRequestSerializer, wrapResponseSerializer, wrapErrorSerializer } = stdSerializers;
  const wrappers = { req: wrapRequestSerializer, res: wrapResponseSerializer, err: wrapErrorSerializer };
  const wrapped: Fields['serializers'] = { ...given };
  for (const name of ['req', 'res', 'err'] as const) {
    const own = given[keys[name]] ?? given[name];
    const serializer = own && wrapSerializers ? wrappers[name](own) : own;
    wrapped[keys[name]] = serializer && name === 'err' ? withMaskedMessage(serializer) : serializer;
  }
  const custom = guarded(wrapped, (name, error) => report(`serializers.${name}`, error));
  const inherited = serializersOf(logger);
  const briefRequest = (req?: IncomingMessage): object => ({ method: req?.method });
  const briefResponse = (res?: { statusCode: number }): object => ({ statusCode: res?.statusCode });
  const serializerFor = (key: string, brief: Serializer): Serializer => {
    const serializer = custom[key] ?? inherited[key] ?? brief;
    return (value) => (value?.[SERIALIZED] !== undefined ? value[SERIALIZED] : serializer(value));
  };
  return {
    keys,
    serializers: {
      [keys.err]: inherited[keys.err] ?? inherited.err,
      req: inherited.req ?? briefRequest,
      res: inherited.res ?? briefResponse,
      ...custom,
      [keys.req]: serializerFor(keys.req, briefRequest),
      [keys.res]: serializerFor(keys.res, briefResponse),
    },
    describeRequest: (req) => serialized((custom[keys.req] ?? briefRequest)(req as never)),
    hasResponseSerializer: keys.res in custom,
  };
}
