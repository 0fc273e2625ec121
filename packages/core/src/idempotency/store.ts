export interface IdempotencyRule {
  /** Records with different scopes never mix. */
  readonly scope: string;
  readonly ttlMs: number;
  /** How long a claim outlives its last renewal, where its owner can die and the store live on. */
  readonly leaseMs: number;
  readonly maxKeys: number;
}

/** One request's hold on a key. */
export interface Lease {
  readonly rule: IdempotencyRule;
  /** A digest of the caller, method, path and the caller's key. */
  readonly key: string;
  readonly fingerprint: string;
  /** Unique to this request. */
  readonly owner: string;
}

export type Claim =
  { readonly state: 'claimed' | 'running' | 'mismatch' } | { readonly state: 'done'; readonly reply: Buffer };

/** Each method is one atomic step, started before it returns, and fails with `StoreUnavailableError`. */
export interface IdempotencyStore {
  /** A full store refuses the claim; it never forgets a live key to make room. */
  claim(lease: Lease): Promise<Claim>;
  renew(lease: Lease): Promise<void>;
  /** False when another request has taken the key over. The owner may complete again with a better reply. */
  complete(lease: Lease, reply: Buffer): Promise<boolean>;
  release(lease: Lease): Promise<void>;
}
