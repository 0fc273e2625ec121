import type { BreakerScope } from './breaker-scope.ts';

/** This share is freed at once, so that a flood of new keys seldom pays for a sort. */
const FREED_WHEN_FULL = 0.25;

/** A breaker that no call has asked about for this long is forgotten. */
export const IDLE_MS = 600_000;

/** A capped table of a dependency's narrower breakers. There is no timer: look-ups remove the idle ones. */
export class ScopeTable {
  readonly #scopes = new Map<string | undefined, BreakerScope>();
  readonly #max: number;
  #sweptAt = -Infinity;

  constructor(max = 1000) {
    this.#max = max;
  }

  get isEmpty(): boolean {
    return this.#scopes.size === 0;
  }

  find(key: string | undefined, now: number): BreakerScope | undefined {
    if (now - this.#sweptAt > IDLE_MS / 10) this.#forgetIdle(now);
    const scope = this.#scopes.get(key);
    if (scope !== undefined) scope.usedAt = now;
    return scope;
  }

  add(key: string, scope: BreakerScope): BreakerScope {
    if (this.#scopes.size >= this.#max) {
      const ranked = [...this.#scopes].map(([name, each]) => ({ name, each, isClosed: Number(each.isClosed) }));
      ranked.sort((a, b) => b.isClosed - a.isClosed || a.each.usedAt - b.each.usedAt);
      for (const { name } of ranked.slice(0, FREED_WHEN_FULL * this.#max)) this.#scopes.delete(name);
    }
    this.#scopes.set(key, scope);
    return scope;
  }

  /** Given the time, it first forgets the idle ones. */
  values(now?: number): IterableIterator<BreakerScope> {
    if (now !== undefined) this.#forgetIdle(now);
    return this.#scopes.values();
  }

  #forgetIdle(now: number): void {
    this.#sweptAt = now;
    for (const [key, scope] of this.#scopes) {
      if (now - scope.usedAt > IDLE_MS && scope.breaker.status().state !== 'open') this.#scopes.delete(key);
    }
  }
}
