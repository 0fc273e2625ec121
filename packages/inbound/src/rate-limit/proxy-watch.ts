import { type Clock, UNKNOWN_ADDRESS } from '@muruna/core';
import type { Request } from 'express';
import { LRUCache } from 'lru-cache';
import { forwardedHops, isPublic, parseAddress } from '../clients/client-address.ts';

const MAX_ADDRESSES = 32;
const MEMORY_MS = 600_000;

const FORWARDED_FOR = /.*\bfor="?([^;,"]+)/i;

/** What one counted address has sent. Each `…At` is the last time that it happened. */
interface Sender {
  forwardedAt: number;
  /** The last caller that it forwarded for. `sharedAt` is when that last changed. */
  caller: string | undefined;
  sharedAt: number;
  cause: string;
  /** The last URL that it requested for itself, and when that changed. A proxy requests only its health check. */
  ownUrl: string | undefined;
  browsedAt: number;
}

/**
 * Notices that a limit counts a proxy in place of its callers. Anyone can send a proxy's headers, so they are evidence
 * only from an address that is not public and makes no other calls, and only if most addresses that send them agree.
 * Nothing here changes who is counted.
 */
export class ProxyWatch {
  readonly #clock: Clock;
  readonly #senders = new LRUCache<string, Sender>({ max: MAX_ADDRESSES });

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** The cause and the fix, while callers share a count. */
  get finding(): string | undefined {
    const since = this.#clock.now() - MEMORY_MS;
    const forwarding = [...this.#senders.values()].filter(({ forwardedAt }) => forwardedAt > since);
    const proxies = forwarding.filter(({ sharedAt, browsedAt }) => sharedAt > since && browsedAt <= since);
    return proxies.length > forwarding.length / 2 ? proxies[0]?.cause : undefined;
  }

  /** Notes a request that was counted under `address`, and says whether it is new evidence. */
  note(req: Request, address: string): boolean {
    const { 'x-forwarded-for': chain, 'x-real-ip': realIp, forwarded } = req.headers ?? {};
    const [now, never] = [this.#clock.now(), -Infinity];
    let sender = this.#senders.get(address);
    if (sender === undefined) {
      sender = {
        forwardedAt: never,
        caller: undefined,
        sharedAt: never,
        cause: '',
        ownUrl: undefined,
        browsedAt: never,
      };
      this.#senders.set(address, sender);
    }
    if ((chain ?? realIp ?? forwarded) === undefined) {
      if (req.originalUrl !== (sender.ownUrl ?? req.originalUrl)) sender.browsedAt = now;
      sender.ownUrl = req.originalUrl;
      return false;
    }
    sender.forwardedAt = now;
    // The usual case: Express took the address from the header.
    if (chain === address) return false;

    const isPeer = address === (parseAddress(req.socket.remoteAddress) ?? UNKNOWN_ADDRESS);
    const hops = forwardedHops(String(chain ?? ''));
    // A proxy on this host may have the same address as the one before it.
    const from = isPeer ? 0 : hops.indexOf(address);
    const proxies = from < 0 ? 0 : 1 + hops.findIndex((hop, index) => index >= from && hop !== address);
    const caller = hops[proxies - 1] ?? parseAddress(String(realIp ?? FORWARDED_FOR.exec(forwarded ?? '')?.[1]));
    if (caller === undefined || caller === address) return false;
    const earlier = sender.caller ?? caller;
    sender.caller = caller;
    if (earlier === caller || (address !== UNKNOWN_ADDRESS && isPublic(address))) return false;
    sender.sharedAt = now;
    sender.cause = causeAndCure(req, address, Math.max(1, proxies));
    return true;
  }
}

function causeAndCure({ app, headers }: Request, address: string, proxies: number): string {
  const trust: unknown = app.get('trust proxy');
  let cause = "Express's trust proxy setting does not cover it";
  if (headers['x-forwarded-for'] === undefined)
    cause = 'it sends no X-Forwarded-For, the only header that Express reads';
  else if (!trust) cause = 'Express trusts no proxy';
  else if (typeof trust === 'string' && /^\d+$/.test(trust))
    cause = `trust proxy is the text "${trust}", which Express reads as an address`;
  // The header is always named, since trusting a proxy that passes on a caller's own would let callers forge addresses.
  return (
    `Callers are counted as their proxy, ${address}, because ${cause}. Have the proxy append to X-Forwarded-For (in nginx, ` +
    `proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for), and call app.set('trust proxy', ${proxies}), the number of proxies.`
  );
}
