import { BlockList } from 'node:net';
import { bareAddress, UNKNOWN_ADDRESS } from '@muruna/core';
import type { Request } from 'express';
import { ipKeyGenerator } from 'express-rate-limit';

export const DEFAULT_IPV6_SUBNET = 56;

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

/** How a dual-stack listener writes an IPv4 address. */
const MAPPED_IPV4 = /^::ffff:(?=\d+\.)/i;

/** Enough for any real chain of proxies. */
const MAX_HOPS = 32;

export function isIPv6(address: string): boolean {
  return address.includes(':');
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIPv6(address) ? 'ipv6' : 'ipv4';
}

/** The bare address in what a socket or a proxy wrote, if it is one. */
export function parseAddress(text: string | undefined): string | undefined {
  const address = text === undefined ? undefined : bareAddress(text);
  return address !== undefined && isIPv6(address) ? address.replace(MAPPED_IPV4, '') : address;
}

export function isPublic(address: string): boolean {
  return !internal.check(address, familyOf(address));
}

/** The addresses in X-Forwarded-For, nearest first. */
export function forwardedHops(forwardedFor: string): (string | undefined)[] {
  const hops = forwardedFor.split(',').slice(-MAX_HOPS).reverse();
  return hops.map((hop) => parseAddress(hop.trim()));
}

/** One key for all of an IPv6 client's addresses. */
export function addressKey(address: string, ipv6Subnet: number | false = DEFAULT_IPV6_SUBNET): string {
  return isIPv6(address) ? ipKeyGenerator(address, ipv6Subnet || 128) : address;
}

/** The caller's address, following Express's `trust proxy` setting and an application's own `req.ip`. */
export function clientAddress(req: Request): string {
  // A test's mock request may have neither headers nor a socket.
  const forwarded = req.headers?.['x-forwarded-for'];
  const isUnchecked = forwarded !== undefined && req.app.get('trust proxy') === true;
  const peer = req.socket?.remoteAddress;
  const address = isUnchecked ? nearestPublic(parseAddress(peer), String(forwarded)) : parseAddress(req.ip);
  return address ?? parseAddress(peer) ?? UNKNOWN_ADDRESS;
}

/**
 * With `trust proxy` set to `true`, Express believes the leftmost entry, which the caller wrote. Proxies append, so
 * the last public address is the one that our own proxy saw. If none is public, only the last entry can be trusted.
 */
export function nearestPublic(peer: string | undefined, forwardedFor: string): string | undefined {
  if (peer !== undefined && isPublic(peer)) return peer;
  const addresses = forwardedHops(forwardedFor);
  for (const address of addresses) {
    if (address === undefined) break;
    if (isPublic(address)) return address;
  }
  return addresses[0];
}
