import { hash } from 'node:crypto';

/**
 * Stands in for a client's key in stores and events: 72 bits of its SHA-256. At 12 characters V8 copies the slice,
 * where a longer one would keep the whole hash alive for every key.
 */
export function keyDigest(key: string): string {
  return hash('sha256', key, 'base64url').slice(0, 12);
}
