import type { LimitDecision, LimitRule } from './store.ts';

export type PlaceRule = Pick<LimitRule, 'scope' | 'limit' | 'onStoreFailure'>;

/** The result of asking for one of a client's concurrency slots. */
export interface PlaceDecision extends Pick<LimitDecision, 'isAllowed' | 'source'> {
  /** Frees the slot. Call it once, and only if the slot was given. A shared store's promise never rejects. */
  release(): Promise<unknown> | undefined;
}

/** Counts each client's requests in progress. `key` is a `keyDigest`. */
export interface PlaceStore {
  /** One atomic step: takes a slot if the client holds fewer than `limit`. Never fails; see `onStoreFailure`. */
  take(key: string, rule: PlaceRule): PlaceDecision | Promise<PlaceDecision>;
}

export function noPlace(source: PlaceDecision['source']): PlaceDecision {
  return { isAllowed: false, source, release: () => undefined };
}

export class MemoryPlaceStore implements PlaceStore {
  readonly #held = new Map<string, number>();

  take(key: string, { scope, limit }: PlaceRule): PlaceDecision {
    const client = key + scope;
    const held = this.#held.get(client) ?? 0;
    if (held + 1 > limit) return noPlace('local');
    this.#held.set(client, held + 1);
    return { isAllowed: true, source: 'local', release: () => void this.#release(client) };
  }

  #release(client: string): void {
    const left = (this.#held.get(client) as number) - 1;
    if (left > 0) this.#held.set(client, left);
    else this.#held.delete(client);
  }
}
