import { hash } from 'node:crypto';

/** Callers come back, and a look-up costs a small part of a hash. The length is enough for any address. */
const MAX_RECENT_KEYS = 1000;
const MAX_RECENT_LENGTH = 48;

const recent = new Map<string, string>();

/**
 * Stands in for a client's key in stores and events: 72 bits of its SHA-256. At 12 characters V8 copies the slice,
 * where a longer one would keep the whole hash alive for every key.
 */
export function keyDigest(key: string): string {
  const isShort = key.length <= MAX_RECENT_LENGTH;
  const known = isShort ? recent.get(key) : undefined;
  if (known !== undefined) return known;
  const digest = hash('sha256', key, 'base64url').slice(0, 12);
  if (recent.size === MAX_RECENT_KEYS) recent.clear();
  if (isShort) recent.set(key, digest);
  return digest;
}
