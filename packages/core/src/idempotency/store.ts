export interface IdempotencyRule {
  /** Records with different scopes never mix. */
  readonly scope: string;
  readonly ttlMs: number;
  /** How long a claim lasts after its last renewal, in a store that outlives a crashed process. */
  readonly leaseMs: number;
  /** A claim whose lease has run out may be taken over, if both the old and the new request's rules allow it. */
  readonly allowsTakeover: boolean;
  readonly maxKeys: number;
}

/** One request's hold on a key. */
export interface Lease {
  readonly rule: IdempotencyRule;
  /** A digest of the caller, method, path and the caller's key. */
  readonly key: string;
  /** For a store that limits each caller's share. It may be a secret, so it never leaves the process. */
  readonly caller: string;
  readonly fingerprint: string;
  /** Unique to this request. */
  readonly owner: string;
}

/**
 * `abandoned`: the lease has run out and may not be taken over. Its owner can still renew, complete or release it.
 * `overShare`: the store is nearly full, and this caller already holds too much of it.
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

/** A database transaction that holds a key, and that the handler writes in. It ends with a commit that works, or `rollBack`. */
export interface KeyTransaction {
  /** A commit has failed, and may have happened all the same. */
  readonly mayHaveCommitted: boolean;
  /** What an operator can run to free the key after a final failure. */
  readonly howToFree: string | undefined;
  /** The database's own kind of client. */
  newClient(): unknown;
  /** Refuses the handler's further statements. Ending the transaction does so too. */
  close(): void;
  /** Stores, apart from the transaction, that the key must not run again after a crash. Rejects if it cannot. */
  mark(): Promise<void>;
  /**
   * Commits the handler's writes with the reply, or frees the key if there is no reply. If a statement has failed, only
   * a refusal can be committed, and without the writes. Fails with `StoreUnavailableError` if a retry might succeed.
   */
  commit(reply: Buffer | undefined, isRefusal: boolean): Promise<void>;
  /** Undoes the handler's writes. Stores `finalReply`, or frees the key if there is none. Never rejects. */
  rollBack(finalReply?: Buffer): Promise<void>;
}

export type ClaimRefusal =
  | { readonly state: Exclude<Claim['state'], 'claimed' | 'done'>; readonly howToFree?: string }
  | Extract<Claim, { state: 'done' }>;

export type TransactionalClaim = ClaimRefusal | { readonly state: 'claimed'; readonly transaction: KeyTransaction };

/** Keeps keys in the database that handlers write to. A claim that fails has not been granted. */
export interface TransactionalStore {
  claim(lease: Lease): Promise<TransactionalClaim>;
  /** For a request that has no key. It takes a connection only for its first statement. */
  begin(rule: IdempotencyRule): KeyTransaction;
}
