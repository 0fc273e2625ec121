import type { LiveSettings } from '@muruna/control/settings';
import type { LimitStore, Runtime } from '@muruna/core';

/** What every guard is built from. */
export interface Parts {
  readonly runtime: Runtime;
  readonly settings: LiveSettings;
  readonly limitStore: LimitStore;
}
