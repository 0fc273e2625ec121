import type { RateLimitHandler } from '@muruna/bundle';

/** Inject it to reach a limit's `charge`, `consume` and `resetKey`. */
export abstract class RateLimits {
  /** Throws for a name that the module does not have, so call it in a constructor. */
  abstract get(name: string): RateLimitHandler;
}
