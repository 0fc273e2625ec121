import { optionsCheck } from '@muruna/control/settings';
import { ConfigError, FEATURE_SETTINGS, NAMED, type Options, type Tunable } from '@muruna/core';
import type { Parts } from './parts.ts';

export interface Feature {
  /** Read it each time: it changes while the service runs. */
  readonly enabled: boolean;
}

export type FeatureOptions = Options<typeof FEATURE_SETTINGS>;

const checkOptions = optionsCheck('feature', NAMED, FEATURE_SETTINGS);

export function makeFeature({ settings }: Parts, name: string, options: FeatureOptions = {}): Feature {
  if (typeof options !== 'object')
    throw new ConfigError("feature()'s second argument must be an object, such as { enabled: false }.");
  checkOptions({ ...options, name });
  const guard = settings.declare(
    'feature',
    name,
    { ...options },
    (initial): Tunable<'feature'> => ({
      kind: 'feature',
      name,
      settings: initial,
      configure(latest): void {
        Object.assign(this, { settings: latest });
      },
    }),
  );
  return {
    get enabled(): boolean {
      return guard.settings.enabled;
    },
  };
}
