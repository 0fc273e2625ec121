import { type GuardName, guardPath } from '@muruna/control/settings';
import type { Labels, Prometheus, Range, Values } from './client.ts';
import { highest, serviceMatchers } from './services.ts';

export type SettingValue = number | string;

export interface GuardSettings extends GuardName {
  /** By path within the guard, such as `retry.attempts`. */
  readonly settings: ReadonlyMap<string, Values<SettingValue>>;
}

const KINDS = ['client', 'policy', 'limit', 'concurrencyLimit'] as const;

/** The settings in force at each step, for each dependency and limit of one service. */
export async function readSettings(prometheus: Prometheus, service: Labels, range: Range): Promise<GuardSettings[]> {
  const selector = `muruna_setting{${serviceMatchers(service)}}`;
  const query = `max by (kind, name, setting, choice) (${selector} or ${highest(selector, range)})`;
  const guards = new Map<string, GuardName & { settings: Map<string, Values<SettingValue>> }>();
  for (const { labels, values } of await prometheus.history(query, range)) {
    const { name = '', setting = '', choice } = labels;
    const kind = KINDS.find((known) => known === labels.kind);
    if (kind === undefined) continue;
    const guard = guards.get(guardPath({ kind, name })) ?? { kind, name, settings: new Map() };
    const otherChoices = guard.settings.get(setting);
    const merged = values.map((value, step) => (value === undefined ? otherChoices?.[step] : (choice ?? value)));
    guard.settings.set(setting, merged);
    guards.set(guardPath(guard), guard);
  }
  return [...guards.values()];
}
