import { describeError, isError } from '@muruna/core';
import type { Logger } from 'pino';
import { keyOf, serializersOf } from './pino-internals.ts';

type Fields = Record<string, unknown>;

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
  const serializers = serializersOf(logger);
  return withoutErrors(fields, MAX_DEPTH, (key) => key === errorKey || serializers[key] !== undefined);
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

/** Returns the function that masks a log call's arguments, so that every error is written as `describeError` does. */
export function argumentMask(logger: Logger): (writer: Logger, args: unknown[]) => unknown[] {
  const [errorKey, messageKey] = [keyOf(logger, 'errorKey'), keyOf(logger, 'messageKey')];
  return (writer, args) => {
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
  };
}
