import { ACCEPT_ENCODING, readableCodings } from './content-coding.ts';
import { InvalidRequestError } from './invalid-request.ts';
import type { HeaderValues } from './types.ts';

export const DEFAULT_HEADERS = { accept: '*/*', 'accept-encoding': ACCEPT_ENCODING, 'user-agent': 'muruna' };

/** These describe one connection, so an incoming request's must not be passed on. */
const HOP_BY_HOP = new Set([
  'connection',
  'expect',
  'http2-settings',
  'keep-alive',
  'proxy-authorization',
  'proxy-connection',
  'te',
  'trailer',
  'transfer-encoding',
  'upgrade',
]);

/** Not `trim`, which would also take the byte 0xA0 off the end of UTF-8 text. */
const OUTER_SPACE = /^[\t\n\r ]+|(?<![\t\n\r ])[\t\n\r ]+$/g;

/** The header for a URL's user and password, which are percent-encoded. */
export function basicAuthorization(username: string, password: string): string {
  return `Basic ${Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64')}`;
}

/** Lays `values` over `headers`, with lower-case names. */
export function addHeaders(
  client: string,
  headers: Record<string, string>,
  values: HeaderValues | Headers | undefined,
): void {
  if (values === undefined || values === null) return;
  if (typeof values !== 'object') throw new InvalidRequestError(client, 'headers must be an object.');
  if (values instanceof Promise) {
    throw new InvalidRequestError(client, "a call's headers must be an object, not a promise. Await it first.");
  }
  for (const [given, value] of Symbol.iterator in values ? (values as Headers) : Object.entries(values)) {
    const name = given.toLowerCase();
    if (value === undefined || value === null) delete headers[name];
    else if (typeof value === 'function' || (typeof value === 'object' && !Array.isArray(value)))
      throw new InvalidRequestError(client, 'a header value is an object or a function. Pass text or a number.');
    else if (name === 'accept-encoding') headers[name] = readableCodings(String(value));
    else if (!HOP_BY_HOP.has(name)) headers[name] = String(value).replace(OUTER_SPACE, '');
  }
}
