import { LiveSettings, optionsCheck } from '@muruna/control/settings';
import { createRuntime, MemoryLimitStore, type Options, type Subscribe, subscriberFor } from '@muruna/core';
import { CLOCK_OPTION } from './options.ts';
import { makePolicy, type Policy, type PolicyOptions } from './policy.ts';

export * from './common-exports.ts';

export interface StandalonePolicy extends Policy {
  /** Returns a function that unsubscribes. */
  readonly on: Subscribe;
}

const checkClock = optionsCheck('policy', CLOCK_OPTION);

/** A policy on its own: no Express, logs, metrics or live controls. */
export function policy(options: PolicyOptions & Options<typeof CLOCK_OPTION>): StandalonePolicy {
  const { clock, ...rest } = options ?? {};
  checkClock({ clock });
  const runtime = createRuntime(clock);
  const parts = { runtime, settings: new LiveSettings(runtime), limitStore: new MemoryLimitStore(runtime.clock) };
  return { ...makePolicy(parts, rest), on: subscriberFor(runtime.events) };
}
