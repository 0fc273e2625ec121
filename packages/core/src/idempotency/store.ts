export interface IdempotencyRule {
  /** Records with different scopes never mix. */
  readonly scope: string;
  readonly ttlMs: number;
  /** How long a claim outlives its last renewal, where its owner can die and the store live on. */
  readonly leaseMs: number;
  /** A claim whose lease has run out may be taken over, if the rules of both its owner and the newcomer say so. */
  readonly allowsTakeover: boolean;
  readonly maxKeys: number;
}

/** One request's hold on a key. */
export interface Lease {
  readonly rule: IdempotencyRule;
  /** A digest of the caller, method, path and the caller's key. */
  readonly key: string;
  /** For a store that shares its room out between callers. It may be a secret, so it never leaves the process. */
  readonly caller: string;
  readonly fingerprint: string;
  /** Unique to this request. */
  readonly owner: string;
}

/**
 * `abandoned`: the lease has run out and may not be taken over. Its owner can still renew, complete or release it.
 * `overShare`: the room that is left is kept for other callers.
 */
export type Claim =
  | { readonly state: 'claimed' | 'running' | 'mismatch' | 'abandoned' | 'overShare' }
  | { readonly state: 'done'; readonly reply: Buffer };

/** Each method is one atomic step, started before it returns, and fails with `StoreUnavailableError`. */
export interface IdempotencyStore {
  /** A full store refuses the claim; it never forgets a live key to make room. One that fails may have been granted. */
  claim(lease: Lease): Promise<Claim>;
  renew(lease: Lease): Promise<void>;
  /** False when another request has taken the key over. The owner may complete again with a better reply. */
  complete(lease: Lease, reply: Buffer): Promise<boolean>;
  /** Does nothing unless this lease holds the key. */
  release(lease: Lease): Promise<void>;
  /** From 0 to 1, in a store that has a cap of its own. */
  fullness?(rule: IdempotencyRule): number;
}

/** A database transaction that holds a key, and that the handler writes in. It is ended once, by either method. */
export interface KeyTransaction {
  /** The database's own kind of client. */
  readonly client: unknown;
  /**
   * Commits the key, the handler's writes and the reply together. If a statement has failed, only a refusal can be
   * committed, and without the writes. After `StoreUnavailableError`, the commit may or may not have happened.
   */
  commit(reply: Buffer, isRefusal: boolean): Promise<void>;
  /** Frees the key. Never rejects. */
  rollBack(): Promise<void>;
}

export type ClaimRefusal =
  { readonly state: Exclude<Claim['state'], 'claimed' | 'done'> } | Extract<Claim, { state: 'done' }>;

export type TransactionalClaim = ClaimRefusal | { readonly state: 'claimed'; readonly transaction: KeyTransaction };

/** Keeps keys in the database that handlers write to. A claim that fails has not been granted. */
export interface TransactionalStore {
  claim(lease: Lease): Promise<TransactionalClaim>;
  /** For a request that has no key. */
  begin(rule: IdempotencyRule): Promise<KeyTransaction>;
}
