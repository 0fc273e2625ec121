import { accepts, CLIENT_SETTINGS } from '@muruna/core';
import { InvalidRequestError } from './invalid-request.ts';
import type { RequestOptions } from './types.ts';

const OPTION_NAMES = new Set([
  'params',
  'endpoint',
  'query',
  'headers',
  'json',
  'body',
  'signal',
  'idempotencyKey',
  'fallback',
  'timeoutMs',
  'retry',
  'safeToRepeat',
]);
const ENDPOINT = /^(?! )[ -~]{1,100}(?<! )$/;
const IDEMPOTENCY_KEY = /^(?! )[ -~]{1,255}(?<! )$/;

/** Catches, among other slips, `post(path, data)` as axios takes it, which would otherwise send nothing. */
export function checkOptions(client: string, options: RequestOptions<unknown>): void {
  const mistake = mistakeIn(options);
  if (mistake !== undefined) throw new InvalidRequestError(client, mistake);
}

function mistakeIn(options: RequestOptions<unknown>): string | undefined {
  if (typeof options !== 'object' || options === null) {
    return 'the second argument must be an object of options, such as { json }.';
  }
  for (const option in options) {
    if (OPTION_NAMES.has(option)) continue;
    return `there is no option "${option.slice(0, 40)}". The options are ${[...OPTION_NAMES].join(', ')}.`;
  }
  const { timeoutMs, retry, safeToRepeat, json, body, signal, endpoint, idempotencyKey: key } = options;
  if (!accepts(CLIENT_SETTINGS.timeoutMs.values, timeoutMs)) {
    return 'timeoutMs must be a number of milliseconds, 1 or more.';
  }
  if (!accepts(CLIENT_SETTINGS.retry.values, retry)) {
    return "retry must be true, false, or settings as for a client's, such as { attempts: 5 }.";
  }
  if (safeToRepeat !== undefined && typeof safeToRepeat !== 'boolean' && typeof safeToRepeat !== 'function') {
    return 'safeToRepeat must be true, false or a function.';
  }
  if (endpoint !== undefined && !(typeof endpoint === 'string' && ENDPOINT.test(endpoint))) {
    return 'endpoint must be a name of 1 to 100 printable ASCII characters.';
  }
  if (json !== undefined && body !== undefined) return 'give json or body, not both.';
  if (signal && typeof signal.addEventListener !== 'function') {
    return "signal must be an AbortSignal, such as a controller's .signal.";
  }
  if (key !== undefined && typeof key !== 'boolean' && !(typeof key === 'string' && IDEMPOTENCY_KEY.test(key))) {
    return 'idempotencyKey must be true, or 1 to 255 printable ASCII characters with no space at either end.';
  }
  return undefined;
}
