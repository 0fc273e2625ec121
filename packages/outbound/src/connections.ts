import { isIP, type LookupFunction } from 'node:net';
import { type Clock, sleep } from '@muruna/core';
import type { Dispatcher } from 'undici';
import { PublicConnector } from './any-origin/connector.ts';
import type { ConnectionOptions, TlsOptions } from './options.ts';
import { Agent, Pool, ProxyAgent, tunnelPool } from './undici.ts';

/** The policy does all the timing, on its own clock. */
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };

/** An attempt cannot abort a tunnel that is still being set up, so this gets the time that undici gives a connection. */
const TUNNEL_TIMEOUT_MS = 10_000;

/** A busy connection never closes by itself, so its host's name would never be looked up again. */
const MAX_AGE_MS = 60_000;

const CLOSE_WAIT_MS = 250;

/** The request and TLS still name the host. */
function always(address: string): LookupFunction {
  const family = isIP(address);
  return (_host, { all }, done) => process.nextTick(done, null, all ? [{ address, family }] : address, family);
}

/** A client's keep-alive connections to one replica, or to whatever origins a connector allows. */
export class Connections {
  readonly #origin: URL | PublicConnector;
  readonly #options: ConnectionOptions;
  readonly #clock: Clock;
  readonly #address: string | undefined;
  /** These take no new requests, and close once those in flight have ended. */
  readonly #retired = new Set<Dispatcher>();
  #home: Dispatcher;
  #elsewhere: Dispatcher | undefined;
  #renewAt: number;
  #isClosed = false;

  constructor(origin: URL | PublicConnector, options: ConnectionOptions, clock: Clock, address?: string) {
    this.#address = address;
    this.#origin = origin;
    this.#options = options;
    this.#clock = clock;
    this.#home = this.#newHome();
    this.#renewAt = clock.now() + MAX_AGE_MS;
  }

  /** For the origin that a call names. */
  get home(): Dispatcher {
    if (this.#clock.now() >= this.#renewAt) this.renew();
    return this.#home;
  }

  /** For redirects to other origins, which are not shown the client's certificate. */
  get elsewhere(): Dispatcher {
    const tls = { ca: this.#options.tls?.ca };
    this.#elsewhere ??= this.#throughProxy(tls) ?? this.#newAgent(tls);
    return this.#elsewhere;
  }

  /** Later requests get new connections. */
  renew(): void {
    if (this.#isClosed) return;
    for (const old of [this.#home, this.#elsewhere]) {
      if (old === undefined) continue;
      this.#retired.add(old);
      old.close(() => this.#retired.delete(old));
    }
    this.#home = this.#newHome();
    this.#elsewhere = undefined;
    this.#renewAt = this.#clock.now() + MAX_AGE_MS;
  }

  /** Resolves once the requests in flight have ended. */
  async drain(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled([this.#home, this.#elsewhere, ...this.#retired].map((dispatcher) => dispatcher?.close()));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const destroyed = [this.#home, this.#elsewhere, ...this.#retired].map((dispatcher) => dispatcher?.destroy());
    // undici reports through `queueMicrotask`, which Jest's fake timers hold back for good.
    await Promise.race([Promise.all(destroyed), sleep(CLOSE_WAIT_MS, undefined, { ref: false })]);
  }

  #newHome(): Dispatcher {
    const { tls } = this.#options;
    if (this.#origin instanceof PublicConnector) return this.#throughProxy(tls) ?? this.#newAgent(tls);
    const connect = { ...tls, ...(this.#address && { lookup: always(this.#address) }) };
    return this.#throughProxy(tls) ?? new Pool(this.#origin, { ...NO_TIMEOUTS, connect });
  }

  #newAgent(tls: TlsOptions | undefined): Dispatcher {
    if (this.#origin instanceof PublicConnector) return this.#origin.agent(NO_TIMEOUTS, tls);
    return new Agent({ ...NO_TIMEOUTS, connect: { ...tls } });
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
      clientFactory: (origin, options) => tunnelPool(origin, { ...options, headersTimeout: TUNNEL_TIMEOUT_MS }),
    });
  }
}
