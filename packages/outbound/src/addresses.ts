import dns from 'node:dns';
import { promisify } from 'node:util';
import { inTime, type Runtime } from '@muruna/core';
import { isMocked } from './mocks.ts';

const REFRESH_MS = 5000;

/** After a quiet spell this long, an address may belong to another service, so calls wait for the answer. */
const STALE_MS = 30_000;

/** The longest that calls wait for a look-up, and the oldest result that a retry may use. */
const WAIT_MS = 1000;

/** One host name's addresses. Calls refresh them, one look-up at a time, and a look-up that fails changes nothing. */
export class HostAddresses {
  /** Oldest first, so that the order of an answer moves no traffic. */
  addresses: readonly string[] = [];
  readonly #host: string;
  readonly #runtime: Runtime;
  readonly #onChange: () => void;
  #askedAt = -Infinity;
  #isAsking = false;
  #wait: Promise<unknown> | undefined;

  constructor({ hostname }: URL, runtime: Runtime, onChange: () => void) {
    this.#host = hostname.replace(/^\[|\]$/g, '');
    this.#runtime = runtime;
    this.#onChange = onChange;
  }

  /** Gives what the attempt should wait for, if anything. It never rejects. */
  refresh(isRetry: boolean): Promise<unknown> | undefined {
    const { clock, alarms } = this.#runtime;
    const ageMs = clock.now() - this.#askedAt;
    if (this.#isAsking || ageMs < (isRetry ? WAIT_MS : REFRESH_MS) || isMocked()) return this.#wait;
    this.#askedAt = clock.now();
    const answered = this.#lookUp();
    if (!isRetry && ageMs < STALE_MS) return undefined;
    const done = (): void => {
      this.#wait = undefined;
    };
    this.#wait = inTime(alarms, WAIT_MS, () => answered, Error).then(done, done);
    return this.#wait;
  }

  async #lookUp(): Promise<void> {
    this.#isAsking = true;
    const found = await promisify(dns.lookup)(this.#host, { all: true, hints: dns.ADDRCONFIG }).catch(() => []);
    this.#isAsking = false;
    // A host with an address in each family is one replica, not two.
    const wanted = Math.min(...found.map(({ family }) => family));
    const current = found.filter(({ family }) => family === wanted).map(({ address }) => address);
    if (current.length === 0) return;
    this.addresses = [...new Set([...this.addresses.filter((address) => current.includes(address)), ...current])];
    this.#onChange();
  }
}
