import { describeError, isError, maskSecrets } from '@muruna/core';
import type { Logger } from 'pino';
import { keyOf, serializersOf } from './pino-internals.ts';

type Fields = Record<string, unknown>;

const MAX_DEPTH = 4;

/** The fields in which applications commonly put an error's text. */
const ERROR_TEXT_FIELDS = ['error', 'message', 'msg', 'reason', 'stack'];
const PLACEHOLDER = /%[sdjoO]/;

/** Replaces an error. `%o` prints its description, and `%s` its masked message. */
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

/** Masks the errors in `fields`. It skips a field that has a serializer, which needs the real value. */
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

/** Applies `mask` to `part` if it is text, or else to its fields that may hold an error's text. */
function maskErrorText(part: unknown, mask: (text: string) => string): unknown {
  if (typeof part === 'string') return mask(part);
  let copy: Fields | undefined;
  for (const name of ERROR_TEXT_FIELDS) {
    const text = (part as Fields | null | undefined)?.[name];
    if (typeof text !== 'string') continue;
    const safe = mask(text);
    if (safe !== text) copy = { ...(copy ?? (part as Fields)), [name]: safe };
  }
  return copy ?? part;
}

/** Masks the plain text of a warning or an error, which is often an error's message. */
export function maskPlainText(args: unknown[]): unknown[] {
  return args.map((part, index) => {
    // Masking a placeholder would move the later arguments to the wrong placeholders.
    const isFormat = typeof part === 'string' && index < args.length - 1 && PLACEHOLDER.test(part);
    return isFormat ? part : maskErrorText(part, maskSecrets);
  });
}

/** Wraps the application's serializer of errors. It gets the real error, and the message in its result is masked. */
export function withMaskedMessage(serializer: (error: never) => unknown): (error: unknown) => unknown {
  return (error) => maskErrorText(serializer(error as never), (text) => maskText(text, [error]) as string);
}

/** Returns the function that masks a log call's arguments, so that every error is written as `describeError` does. */
export function argumentMask(logger: Logger): (writer: Logger, args: unknown[]) => unknown[] {
  const [errorKey, messageKey] = [keyOf(logger, 'errorKey'), keyOf(logger, 'messageKey')];
  return (writer, args) => {
    const given = args[0];
    if (typeof given !== 'object' || given === null) return args.map((part) => maskText(part, args));
    // pino does not recognise an error from another realm, as under Jest.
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
