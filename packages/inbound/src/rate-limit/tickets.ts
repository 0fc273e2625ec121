import { keyDigest, type LimitRule, type LimitSettings, type Runtime } from '@muruna/core';
import type { Request, Response } from 'express';
import { contextOf } from '../incoming-request.ts';
import { checkAmount, invalid, isChecked } from './checks.ts';
import { addressKey, clientAddress, DEFAULT_IPV6_SUBNET, isIPv6, parseAddress } from './client-address.ts';
import type { PerRequest, RateLimitOptions, Ticket } from './options.ts';

const PROXY_CURE = "call app.set('trust proxy', 1) with the number of proxies.";

/** Works out who is asking, at what cost and under which rule. */
export class TicketOffice {
  readonly #options: RateLimitOptions;
  readonly #runtime: Runtime;
  readonly #scope: string;
  #hasCheckedProxy = false;

  constructor(options: RateLimitOptions, runtime: Runtime) {
    this.#options = options;
    this.#runtime = runtime;
    this.#scope = `limit:${options.name}`;
  }

  /** Awaits only the options that are functions. */
  async issue(req: Request, res: Response, settings: LimitSettings): Promise<Ticket> {
    const { keyGenerator, ipv6Subnet = DEFAULT_IPV6_SUBNET } = this.#options;
    const named = keyGenerator && (await this.#nameOf(keyGenerator, req, res));
    let key = named;
    if (key === undefined) {
      this.#checkProxy(req);
      key = clientAddress(req);
      if (isIPv6(key)) {
        key = addressKey(key, typeof ipv6Subnet === 'function' ? this.#subnet(await ipv6Subnet(req, res)) : ipv6Subnet);
      }
    }
    const limit = settings.limit ?? (await this.#ask('limit', req, res));
    const cost = settings.cost ?? (await this.#ask('cost', req, res));
    const digest = digestOf(key, named === undefined);
    const isEnforced = settings.mode === 'enforce';
    // A leaky bucket refuses a wait that would not end before the deadline.
    const request = contextOf(res);
    const timeLeftMs = request === undefined ? Infinity : request.deadlineAt - request.runtime.clock.now();
    const maxWaitMs = Math.max(0, Math.min(settings.maxWaitMs, timeLeftMs - 1));
    const rule = this.rule(settings.algorithm === 'leaky-bucket' ? { ...settings, maxWaitMs } : settings, limit);
    return { res, key, digest, cost, rule, isEnforced, decision: undefined };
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

  async #nameOf(keyGenerator: PerRequest<unknown>, req: Request, res: Response): Promise<string | undefined> {
    const name = this.#namedKey(await keyGenerator(req, res), req);
    if (name === undefined || name !== req.ip) return name;
    // The caller wrote text in X-Forwarded-For. Asking again shows whether the key came from there.
    const withTrueIp: Request = Object.create(req, { ip: { value: clientAddress(req) } });
    return this.#namedKey(await keyGenerator(withTrueIp, res), withTrueIp);
  }

  /** Undefined for a client known by its address. Taken as a name, `req.ip` would vary with port and IPv6 suffix. */
  #namedKey(key: unknown, req: Request): string | undefined {
    if (key === undefined || key === null || key === '') return undefined;
    if (typeof key === 'string') return key === req.ip && parseAddress(key) !== undefined ? undefined : key;
    if (typeof key === 'number' || typeof key === 'bigint') return String(key);
    throw invalid(this.#options.name, 'keyGenerator', 'a string or a number', key);
  }

  #subnet(bits: number | false): number | false {
    if (bits === false || (Number.isInteger(bits) && bits >= 1 && bits <= 128)) return bits;
    throw invalid(this.#options.name, 'ipv6Subnet', 'a prefix length from 1 to 128', bits);
  }

  async #ask(setting: 'limit' | 'cost', req: Request, res: Response): Promise<number> {
    const give = this.#options[setting] as PerRequest<unknown>;
    return checkAmount(this.#options.name, setting, await give(req, res));
  }

  /** Waits for the first forwarded request, since a health check often comes before any. */
  #checkProxy(req: Request): void {
    if (this.#hasCheckedProxy || req.headers['x-forwarded-for'] === undefined) return;
    this.#hasCheckedProxy = true;
    const trust: unknown = req.app.get('trust proxy');
    if (!trust && isChecked(this.#options, 'xForwardedForHeader')) {
      this.#warn('saw X-Forwarded-For, but Express trusts no proxy. If there is one, all its clients share one count');
    } else if (trust === true && isChecked(this.#options, 'trustProxy')) {
      this.#warn('runs with every proxy trusted, so a caller on a private network can claim any public address');
    }
  }

  #warn(cause: string): void {
    this.#runtime.events.emit('warning', { message: `rateLimit "${this.#options.name}" ${cause}: ${PROXY_CURE}` });
  }
}

/** Addresses and named keys are kept apart, so that nobody can spend an address's quota by using it as an API key. */
function digestOf(key: string, isAddress: boolean): string {
  return keyDigest((isAddress ? 'a' : 'k') + key);
}
