import { checkSettings, field, LiveSettings } from '@muruna/control/settings';
import { createRuntime, MemoryLimitStore, type Subscribe, subscriberFor } from '@muruna/core';
import type { ClockOption } from './options.ts';
import { CLOCK } from './parts.ts';
import { makePolicy, type Policy, type PolicyOptions } from './policy.ts';

export * from './common-exports.ts';

export interface StandalonePolicy extends Policy {
  /** Returns a function that unsubscribes. */
  readonly on: Subscribe;
}

/** A policy on its own: no Express, logs, metrics or live controls. */
export function policy(options: PolicyOptions & ClockOption): StandalonePolicy {
  const { clock, ...rest } = options ?? {};
  checkSettings('policy()', field.group({ clock: CLOCK }), { clock });
  const runtime = createRuntime(clock);
  const parts = { runtime, settings: new LiveSettings(runtime), limitStore: new MemoryLimitStore(runtime.clock) };
  return { ...makePolicy(parts, rest), on: subscriberFor(runtime.events) };
}
