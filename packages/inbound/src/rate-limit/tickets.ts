import { ConfigError, keyDigest, type LimitRule, type LimitSettings, type Runtime } from '@muruna/core';
import type { Request, Response } from 'express';
import { addressKey, clientAddress, parseAddress } from './client-address.ts';
import type { RateLimitOptions, Ticket } from './options.ts';

const DEFAULT_IPV6_SUBNET = 56;

/** The largest number that a RateLimit header can carry, which stands in for `Infinity`. */
const MAX_LIMIT = 999_999_999_999_999;

/** Works out who is asking, at what cost and under which rule. */
export class TicketOffice {
  readonly #options: RateLimitOptions;
  readonly #runtime: Runtime;
  readonly #scope: string;
  #shouldCheckProxy: boolean;

  constructor(options: RateLimitOptions, runtime: Runtime) {
    const { validate = true } = options;
    this.#options = options;
    this.#runtime = runtime;
    this.#scope = `limit:${options.name}`;
    this.#shouldCheckProxy =
      typeof validate === 'object' ? (validate.xForwardedForHeader ?? validate.default ?? true) : validate;
  }

  /** Awaits only the options that are functions. */
  async issue(req: Request, res: Response, settings: LimitSettings): Promise<Ticket> {
    const { keyGenerator, ipv6Subnet = DEFAULT_IPV6_SUBNET } = this.#options;
    const named = keyGenerator && this.#checkKey(await keyGenerator(req, res));
    let key = named;
    if (key === undefined) {
      this.#checkProxy(req);
      key = addressKey(clientAddress(req), typeof ipv6Subnet === 'function' ? await ipv6Subnet(req, res) : ipv6Subnet);
    }
    const limit = settings.limit ?? (await this.#ask('limit', req, res));
    const cost = settings.cost ?? (await this.#ask('cost', req, res));
    const digest = digestOf(key, named === undefined);
    return { res, key, digest, cost, rule: this.rule(settings, limit), decision: undefined };
  }

  rule(settings: LimitSettings, limit: number): LimitRule {
    const { algorithm, windowMs, burst = limit, maxWaitMs, maxKeys, onStoreFailure } = settings;
    return { scope: this.#scope, algorithm, limit, windowMs, burst, maxWaitMs, maxKeys, onStoreFailure };
  }

  /** The keys and digests that an operator's word for a client may stand for. */
  lookUp(client: string): { key: string; digest: string }[] {
    const { keyGenerator, ipv6Subnet = DEFAULT_IPV6_SUBNET } = this.#options;
    const address = parseAddress(client);
    const subnet = typeof ipv6Subnet === 'function' ? DEFAULT_IPV6_SUBNET : ipv6Subnet;
    const key = address === undefined ? client : addressKey(address, subnet);
    const byAddress = { key, digest: digestOf(key, true) };
    return keyGenerator ? [{ key: client, digest: digestOf(client, false) }, byAddress] : [byAddress];
  }

  #checkKey(key: unknown): string | undefined {
    if (key === undefined || key === null || key === '') return undefined;
    if (typeof key === 'string' || typeof key === 'number' || typeof key === 'bigint') return String(key);
    throw this.#invalid(`keyGenerator must return a string or a number, but returned ${typeof key}.`);
  }

  async #ask(setting: 'limit' | 'cost', req: Request, res: Response): Promise<number> {
    const give = this.#options[setting] as (req: Request, res: Response) => unknown;
    const value = await give(req, res);
    if (typeof value === 'number' && value >= 0) return Math.min(value, MAX_LIMIT);
    const found = typeof value === 'number' ? value : typeof value;
    throw this.#invalid(`the ${setting} function must return a number, 0 or more, but returned ${found}.`);
  }

  #checkProxy(req: Request): void {
    if (!this.#shouldCheckProxy || req.headers['x-forwarded-for'] === undefined) return;
    this.#shouldCheckProxy = false;
    if (req.app.get('trust proxy')) return;
    this.#runtime.events.emit('warning', {
      message:
        `rateLimit "${this.#options.name}" saw X-Forwarded-For, but Express trusts no proxy. If there is one, all its ` +
        "clients share one count: call app.set('trust proxy', 1) with the number of proxies.",
    });
  }

  #invalid(cause: string): ConfigError {
    return new ConfigError(`rateLimit "${this.#options.name}": ${cause}`);
  }
}

/** Addresses and named keys are kept apart, so that nobody can spend an address's quota by using it as an API key. */
function digestOf(key: string, isAddress: boolean): string {
  return keyDigest((isAddress ? 'a' : 'k') + key);
}
