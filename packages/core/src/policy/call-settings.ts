import { type Options, resolve } from '../setting.ts';
import { CLIENT_SETTINGS, type PolicySettings } from '../settings.ts';

const { timeoutMs, deadlineMs, retry, bulkhead } = CLIENT_SETTINGS;
const PER_CALL = { timeoutMs, deadlineMs, retry, bulkhead };

export type CallOptions = Pick<Options<typeof CLIENT_SETTINGS>, 'timeoutMs' | 'retry'>;

/** The settings that one call of a client brings with it. */
export interface CallSources {
  /** Replaces the defaults only. */
  readonly defaults?: (CallOptions & { readonly bulkhead?: false }) | undefined;
  /** Replaces the code and the policy file, but no override. */
  readonly own?: CallOptions | undefined;
}

/** A call that another library sends works today, so it gets only the limits that someone has set. */
export const GUARDED_CALL: CallSources = { defaults: { timeoutMs: Infinity, retry: false, bulkhead: false } };

/** What a guard's settings were merged from, weakest first. */
export interface SettingSources {
  readonly configured: readonly object[];
  readonly overrides: readonly object[];
}

export function settingsForCall(
  shared: PolicySettings,
  { configured, overrides }: SettingSources,
  { defaults = {}, own = {} }: CallSources,
): PolicySettings {
  const settings = { ...shared, ...resolve(PER_CALL, defaults, ...configured, own, ...overrides) };
  // Only the code knows why this call must not be sent twice, so no override undoes that.
  return own.retry === false ? { ...settings, retry: false, hedge: false } : settings;
}
