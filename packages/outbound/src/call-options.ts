import { accepts, CLIENT_SETTINGS } from '@muruna/core';
import { InvalidRequestError } from './invalid-request.ts';
import type { PolicyOptions, RequestOptions } from './types.ts';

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
  if (typeof options !== 'object' || options === null) {
    throw new InvalidRequestError(client, 'the second argument must be an object of options, such as { json }.');
  }
  for (const option in options) {
    if (OPTION_NAMES.has(option)) continue;
    const known = [...OPTION_NAMES].join(', ');
    throw new InvalidRequestError(client, `there is no option "${option.slice(0, 40)}". The options are ${known}.`);
  }
  checkPolicyOptions(client, options);
  const { json, body, signal, endpoint, idempotencyKey: key } = options;
  if (endpoint !== undefined && !(typeof endpoint === 'string' && ENDPOINT.test(endpoint))) {
    throw new InvalidRequestError(client, 'endpoint must be a name of 1 to 100 printable ASCII characters.');
  }
  if (json !== undefined && body !== undefined) throw new InvalidRequestError(client, 'give json or body, not both.');
  if (signal && typeof signal.addEventListener !== 'function') {
    throw new InvalidRequestError(client, "signal must be an AbortSignal, such as a controller's .signal.");
  }
  if (key !== undefined && typeof key !== 'boolean' && !(typeof key === 'string' && IDEMPOTENCY_KEY.test(key))) {
    throw new InvalidRequestError(
      client,
      'idempotencyKey must be true, or 1 to 255 printable ASCII characters with no space at either end.',
    );
  }
}

export function checkPolicyOptions(client: string, { timeoutMs, retry, safeToRepeat }: PolicyOptions): void {
  if (!accepts(CLIENT_SETTINGS.timeoutMs.values, timeoutMs)) {
    throw new InvalidRequestError(client, 'timeoutMs must be a number of milliseconds, 1 or more.');
  }
  if (!accepts(CLIENT_SETTINGS.retry.values, retry)) {
    throw new InvalidRequestError(
      client,
      "retry must be true, false, or settings as for a client's, such as { attempts: 5 }.",
    );
  }
  if (safeToRepeat !== undefined && typeof safeToRepeat !== 'boolean' && typeof safeToRepeat !== 'function') {
    throw new InvalidRequestError(client, 'safeToRepeat must be true, false or a function.');
  }
}
