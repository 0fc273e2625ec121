import { describeError, isError } from '@muruna/core';
import type { Logger } from 'pino';
import { changePinoSetting, pinoSetting } from './pino-internals.ts';

type Fields = Record<string, unknown>;
type Method = (this: Logger, ...args: unknown[]) => unknown;
type Hooks = { logMethod?: (this: Logger, args: unknown[], method: Method, level: number) => void };

const SERIALIZERS = Symbol.for('pino.serializers');
const MAX_DEPTH = 4;

/** Reads as the description under `%o`, and as the masked message under `%s`. */
function standInFor(error: Error): object {
  const description = describeError(error);
  return Object.defineProperty(description, 'toString', { value: () => `${description.type}: ${description.message}` });
}

/** Replaces the errors in plain objects and arrays. What has none is returned as it is, and nothing is changed. */
function withoutErrors(value: unknown, depthLeft: number, isLeftAlone?: (key: string) => boolean): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const isData = Array.isArray(value) || value.constructor === Object || value.constructor === undefined;
  if (!isData && isError(value)) return standInFor(value);
  if (!isData || depthLeft === 0) return value;
  let copy: Fields | undefined;
  for (const key of Object.keys(value)) {
    const field = (value as Fields)[key];
    if (typeof field !== 'object' || isLeftAlone?.(key)) continue;
    const safe = withoutErrors(field, depthLeft - 1);
    if (safe === field) continue;
    copy ??= (Array.isArray(value) ? [...value] : { ...value }) as Fields;
    copy[key] = safe;
  }
  return copy ?? value;
}

/** A field with a serializer is that serializer's to write. */
export function maskFields(logger: Logger, fields: unknown, errorKey?: string): unknown {
  const serializers = (logger as unknown as Record<symbol, Fields | undefined>)[SERIALIZERS];
  return withoutErrors(fields, MAX_DEPTH, (key) => key === errorKey || serializers?.[key] !== undefined);
}

/** Masks a message or format argument that is an error, holds one, or quotes one of the line's `fields`. */
function maskText(part: unknown, fields: readonly unknown[]): unknown {
  if (typeof part !== 'string') return withoutErrors(part, MAX_DEPTH);
  let text = part;
  for (const field of fields) {
    const isQuoted =
      isError(field) && typeof field.message === 'string' && field.message !== '' && text.includes(field.message);
    if (isQuoted) text = text.split(field.message).join(describeError(field).message);
  }
  return text;
}

/** Makes a logger and its children write every error as `describeError` does, wherever in a call it is given. */
export function maskErrors(logger: Logger): void {
  const parent = Object.getPrototypeOf(logger) as Record<string, Method>;
  const errorKey = pinoSetting<string>(logger, 'errorKey') ?? 'err';
  const messageKey = pinoSetting<string>(logger, 'messageKey') ?? 'msg';

  function mask(writer: Logger, args: unknown[]): unknown[] {
    const given = args[0];
    if (typeof given !== 'object' || given === null) return args.map((part) => maskText(part, args));
    // pino itself knows only the errors of its own realm.
    const first = isError(given) ? { [errorKey]: given } : (given as Fields);
    const error = first[errorKey];
    const safe = [maskFields(writer, first, errorKey)];
    const fields = Object.values(first);
    for (let index = 1; index < args.length; index++) safe.push(maskText(args[index], fields));
    // Given no message, pino would copy the error's.
    const hasMessage = safe[1] !== undefined || first[messageKey] !== undefined;
    if (!hasMessage && (error as Fields | undefined)?.message !== undefined) safe[1] = describeError(error).message;
    else if (isError(args[1])) safe[1] = String(safe[1]);
    return safe;
  }

  // A logger uses its parent's methods, and so follows its level, until it is given a level of its own.
  const methods = logger as unknown as Record<string, Method>;
  for (const level of Object.keys(logger.levels.values)) {
    methods[level] = function (...args): unknown {
      return this.isLevelEnabled(level) ? parent[level]?.apply(this, mask(this, args)) : undefined;
    };
  }
  // From then on it has methods of its own, which pino builds around this hook.
  changePinoSetting<Hooks>(logger, 'hooks', (inherited) => ({
    ...inherited,
    logMethod(args, method, level): void {
      if (inherited.logMethod) inherited.logMethod.call(this, mask(this, args), method, level);
      else method.apply(this, mask(this, args));
    },
  }));
  methods.child = function (bindings, options): unknown {
    return parent.child?.call(this, maskFields(this, bindings), options);
  };
}
