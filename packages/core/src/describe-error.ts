import { types } from 'node:util';
import { CallError, UpstreamStatusError } from './errors.ts';

export interface ErrorDescription {
  readonly type: string;
  readonly message: string;
  readonly code?: string | number | undefined;
  readonly dependency?: string;
  readonly attempts?: number;
  readonly mayHaveApplied?: boolean;
  readonly upstreamStatus?: number | undefined;
  readonly stack?: string;
  readonly cause?: ErrorDescription | undefined;
  readonly errors?: readonly ErrorDescription[] | undefined;
}

const MAX_CAUSES = 4;
const MAX_AGGREGATED = 4;
const MAX_TEXT = 4000;

const SECRET_NAME = '(?:pass(?:word|wd|phrase)|pwd|secret|(?<!unexpected )token|(?:api|access|secret|private)[_-]?key)';

/** `password="a b"`, or `"apiKey":"a"`. The quotes are escaped in JSON that is inside JSON. */
const QUOTED_VALUE = new RegExp(String.raw`(${SECRET_NAME}(?:\\?["'])? ?(?::|=>?) ?(\\?["']))(?:(?!\2)\\?.)*`, 'gis');

/** `password=a`. With a colon and no quotes it is usually prose, as in "Invalid token: expired". */
const BARE_VALUE = new RegExp(String.raw`(${SECRET_NAME}=)(?!\[redacted\]|\\?["'])\S+`, 'gi');

/** Where messages commonly quote a secret: a URL's password or query, a token, a named value, a failed parse or query. */
const QUOTED_SECRETS: [RegExp, string][] = [
  [/(?<=:\/\/)[^\s/]+@/g, '[redacted]@'],
  [/(?<=[?&][\w.%[\]-]{1,64}=)[^\s&'"]+/g, '[redacted]'],
  [/(?<=\bBearer )[\w.~+/=-]{8,}/g, '[redacted]'],
  // A plain word, as in "Basic subscription", is not Base64.
  [/(?<=\bBasic )(?![A-Z]?[a-z]+(?![\w+/=]))[\w.~+/=-]{8,}/g, '[redacted]'],
  [/(?:Unexpected token |").* is not valid JSON/s, 'The input is not valid JSON'],
  [/".*"(?= is an invalid header value)/s, '[redacted]'],
  [/(?<=\bFailed query: ).*\nparams: .*/s, '[redacted]'],
  [/(?<=Failed to decode param ).*/s, '[redacted]'],
  [QUOTED_VALUE, '$1[redacted]'],
  [BARE_VALUE, '$1[redacted]'],
];

/** Half a secret matches no pattern, so a word that the cut would split is dropped. */
function cut(text: string): string {
  return text.length > MAX_TEXT ? `${text.slice(0, Math.max(0, text.lastIndexOf(' ', MAX_TEXT - 1)))}…` : text;
}

function scrub(text: string): string {
  return QUOTED_SECRETS.reduce((safe, [secret, mask]) => safe.replace(secret, mask), cut(text));
}

/** Masks text as an error's message is masked. Long text stays whole if its start holds no secret. */
export function maskSecrets(text: string): string {
  const safe = scrub(text);
  return safe === cut(text) ? text : safe;
}

/** Code that copies a reply's JSON onto an error can leave anything in any of its fields. */
function textOf(field: unknown): string {
  return typeof field === 'object' && field !== null ? '' : String(field ?? '');
}

/** Node.js writes a stack when it is first read, and throws if the message or name cannot be made into text. */
function stackOf(error: Error): string {
  try {
    return textOf(error.stack);
  } catch {
    return '';
  }
}

/** Under Jest, Node's own errors come from another realm, where `Error` is another class. */
export function isError(value: unknown): value is Error {
  return (
    value instanceof Error ||
    (typeof value === 'object' && value !== null && 'stack' in value && types.isNativeError(value))
  );
}

/** Records a fixed list of fields. Errors from other libraries carry whole requests, credentials and all. */
export function describeError(error: unknown, causesLeft: number = MAX_CAUSES): ErrorDescription {
  if (!isError(error)) {
    const text = typeof error === 'object' ? (error as { message?: unknown } | null)?.message : String(error);
    return { type: typeof error, message: typeof text === 'string' ? scrub(text) : 'A value that is not an Error' };
  }
  const { code, errors } = error as { code?: unknown; errors?: unknown };
  const type = textOf(error.constructor?.name) || 'Error';
  const [rawMessage, rawStack] = [textOf(error.message), stackOf(error)];
  const message = scrub(rawMessage);
  const frames = rawStack.slice(rawStack.indexOf(rawMessage) + rawMessage.length);
  return {
    type,
    message,
    code: typeof code === 'string' || typeof code === 'number' ? code : undefined,
    ...(error instanceof CallError && {
      dependency: error.dependency,
      attempts: error.attempts,
      mayHaveApplied: error.mayHaveApplied,
    }),
    upstreamStatus: error instanceof UpstreamStatusError ? error.upstreamStatus : undefined,
    stack: [`${type}: ${message}`, ...(frames.match(/^ {4}at .*/gm) ?? [])].join('\n'),
    cause: error.cause === undefined || causesLeft === 0 ? undefined : describeError(error.cause, causesLeft - 1),
    errors:
      (error instanceof AggregateError || type === 'AggregateError') && Array.isArray(errors) && causesLeft > 0
        ? errors.slice(0, MAX_AGGREGATED).map((inner) => describeError(inner, 0))
        : undefined,
  };
}
