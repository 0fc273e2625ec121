import { isIP } from 'node:net';
import { keyDigest } from '../digest.ts';

// A handle is how operators see a client. An address is its own handle. Any other key may be a secret, so its handle
// is `key:` and the digest that it is counted under.

const KEY_HANDLE = /^key:([\w-]{12})$/;

/** Stands for the address of a caller that has none, as on a Unix socket. */
export const UNKNOWN_ADDRESS = 'unknown';

export function isAddressOrSubnet(text: string): boolean {
  return text === UNKNOWN_ADDRESS || isIP(text.replace(/\/\d{1,3}$/, '')) !== 0;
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
  return digestIn(text) === undefined ? handleOfKey(text, keyDigest(`k${text}`)) : text;
}
