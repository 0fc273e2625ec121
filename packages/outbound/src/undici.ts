// Loading undici's main module makes its Agent the global dispatcher for good, and Node's own `fetch` then rejects
// requests that it used to send. So the parts are loaded from their own files, which have no types.
import type * as undici from 'undici';
// @ts-expect-error
import connect from 'undici/lib/api/api-connect.js';
// @ts-expect-error
import untypedBuildConnector from 'undici/lib/core/connect.js';
// @ts-expect-error
import UntypedAgent from 'undici/lib/dispatcher/agent.js';
// @ts-expect-error
import UntypedPool from 'undici/lib/dispatcher/pool.js';
// @ts-expect-error
import UntypedProxyAgent from 'undici/lib/dispatcher/proxy-agent.js';
// @ts-expect-error
import integrity from 'undici/lib/web/subresource-integrity/subresource-integrity.js';

export const Agent: typeof undici.Agent = UntypedAgent;
export const buildConnector: typeof undici.buildConnector = untypedBuildConnector;
export const Pool: typeof undici.Pool = UntypedPool;
export const ProxyAgent: typeof undici.ProxyAgent = UntypedProxyAgent;

/** A `ProxyAgent` opens its tunnels with `connect`, which only the main module adds to a pool. */
export function tunnelPool(origin: URL, options: undici.Pool.Options): undici.Pool {
  return Object.assign(new Pool(origin, options), { connect });
}

/** Whether a body passes the `integrity` option of `fetch`. */
export const matchesIntegrity: (bytes: Uint8Array, expected: string) => boolean = integrity.bytesMatch;
