import { optionsCheck } from '@muruna/control/settings';
import { ConfigError, type IdempotencyStore, NAMED, type Options, type Runtime, setting } from '@muruna/core';
import { type IdempotencyOptions as GuardOptions, IDEMPOTENCY_OPTIONS, Idempotency } from '@muruna/inbound';
import { idempotencyStoreOf, type Postgres } from './postgres.ts';

const OPTIONS = {
  /** Keeps keys in this database, in the transaction that `transactionOf(res)` gives the handler. */
  store: setting.custom<Postgres>(
    'what resilience.postgres() gave',
    (store) => idempotencyStoreOf(store) !== undefined,
  ),
};

export interface IdempotencyOptions extends GuardOptions, Options<typeof OPTIONS> {}

const checkOptions = optionsCheck('idempotency', NAMED, IDEMPOTENCY_OPTIONS, OPTIONS);

export function makeIdempotency(runtime: Runtime, store: IdempotencyStore, options: IdempotencyOptions): Idempotency {
  checkOptions(options);
  const { name, rerun = 'failed' } = options;
  const database = idempotencyStoreOf(options.store);
  if (database !== undefined && rerun !== 'failed') {
    throw new ConfigError(
      `idempotency "${name}": rerun: '${rerun}' cannot be used with store, which rolls a failure back and lets the retry run when that is safe. Remove rerun, or use 'failed'.`,
    );
  }
  const idempotency = new Idempotency(options, runtime, database ?? store);
  runtime.guards.add(idempotency);
  return idempotency;
}
