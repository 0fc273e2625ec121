import { type Options, resolve } from '../setting.ts';
import { CLIENT_SETTINGS, type PolicySettings } from '../settings.ts';

const { timeoutMs, deadlineMs, retry } = CLIENT_SETTINGS;
const PER_CALL = { timeoutMs, deadlineMs, retry };

export type CallOptions = Pick<Options<typeof CLIENT_SETTINGS>, 'timeoutMs' | 'retry'>;

/** What one call of a client says of its settings. */
export interface CallSources {
  /** Replaces the defaults only. */
  readonly defaults?: CallOptions | undefined;
  /** Replaces the code and the policy file, but no override. */
  readonly own?: CallOptions | undefined;
}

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
