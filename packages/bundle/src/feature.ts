import { shapeOf } from '@muruna/control/settings';
import { ConfigError, FEATURE_SETTINGS, type Options, type Tunable } from '@muruna/core';
import type { z } from 'zod';
import { checkNamed, optionsSchema, type Parts } from './parts.ts';

export interface Feature {
  /** Read it each time: it changes while the service runs. */
  readonly enabled: boolean;
}

export type FeatureOptions = Options<typeof FEATURE_SETTINGS>;

const SCHEMA: z.ZodType = optionsSchema(shapeOf(FEATURE_SETTINGS));

export function makeFeature({ settings }: Parts, name: string, options: FeatureOptions = {}): Feature {
  if (typeof options !== 'object')
    throw new ConfigError("feature()'s second argument must be an object, such as { enabled: false }.");
  checkNamed('feature', SCHEMA, { ...options, name });
  const guard = settings.declare('feature', name, { ...options }, (initial): Tunable<'feature'> => {
    const feature = {
      kind: 'feature' as const,
      name,
      settings: initial,
      configure: (latest: typeof initial): void => {
        feature.settings = latest;
      },
    };
    return feature;
  });
  return {
    get enabled(): boolean {
      return guard.settings.enabled;
    },
  };
}
