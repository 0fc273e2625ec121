import { type Events, handleOf, isAddressOrSubnet, type Runtime } from '@muruna/core';
import type { Request, Response } from 'express';
import { type Client, clientOf } from '../clients/client.ts';
import { addressKey, clientAddress, DEFAULT_IPV6_SUBNET, isIPv6, parseAddress } from '../clients/client-address.ts';
import { invalid, isChecked } from './checks.ts';
import { andThen, type MaybeAsync } from './maybe-async.ts';
import type { RateLimitOptions } from './options.ts';
import { ProxyWatch } from './proxy-watch.ts';

type ClientOptions = Pick<RateLimitOptions, 'keyGenerator' | 'label' | 'ipv6Subnet' | 'validate'>;

const MAX_LABEL_LENGTH = 80;

/** Works out whose request this is. */
export class ClientReader {
  readonly #title: string;
  readonly #options: ClientOptions;
  readonly #events: Events;
  readonly #proxies: ProxyWatch | undefined;
  #hasCheckedTrust = false;
  #hasWarnedOfSharing = false;
  #hasLabelFailed = false;

  /** `title` names the limit in messages. */
  constructor(title: string, options: ClientOptions, { events, clock }: Runtime) {
    this.#title = title;
    this.#options = options;
    this.#events = events;
    this.#proxies = isChecked(options, 'xForwardedForHeader') ? new ProxyWatch(clock) : undefined;
  }

  /** Why callers share one count, if they do, and the fix. */
  get sharedCount(): string | undefined {
    return this.#proxies?.finding;
  }

  read(req: Request, res: Response): MaybeAsync<Client> {
    const { keyGenerator } = this.#options;
    if (keyGenerator === undefined) return this.#byAddress(req, res);
    return andThen(keyGenerator(req, res), (key: unknown) => {
      if (key === undefined || key === null || key === '') return this.#byAddress(req, res);
      if (typeof key === 'number' || typeof key === 'bigint') return clientOf('name', String(key));
      if (typeof key !== 'string') throw invalid(this.#title, 'keyGenerator', 'a string or a number', key);
      if (key !== req.ip) return clientOf('name', key);
      // As a name, `req.ip` would vary with the port and the IPv6 suffix.
      if (parseAddress(key) !== undefined || key === clientAddress(req)) return this.#byAddress(req, res);
      // `req.ip` is text that the caller put in X-Forwarded-For. Ask again with the real address, to see if the key follows it.
      return this.read(Object.create(req, { ip: { value: clientAddress(req) } }), res);
    });
  }

  /** The clients that an address or a key may mean, the likeliest first. */
  called(text: string): Client[] {
    if (!isAddressOrSubnet(text)) return [clientOf('name', text)];
    const handle = handleOf(text);
    const [address = '', prefix = 128] = handle.split('/');
    const key = isIPv6(address) ? addressKey(address, Math.min(Number(prefix), this.#ipv6Bits(text))) : handle;
    // `keyGenerator` may return an address in its own spelling, such as a dual-stack socket's.
    const names = this.#options.keyGenerator ? [...new Set([text, handle, `::ffff:${handle}`])] : [];
    return [...names.map((name) => clientOf('name', name)), clientOf('address', key)];
  }

  /** Whether this is a subnet that is wider than one client. */
  holdsMany(text: string): boolean {
    const [address = '', prefix] = handleOf(text).split('/');
    return prefix !== undefined && (!isIPv6(address) || Number(prefix) < this.#ipv6Bits(text));
  }

  /** A look-up has no request to call an `ipv6Subnet` function with, so it uses the prefix length in `text`. */
  #ipv6Bits(text: string): number {
    const { ipv6Subnet = DEFAULT_IPV6_SUBNET } = this.#options;
    return typeof ipv6Subnet === 'function' ? Number(text.split('/')[1] ?? DEFAULT_IPV6_SUBNET) : ipv6Subnet || 128;
  }

  /** A function that gives the client's label. A label that fails harms no request. */
  labelOf(req: Request, res: Response): (() => string | undefined) | undefined {
    const { label } = this.#options;
    if (label === undefined) return undefined;
    return () => {
      try {
        const text: unknown = label(req, res) ?? '';
        // Nobody awaits an async label, so its rejection would end the process.
        if (text instanceof Promise) text.catch(() => undefined);
        if (typeof text !== 'string' && typeof text !== 'number') throw invalid(this.#title, 'label', 'a string', text);
        return String(text).slice(0, MAX_LABEL_LENGTH) || undefined;
      } catch (error) {
        if (!this.#hasLabelFailed) this.#events.emit('warning', { message: `${this.#title}: label failed.`, error });
        this.#hasLabelFailed = true;
        return undefined;
      }
    };
  }

  #byAddress(req: Request, res: Response): MaybeAsync<Client> {
    const { ipv6Subnet = DEFAULT_IPV6_SUBNET } = this.#options;
    const address = clientAddress(req);
    this.#checkProxy(req, address);
    if (!isIPv6(address)) return clientOf('address', address);
    return andThen(typeof ipv6Subnet === 'function' ? ipv6Subnet(req, res) : ipv6Subnet, (bits) => {
      const isValid = bits === false || (Number.isInteger(bits) && bits >= 1 && bits <= 128);
      if (!isValid) throw invalid(this.#title, 'ipv6Subnet', 'a prefix length from 1 to 128', bits);
      return clientOf('address', addressKey(address, bits));
    });
  }

  #checkProxy(req: Request, address: string): void {
    const finding = this.#proxies?.note(req, address) && !this.#hasWarnedOfSharing ? this.sharedCount : undefined;
    if (finding !== undefined) {
      this.#hasWarnedOfSharing = true;
      this.#events.emit('warning', { message: `${this.#title} gives many callers one count. ${finding}` });
    }
    if (this.#hasCheckedTrust || req.headers?.['x-forwarded-for'] === undefined) return;
    this.#hasCheckedTrust = true;
    if (req.app.get('trust proxy') !== true || !isChecked(this.#options, 'trustProxy')) return;
    const message = `${this.#title} runs with every proxy trusted, so a caller on a private network can claim any public address: call app.set('trust proxy', 1) with the number of proxies.`;
    this.#events.emit('warning', { message });
  }
}
