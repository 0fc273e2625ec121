import type { RateLimitHandler } from '@muruna/bundle';
import { named } from './named.ts';

/** Inject it to reach a limit's `charge`, `consume` and `resetKey`. */
export class RateLimits {
  readonly #limits: ReadonlyMap<string, RateLimitHandler>;

  constructor(limits: ReadonlyMap<string, RateLimitHandler>) {
    this.#limits = limits;
  }

  /** Throws for a name that the module does not have, so call it in a constructor. */
  get(name: string): RateLimitHandler {
    return named(this.#limits, name, 'RateLimits.get()', 'rateLimits');
  }
}
