import { type Clock, ConfigError, type Fault } from '@muruna/core';
import { checkSettings } from '../settings/check.ts';
import { duration, group } from '../settings/fields.ts';
import type { LiveSettings } from '../settings/live-settings.ts';
import { type GuardName, guardPath } from '../settings/paths.ts';
import { overrideSchema } from '../settings/schema.ts';

// A forgotten fault is an outage, so it lasts for less than other overrides, and never for long.
const DEFAULT_FOR_MS = 300_000;
const MAX_FOR_MS = 3_600_000;

/** How long a fault lasts. Throws unless one may be injected. */
export function faultLifetime(allowsFaults: boolean, forMs: number = DEFAULT_FOR_MS): number {
  if (!allowsFaults) {
    throw new ConfigError('Fault injection is off. Only code can enable it: createResilience({ allowFaults: true }).');
  }
  checkSettings('A fault lasts an hour at most', group({ forMs: duration(1, MAX_FOR_MS) }), { forMs });
  return forMs;
}

/** A test's fault. Unlike the command's, it is not shared with other instances. Returns a function that ends it. */
export function injectFault(
  settings: LiveSettings,
  clock: Clock,
  guard: GuardName,
  { forMs, ...fault }: Fault,
): () => void {
  const lifetimeMs = faultLifetime(settings.allowsFaults, forMs);
  checkSettings(guardPath(guard), overrideSchema(guard.kind), { fault });
  const end = settings.setLocal({ path: `${guardPath(guard)}.fault`, value: fault });
  const timer = clock.setTimer(end, lifetimeMs);
  timer.keepAlive(false);
  return () => {
    timer.cancel();
    end();
  };
}
