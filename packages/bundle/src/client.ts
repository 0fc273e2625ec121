import { createSecureContext } from 'node:tls';
import { optionsCheck } from '@muruna/control/settings';
import { CLIENT_SETTINGS, ConfigError, MAX_REPLICAS, NAMED, type Named, type Options, Policy } from '@muruna/core';
import { CONNECTION_OPTIONS, type ConnectionOptions, sharedCredential, TLS_OPTIONS, Upstream } from '@muruna/outbound';
import { withoutBlanks } from './options.ts';
import type { Parts } from './parts.ts';

export interface ClientOptions extends Named, Options<typeof CLIENT_SETTINGS>, ConnectionOptions {}

const checkOptions = optionsCheck('client', NAMED, CLIENT_SETTINGS, CONNECTION_OPTIONS);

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

function checkAnyOrigin({
  name,
  baseUrl,
  resolve,
  auth,
  headers = {},
  tls,
  proxy,
  allowAddresses,
}: ClientOptions): void {
  const invalid = (cause: string): ConfigError => new ConfigError(`client "${name}": ${cause}`);
  const [forOne] =
    Object.entries({ baseUrl, resolve, auth, 'tls.servername': tls?.servername }).find(([, is]) => is) ?? [];
  if (forOne)
    throw invalid(
      `${forOne} is for a client with one dependency, and cannot be used with anyOrigin. Remove one of them.`,
    );
  const mistake = sharedCredential(headers);
  if (mistake !== undefined) throw invalid(mistake);
  if (proxy && !['0.0.0.0/0', '::/0'].every((all) => allowAddresses?.includes(all))) {
    throw invalid(
      'a proxy chooses the address, so anyOrigin cannot check it. If the proxy refuses private addresses itself, set allowAddresses: ["0.0.0.0/0", "::/0"].',
    );
  }
}

/** No message quotes more than an origin, because the rest of a URL can hold a secret. */
function checkReplicas({ name, baseUrl, resolve, proxy, allowAddresses }: ClientOptions): void {
  const invalid = (cause: string): ConfigError => new ConfigError(`client "${name}": ${cause}`);
  if (baseUrl === undefined)
    throw invalid(
      'baseUrl must be an http:// or https:// URL, but it is missing. For whole URLs, set anyOrigin: true.',
    );
  if (allowAddresses) throw invalid('allowAddresses works only with anyOrigin: true. Remove it.');
  const urls = [baseUrl].flat().map((url) => new URL(url));
  const [first] = urls;
  if (first === undefined) throw invalid('baseUrl is an empty list. Give at least one URL.');
  if (urls.length > MAX_REPLICAS) throw invalid(`baseUrl can list ${MAX_REPLICAS} replicas, not ${urls.length}.`);
  if (resolve && proxy) throw invalid('resolve cannot be used with proxy, which chooses the address. Remove one.');
  for (const [index, { href, origin, pathname, username, password }] of urls.entries()) {
    if (/,(?:%20)*https?:?\/\//.test(href)) throw invalid("baseUrl has several URLs in one string. Use split(',').");
    if (urls.findIndex((url) => url.origin === origin) < index) throw invalid(`baseUrl lists ${origin} twice.`);
    const differ = (part: string): ConfigError =>
      invalid(`every baseUrl needs the same ${part}, but ${first.origin} and ${origin} differ.`);
    if (pathname.replace(/\/$/, '') !== first.pathname.replace(/\/$/, '')) throw differ('path');
    if (username !== first.username || password !== first.password) throw differ('user and password');
  }
}

export function makeUpstream(
  { runtime, settings, limitStore }: Parts,
  correlationHeader: string,
  given: ClientOptions,
): Upstream {
  let options = withoutBlanks(given, ['proxy', 'tls']);
  if (options?.tls) options = { ...options, tls: withoutBlanks(options.tls, Object.keys(TLS_OPTIONS)) };
  checkOptions(options);
  checkTls(options);
  if (options.anyOrigin) checkAnyOrigin(options);
  else checkReplicas(options);
  const { name } = options;
  const policy = settings.declare(
    'client',
    name,
    { ...options },
    (resolved) => new Policy('client', name, resolved, runtime, limitStore, options.anyOrigin),
  );
  return new Upstream(policy, runtime, options, correlationHeader);
}
