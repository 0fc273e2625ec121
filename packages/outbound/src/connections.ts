import { Agent, type Dispatcher, Pool, ProxyAgent } from 'undici';
import type { ConnectionOptions, TlsOptions } from './types.ts';

/** The policy does all the timing, on its own clock. */
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };

/** One client's keep-alive connections. Its bulkhead bounds how many are in use. */
export class Connections {
  /** For `baseUrl`'s origin. */
  readonly home: Dispatcher;
  readonly #options: ConnectionOptions;
  #elsewhere: Dispatcher | undefined;

  constructor(origin: URL, options: ConnectionOptions) {
    this.#options = options;
    this.home = this.#throughProxy(options.tls) ?? new Pool(origin, { ...NO_TIMEOUTS, connect: { ...options.tls } });
  }

  /** For redirects to other origins, which are not shown the client's certificate. */
  get elsewhere(): Dispatcher {
    const tls = { ca: this.#options.tls?.ca };
    this.#elsewhere ??= this.#throughProxy(tls) ?? new Agent({ ...NO_TIMEOUTS, connect: tls });
    return this.#elsewhere;
  }

  async close(): Promise<void> {
    await Promise.all([this.home.destroy(), this.#elsewhere?.destroy()]);
  }

  #throughProxy(tls: TlsOptions | undefined): Dispatcher | undefined {
    const { proxy } = this.#options;
    if (proxy === undefined) return undefined;
    // Most proxies allow CONNECT only to port 443, so plain HTTP is forwarded instead.
    return new ProxyAgent({ ...NO_TIMEOUTS, uri: proxy, requestTls: { ...tls }, proxyTunnel: false });
  }
}
