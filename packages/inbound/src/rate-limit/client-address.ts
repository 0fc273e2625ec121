import { BlockList, isIP } from 'node:net';
import type { Request } from 'express';
import { ipKeyGenerator } from 'express-rate-limit';

const INTERNAL_NETWORKS = [
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '::/127',
  'fc00::/7',
  'fe80::/10',
];

const internal = new BlockList();
for (const network of INTERNAL_NETWORKS) {
  const [address, prefix] = network.split('/') as [string, string];
  internal.addSubnet(address, Number(prefix), familyOf(address));
}

/** Matches `[v6]`, `[v6]:port`, `v4:port` and `::ffff:v4`, and captures the address. */
const DRESSED_ADDRESS = /^(?:\[([^\]]+)\](?::\d+)?|(?:::ffff:)?([\d.]+)(?::\d+)?)$/i;

/** Enough for any real chain of proxies. */
const MAX_HOPS = 32;

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return address.includes(':') ? 'ipv6' : 'ipv4';
}

/** The bare address in what a socket or a proxy wrote, if it is one. */
export function parseAddress(text: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  const dressed = DRESSED_ADDRESS.exec(text);
  const address = dressed?.[1] ?? dressed?.[2] ?? text;
  return isIP(address) === 0 ? undefined : address.split('%', 1)[0];
}

/** One key for all of an IPv6 client's addresses. */
export function addressKey(address: string, ipv6Subnet: number | false): string {
  return familyOf(address) === 'ipv4' ? address : ipKeyGenerator(address, ipv6Subnet || 128);
}

/** The caller's address, following Express's `trust proxy` setting. */
export function clientAddress(req: Request): string {
  const peer = parseAddress(req.socket.remoteAddress);
  const forwarded = req.headers['x-forwarded-for'];
  if (forwarded === undefined) return peer ?? 'unknown';
  const address = req.app.get('trust proxy') === true ? nearestPublic(peer, String(forwarded)) : parseAddress(req.ip);
  return address ?? peer ?? 'unknown';
}

/**
 * With `trust proxy` set to `true`, Express believes the leftmost entry, which the caller wrote. Proxies append, so
 * the nearest public address is the one that ours saw. In a wholly internal chain only the last entry is sure.
 */
function nearestPublic(peer: string | undefined, forwardedFor: string): string | undefined {
  const isPublic = (address: string): boolean => !internal.check(address, familyOf(address));
  if (peer !== undefined && isPublic(peer)) return peer;
  const hops = forwardedFor.split(',').slice(-MAX_HOPS).reverse();
  const addresses = hops.map((hop) => parseAddress(hop.trim()));
  for (const address of addresses) {
    if (address === undefined) break;
    if (isPublic(address)) return address;
  }
  return addresses[0];
}
