import { randomUUID } from 'node:crypto';
import {
  CallError,
  currentWrites,
  describeError,
  inTime,
  type Runtime,
  runCountingWrites,
  runInRequest,
  Writes,
} from '@muruna/core';
import type { Auth, Token } from './types.ts';

const FETCH_LIMIT_MS = 10_000;

/** The share of a token's life after which the next one is fetched. */
const RENEW_AFTER = 0.75;

/** Without it, a token that claims to have expired would be fetched again for every call. */
const MIN_LIFE_MS = 1000;

/** The wait after a failed fetch doubles from the first to the second. */
const MIN_BACKOFF_MS = 1000;
const MAX_BACKOFF_MS = 10_000;

/** After a refresh that did not fix a 401, no other 401 causes one for this long. */
const USELESS_REFRESH_PAUSE_MS = 10_000;

const TOKEN = /^[!-~]+$/;

/** One client's bearer token. Calls drive its renewal, so an idle client fetches nothing. */
export class Tokens {
  /** Stands for the token in a call's headers, so that a call can replace or remove it as it can any other header. */
  readonly placeholder: string = randomUUID();
  /** The value for `Authorization`. */
  header = '';
  readonly #client: string;
  readonly #auth: Auth;
  readonly #runtime: Runtime;
  #expiresAt = -Infinity;
  #renewAt = -Infinity;
  #fetching: Promise<void> | undefined;
  /** Counts the writes that `auth` is making, so that they count for no request. */
  #fetchWrites: Writes | undefined;
  #mayRefreshAt = -Infinity;
  #backoffMs = 0;
  #backoffEndsAt = -Infinity;
  #failure: Error | undefined;

  constructor(client: string, auth: Auth, runtime: Runtime) {
    this.#client = client;
    this.#auth = auth;
    this.#runtime = runtime;
  }

  /** The running code is `auth` itself, which may ask this same client for the token and cannot wait for one. */
  get isAskedByAuth(): boolean {
    return this.#fetchWrites !== undefined && currentWrites()?.outermost === this.#fetchWrites;
  }

  /**
   * Undefined when `header` can be sent now. Otherwise a wait, which gives an error if there is still no token.
   * `refused` is the token that this call has had a 401 for.
   */
  whenReady(refused: string | undefined): Promise<CallError | undefined> | undefined {
    const { clock } = this.#runtime;
    const now = clock.now();
    if (now >= this.#renewAt) this.#startFetch(now);
    if (now < this.#expiresAt && refused !== this.header) return undefined;
    return Promise.resolve(this.#fetching).then(() => (clock.now() < this.#expiresAt ? undefined : this.#error()));
  }

  /**
   * Takes note of a 401 to `sent`, and says whether another token is there or on its way. Other calls keep the old one
   * until then, since a 401 may be about one resource only.
   */
  refresh(sent: string): boolean {
    const now = this.#runtime.clock.now();
    if (sent !== this.header) return true;
    if (now >= this.#mayRefreshAt) this.#startFetch(now);
    if (this.#fetching === undefined) return false;
    this.#mayRefreshAt = now + USELESS_REFRESH_PAUSE_MS;
    return true;
  }

  noteRefreshHelped(): void {
    this.#mayRefreshAt = -Infinity;
  }

  #startFetch(now: number): void {
    // `#fetching` is set only once `auth` has returned its promise, and `auth` may call a client before that.
    if (this.#fetchWrites !== undefined || now < this.#backoffEndsAt) return;
    const writes = new Writes();
    this.#fetchWrites = writes;
    this.#fetching = runInRequest(undefined, () => runCountingWrites(writes, () => this.#fetch(now))).finally(() => {
      this.#fetching = undefined;
      this.#fetchWrites = undefined;
    });
  }

  async #fetch(askedAt: number): Promise<void> {
    const { alarms, clock, events } = this.#runtime;
    try {
      const late = (): Error => new Error(`auth gave no token in ${FETCH_LIMIT_MS} ms`);
      const { token, expiresInMs } = checked(await inTime(alarms, FETCH_LIMIT_MS, this.#auth, late));
      const lifeMs = Math.max(expiresInMs, clock.now() - askedAt + MIN_LIFE_MS);
      this.header = `Bearer ${token.trim()}`;
      this.#expiresAt = askedAt + lifeMs;
      this.#renewAt = askedAt + RENEW_AFTER * lifeMs;
      this.#backoffMs = 0;
    } catch (error) {
      // Another library's error can hold the whole request for the token, secret included.
      const { message, code } = describeError(error, 0);
      this.#failure = Object.assign(new Error(message), { code });
      this.#backoffMs = Math.min(MAX_BACKOFF_MS, Math.max(MIN_BACKOFF_MS, 2 * this.#backoffMs));
      this.#backoffEndsAt = clock.now() + this.#backoffMs;
      events.emit('warning', { message: `A token for ${this.#client} could not be fetched.`, error: this.#failure });
    }
  }

  #error(): CallError {
    const client = this.#client;
    const error = new CallError('TOKEN_UNAVAILABLE', client, `There is no token for ${client}`, {
      cause: this.#failure,
    });
    error.retryAfterMs = Math.max(0, this.#backoffEndsAt - this.#runtime.clock.now());
    return error;
  }
}

function checked(result: Token): { token: string; expiresInMs: number } {
  const token = result?.token;
  const expiresInMs = result?.expiresInMs ?? Infinity;
  if (typeof token !== 'string' || !TOKEN.test(token.trim())) {
    throw new Error('auth must give { token, expiresInMs }, where token is text with no spaces and no prefix');
  }
  if (typeof expiresInMs !== 'number') {
    throw new Error('auth must give expiresInMs as a number of milliseconds, or leave it out');
  }
  // `expires_in * 1000`, from a provider that left it out.
  return { token, expiresInMs: Number.isNaN(expiresInMs) ? Infinity : expiresInMs };
}
