import { isIP, type LookupFunction } from 'node:net';
import { CallError } from '@muruna/core';
import type { buildConnector as Connector, Dispatcher, Pool } from 'undici';
import type { TlsOptions } from '../options.ts';
import { Agent, buildConnector } from '../undici.ts';
import { Names } from './names.ts';
import { addressFilter } from './ranges.ts';

/** Past this many open connections, each closes after its reply. */
const MAX_KEPT_ALIVE = 512;

/** A server may otherwise ask for ten minutes. */
const MAX_IDLE_MS = 4000;

/** The URL is a stranger's, so the message repeats no part of it, and no address that it led to. */
export class UrlNotAllowedError extends CallError {
  constructor(client: string, cause: string) {
    super('URL_NOT_ALLOWED', client, `${client} may not call this URL: ${cause}`);
  }
}

/** Opens connections only to addresses that are public or allowed. A socket is given the very addresses that were checked. */
export class PublicConnector {
  readonly #client: string;
  readonly #isAllowed: (address: string) => boolean;
  readonly #names = new Names();
  #open = 0;

  constructor(client: string, allowAddresses: readonly string[] | undefined) {
    this.#client = client;
    this.#isAllowed = addressFilter(allowAddresses);
  }

  agent(options: Pool.Options, tls: TlsOptions | undefined): Dispatcher {
    const connect = buildConnector({ ...tls, lookup: this.#lookup, autoSelectFamily: true });
    const checked: Connector.connector = (target, done) => {
      // Node.js looks nothing up for an address.
      if (isIP(target.hostname) && !this.#isAllowed(target.hostname)) queueMicrotask(() => done(this.#refusal(), null));
      else connect(target, done);
    };
    const agent = new Agent({ ...options, keepAliveMaxTimeout: MAX_IDLE_MS, connect: checked });
    agent.on('connect', () => this.#open++).on('disconnect', () => this.#open--);
    const dispatch = agent.dispatch.bind(agent);
    agent.dispatch = (request, handler) =>
      dispatch(this.#open < MAX_KEPT_ALIVE ? request : { ...request, reset: true }, handler);
    return agent;
  }

  close(): void {
    this.#names.close();
  }

  /** With `autoSelectFamily`, Node.js asks for all addresses, and tries them in turn. */
  readonly #lookup: LookupFunction = (name, _options, done) => {
    this.#names.addressesOf(name).then(
      (addresses) => {
        const allowed = addresses.filter(this.#isAllowed).map((address) => ({ address, family: isIP(address) }));
        done(allowed.length === 0 ? this.#refusal() : null, allowed);
      },
      (error: Error) => done(error, []),
    );
  };

  #refusal(): UrlNotAllowedError {
    return new UrlNotAllowedError(this.#client, 'it leads to an address that is neither public nor in allowAddresses.');
  }
}
