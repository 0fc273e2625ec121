import { keyDigest } from '../digest.ts';
import { bitsOf, spell } from './address.ts';

// A handle is how operators see a client. An address or a subnet is its own handle, in its one spelling. Any other
// key may be a secret, so its handle is `key:` and the digest that it is counted under.

const KEY_HANDLE = /^key:([\w-]{12})$/;

/** Text that can only have been meant for an IPv4 address, a range of them or an IPv6 subnet. */
const LIKE_AN_ADDRESS =
  /^\d{1,3}(?:\.\d{1,3})+(?:\.\*|\/)[\d.*]*$|^(?:\d{1,3}\.){3}[\d./ -]+$|^[\da-f:]*::[\da-f:]*\/\d*$/i;

/** Stands for the address of a caller that has none, as on a Unix socket. */
export const UNKNOWN_ADDRESS = 'unknown';

export function isAddressOrSubnet(text: string): boolean {
  return text === UNKNOWN_ADDRESS || bitsOf(text) !== undefined;
}

/** Undefined for anything but a key's handle. */
export function digestIn(handle: string): string | undefined {
  return KEY_HANDLE.exec(handle)?.[1];
}

export function handleOfKey(key: string, digest: string): string {
  return isAddressOrSubnet(key) ? key : `key:${digest}`;
}

/** The handle for what an operator wrote: an address, a key or a handle. */
export function handleOf(text: string): string {
  const bits = bitsOf(text);
  if (bits !== undefined) return spell(bits);
  return digestIn(text) === undefined ? handleOfKey(text, keyDigest(`k${text}`)) : text;
}

/** Why what an operator wrote would be taken for a key, and match nobody. It quotes nothing that may be a secret. */
export function mistakeInClient(text: string): string | undefined {
  if (isAddressOrSubnet(text)) return undefined;
  if (LIKE_AN_ADDRESS.test(text.trim())) return 'That is no address or subnet. Write one such as 203.0.113.0/24.';
  return mistakeInName(text);
}

/** Finds characters that a word processor or a chat app has added to a pasted name. */
export function mistakeInName(text: string): string | undefined {
  if (/^[‘’‚“”„«»].*[‘’“”«»]$/.test(text)) return 'This name is in curly quotes. Use straight ones.';
  return /[\u200b\u2060\ufeff]/.test(text) ? 'This name holds an invisible character. Type it again.' : undefined;
}

/** Whether two handles have a client in common: they are the same, or one is a subnet that holds the other. */
export function overlap(one: string, other: string): boolean {
  const [a, b] = [bitsOf(one), bitsOf(other)];
  return a === undefined || b === undefined ? one === other : a.startsWith(b) || b.startsWith(a);
}
