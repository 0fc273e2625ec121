import { keyDigest } from '@muruna/core';

export interface Client {
  /** An address, or a name that may be a secret. It goes nowhere but `req.rateLimit` and a third-party store. */
  readonly key: string;
  readonly digest: string;
}

/** Addresses and names are kept apart, so that nobody can spend an address's quota by using it as an API key. */
export function clientOf(kind: 'address' | 'name', key: string): Client {
  return { key, digest: keyDigest(`${kind === 'address' ? 'a' : 'k'}${key}`) };
}
