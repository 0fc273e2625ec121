import { isIP } from 'node:net';
import { Address4, Address6 } from 'ip-address';

/** An IPv4 address inside an IPv6 one, mapped or behind NAT64, is where the connection really goes. */
function parse(text: string): Address4 | Address6 {
  if (!text.includes(':')) return new Address4(text);
  const address = new Address6(text);
  return (address.subnetMask >= 96 && address.embeddedIPv4()) || address;
}

export function isAddressOrSubnet(text: unknown): boolean {
  if (typeof text !== 'string') return false;
  const family = isIP(text.trim().split('/', 1)[0] as string);
  return family !== 0 && (family === 4 ? Address4 : Address6).isValid(text.trim());
}

/** Gives a test that passes an address only if it is public, or within one of `allowed`. */
export function addressFilter(allowed: readonly string[] = []): (address: string) => boolean {
  const subnets = allowed.map((text) => parse(text.trim()));
  return (text) => {
    if (text.includes('/') || !isAddressOrSubnet(text)) return false;
    const address = parse(text);
    return (
      address.isGlobal() ||
      subnets.some((subnet) => subnet.constructor === address.constructor && address.isInSubnet(subnet))
    );
  };
}
