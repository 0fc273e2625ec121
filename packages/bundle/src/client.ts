import { createSecureContext } from 'node:tls';
import { optionsCheck } from '@muruna/control/settings';
import { CLIENT_SETTINGS, ConfigError, NAMED, type Named, type Options, Policy } from '@muruna/core';
import { CONNECTION_OPTIONS, type ConnectionOptions, TLS_OPTIONS, Upstream } from '@muruna/outbound';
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

export function makeUpstream(
  { runtime, settings, limitStore }: Parts,
  correlationHeader: string,
  given: ClientOptions,
): Upstream {
  let options = withoutBlanks(given, ['proxy', 'tls']);
  if (options?.tls) options = { ...options, tls: withoutBlanks(options.tls, Object.keys(TLS_OPTIONS)) };
  checkOptions(options);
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
