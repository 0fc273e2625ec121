import { validateHeaderName, validateHeaderValue } from 'node:http';
import { type CodeOptions, isHttpUrl, type Options, setting } from '@muruna/core';
import { isAddressOrSubnet } from './any-origin/ranges.ts';
import type { Auth, HeaderValues, ReceivedReply, SafeToRepeat } from './types.ts';

function areHeaders(value: unknown): boolean {
  if (typeof value === 'function') return true;
  if (typeof value !== 'object' || value === null || Symbol.iterator in value) return false;
  try {
    for (const [name, text] of Object.entries(value)) {
      validateHeaderName(name);
      if (typeof text === 'object' || typeof text === 'function') return false;
      validateHeaderValue(name, String(text).trim());
    }
    return true;
  } catch {
    return false;
  }
}

type Pem = string | Buffer;

const isPem = (value: unknown): boolean => typeof value === 'string' || Buffer.isBuffer(value);
const pem = setting.custom<Pem>("the file's contents, as text or a Buffer", isPem);

export const TLS_OPTIONS = {
  /** Replaces Node's list of trusted authorities. */
  ca: setting.custom<Pem | Pem[]>("the certificates' contents, as text or Buffers", (ca) => [ca].flat().every(isPem)),
  cert: pem,
  key: pem,
  pfx: setting.custom<Buffer>('a Buffer', Buffer.isBuffer),
  passphrase: setting.text('text'),
  servername: setting.text('a host name'),
};

export type TlsOptions = Options<typeof TLS_OPTIONS>;

export const CONNECTION_OPTIONS = {
  /**
   * One URL, or a list of replicas. Its path, if any, goes before every call's. A user and password in it are sent as
   * Basic authentication.
   */
  baseUrl: setting.custom<string | readonly string[]>(
    'an http:// or https:// URL with no query and any password percent-encoded, such as "http://localhost:4000", or a list of them',
    (urls) => [urls].flat().every(isHttpUrl),
  ),
  /** In place of `baseUrl`: each call gives a whole URL, which must lead to a public address. */
  anyOrigin: setting.flag(),
  /** Addresses or subnets that an `anyOrigin` client may reach besides public ones. */
  allowAddresses: setting.custom<readonly string[]>(
    'a list of addresses or subnets, such as ["10.1.0.0/16"]',
    (list) => Array.isArray(list) && list.every(isAddressOrSubnet),
  ),
  /** Each address of the host name is a replica. */
  resolve: setting.flag(),
  /** Sent with every call. A function is asked once for each call. */
  headers: setting.custom<HeaderValues | (() => HeaderValues | Promise<HeaderValues>)>(
    'a plain object of header names and one-line values, or a function that returns one',
    areHeaders,
  ),
  /** Fetches a token, which all calls share and send as a bearer token. */
  auth: setting.callback<Auth>('a function that returns { token, expiresInMs }'),
  /** Whether a response shows that the dependency is failing. Undefined leaves that to the status. */
  isFailure: setting.callback<(reply: ReceivedReply) => boolean | undefined>(),
  /** A POST that only reads may be retried and hedged. */
  safeToRepeat: setting.orCallback<boolean, Exclude<SafeToRepeat, boolean>>(setting.flag(), 'true or false'),
  tls: setting.object(TLS_OPTIONS),
  /** The URL of an HTTP or HTTPS proxy. Empty text means none. */
  proxy: setting.custom<string>('the http:// or https:// URL of a proxy, with any password percent-encoded', isHttpUrl),
};

export type ConnectionOptions = CodeOptions<typeof CONNECTION_OPTIONS>;
