import { isIP } from 'node:net';

const BRACKETS_OR_PORT = /^\[|\]?:\d{1,5}$|\]$/g;
const HOST_AND_PREFIX = /^(.+?)(?:\/(\d{1,3}))?$/;

/** The first 96 bits of the two IPv6 ranges that stand for IPv4 addresses. */
const IPV4_IN_IPV6 = /^6(?:0{80}1{16}|0{64}1{16}0{16})/;

/** The address in what a socket, a proxy or a person wrote, without brackets, a port or a zone. */
export function bareAddress(text: string): string | undefined {
  let address = text;
  if (isIP(address) === 0) {
    address = text.replace(BRACKETS_OR_PORT, '');
    if (isIP(address) === 0) return undefined;
  }
  return address.includes('%') ? address.split('%', 1)[0] : address;
}

/**
 * An address or a subnet, however it is spelled, as `4` or `6` and then the binary digits of its prefix. One lies within
 * another if its digits start with the other's.
 */
export function bitsOf(text: string): string | undefined {
  const [, host = '', prefix] = HOST_AND_PREFIX.exec(text.trim()) ?? [];
  const address = bareAddress(host);
  if (address === undefined) return undefined;
  const bits = address.includes(':')
    ? `6${digits(groupsOf(address), 16, 16)}`
    : `4${digits(address.split('.'), 10, 8)}`;
  const length = prefix === undefined ? bits.length : Number(prefix) + 1;
  return length > bits.length ? undefined : bits.slice(0, length).replace(IPV4_IN_IPV6, '4');
}

/** The one spelling of what `bitsOf` gave. A single address has no prefix length. */
export function spell(bits: string): string {
  const [prefix, isIPv6] = [bits.slice(1), bits[0] === '6'];
  const whole = prefix.padEnd(isIPv6 ? 128 : 32, '0');
  const parts = (whole.match(isIPv6 ? /.{16}/g : /.{8}/g) ?? []).map((part) => Number.parseInt(part, 2));
  const address = isIPv6 ? shortest(parts.map((part) => part.toString(16)).join(':')) : parts.join('.');
  return prefix === whole ? address : `${address}/${prefix.length}`;
}

function digits(parts: readonly string[], radix: number, width: number): string {
  return parts.map((part) => Number.parseInt(part, radix).toString(2).padStart(width, '0')).join('');
}

/** In lower-case hexadecimal, with the longest run of zeros left out. */
function shortest(ipv6: string): string {
  return new URL(`http://[${ipv6}]`).hostname.slice(1, -1);
}

function groupsOf(ipv6: string): string[] {
  const [head = [], tail = []] = shortest(ipv6)
    .split('::')
    .map((half) => half.split(':').filter(Boolean));
  return [...head, ...new Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
}
