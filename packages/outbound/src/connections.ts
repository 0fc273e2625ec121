import { Agent, type Dispatcher, Pool, ProxyAgent } from 'undici';
import type { ConnectionOptions, TlsOptions } from './types.ts';

/** The policy does all the timing, on its own clock. */
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };

/** An attempt cannot abort a tunnel that is still being set up, so this gets the time that undici gives a connection. */
const TUNNEL_TIMEOUT_MS = 10_000;

/** One client's keep-alive connections. */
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
    return new ProxyAgent({
      uri: proxy,
      requestTls: { ...tls },
      // Most proxies allow CONNECT only to port 443, so plain HTTP is forwarded instead.
      proxyTunnel: false,
      factory: (origin, options) => new Pool(origin, { ...options, ...NO_TIMEOUTS }),
      clientFactory: (origin, options) => new Pool(origin, { ...options, headersTimeout: TUNNEL_TIMEOUT_MS }),
    });
  }
}
