import { ConfigError, type Fault } from '@muruna/core';
import { checkSettings } from '../settings/check.ts';
import { duration, group } from '../settings/fields.ts';
import { type GuardName, guardPath } from '../settings/paths.ts';
import { overrideSchema } from '../settings/schema.ts';
import type { Ledger } from './ledger.ts';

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

/** The same override that the command makes, from a test. Returns a function that undoes it. */
export function injectFault(
  ledger: Ledger,
  allowsFaults: boolean,
  guard: GuardName,
  { forMs, ...fault }: Fault,
): () => void {
  const lifetimeMs = faultLifetime(allowsFaults, forMs);
  checkSettings(guardPath(guard), overrideSchema(guard.kind), { fault });
  const author = { who: 'injectFault()', reason: '' };
  const path = `${guardPath(guard)}.fault`;
  const [record] = ledger.set([{ path, value: fault, previous: false }], lifetimeMs, author);
  return () => {
    if (ledger.active.some(({ id }) => id === record?.id)) ledger.undo([path], author);
  };
}
