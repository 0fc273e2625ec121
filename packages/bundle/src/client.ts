import { validateHeaderName, validateHeaderValue } from 'node:http';
import { createSecureContext } from 'node:tls';
import { field, shapeOf } from '@muruna/control/settings';
import { CLIENT_SETTINGS, ConfigError, type Options, Policy } from '@muruna/core';
import { type ConnectionOptions, Upstream } from '@muruna/outbound';
import { z } from 'zod';
import type { NameOption } from './options.ts';
import { checkNamed, optionsSchema, type Parts } from './parts.ts';
import { isHttpUrl } from './urls.ts';

export interface ClientOptions extends NameOption, Options<typeof CLIENT_SETTINGS>, ConnectionOptions {}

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

const pem = z.union([z.string(), z.instanceof(Buffer)], { error: "the file's contents, as text or a Buffer" });

const TLS_FIELDS = {
  ca: z.union([pem, z.array(pem)], { error: "the certificates' contents, as text or Buffers" }),
  cert: pem,
  key: pem,
  pfx: z.instanceof(Buffer, { error: 'a Buffer' }),
  passphrase: z.string({ error: 'text' }),
  servername: z.string({ error: 'a host name' }),
};

const SCHEMA: z.ZodType = optionsSchema(
  {
    ...shapeOf(CLIENT_SETTINGS),
    headers: z.custom(areHeaders, {
      error: 'a plain object of header names and one-line values, or a function that returns one',
    }),
    proxy: z.custom(isHttpUrl, { error: 'the http:// or https:// URL of a proxy, with any password percent-encoded' }),
    tls: field.group(TLS_FIELDS),
    auth: z.custom((value) => typeof value === 'function', { error: 'a function that returns { token, expiresInMs }' }),
    isFailure: field.callback(),
    safeToRepeat: field.orCallback(field.flag(), 'true or false'),
  },
  {
    baseUrl: z.custom(isHttpUrl, {
      error:
        'an http:// or https:// URL with no query and any password percent-encoded, such as "http://localhost:4000"',
    }),
  },
);

/** Node.js would accept a file's path as `ca`, trust nobody, and say so only at the first call. */
function checkTls({ name, tls }: ClientOptions): void {
  if (tls === undefined) return;
  const invalid = (cause: string): ConfigError => new ConfigError(`client "${name}": ${cause}`);
  if ([tls.ca ?? []].flat().some((ca) => !ca.includes('-----BEGIN '))) {
    throw invalid("tls.ca must be a PEM file's contents, not its path. Use readFileSync(path).");
  }
  if ((tls.cert === undefined) !== (tls.key === undefined))
    throw invalid('tls.cert and tls.key go together. Give both.');
  try {
    createSecureContext(tls);
  } catch (error) {
    throw invalid(
      `tls must hold a matching certificate and key, as the files' contents (${(error as Error).message}).`,
    );
  }
}

/** Compose and many shells pass a variable that is not set as empty text. */
function withoutBlanks<T>(options: T, names: string[]): T {
  if (typeof options !== 'object' || options === null) return options;
  const blanks = Object.entries(options).filter(
    ([name, value]) => names.includes(name) && typeof value === 'string' && value.trim() === '',
  );
  return blanks.length === 0
    ? options
    : { ...options, ...Object.fromEntries(blanks.map(([name]) => [name, undefined])) };
}

export function makeUpstream(
  { runtime, settings, limitStore }: Parts,
  correlationHeader: string,
  given: ClientOptions,
): Upstream {
  let options = withoutBlanks(given, ['proxy', 'tls']);
  if (options?.tls) options = { ...options, tls: withoutBlanks(options.tls, Object.keys(TLS_FIELDS)) };
  checkNamed('client', SCHEMA, options);
  checkTls(options);
  const { name } = options;
  const policy = settings.declare(
    'client',
    name,
    { ...options },
    (resolved) => new Policy('client', name, resolved, runtime, limitStore),
  );
  return new Upstream(policy, runtime, options, correlationHeader);
}
