import { ConfigError } from '@muruna/core';
import { isGroup } from './check.ts';

/** Some of one guard's settings, from one source, already checked against the schema. */
export type Layer = Readonly<Record<string, unknown>>;

const RULES = ['consecutiveFailures', 'failures', 'failureRatio'];

/** Naming a breaker's rule or window in a later layer replaces these from earlier ones. */
const REPLACES: Record<string, string[]> = {
  consecutiveFailures: [...RULES, 'windowCalls', 'windowMs', 'minCalls'],
  failures: [...RULES, 'minCalls'],
  failureRatio: RULES,
  windowCalls: ['windowMs'],
  windowMs: ['windowCalls'],
};

function defined(layer: Layer): [string, unknown][] {
  return Object.entries(layer).filter(([, value]) => value !== undefined);
}

/** The last value that any layer gives. */
export function latest<T>(layers: readonly Layer[], key: string): T | undefined {
  return layers.findLast((layer) => layer[key] !== undefined)?.[key] as T | undefined;
}

/** Merges a group such as `retry`. One that is switched off and on again keeps what earlier layers said. */
export function mergeGroup(layers: readonly Layer[], key: string, isOnByDefault: boolean): Layer | false {
  if (!(latest(layers, key) ?? isOnByDefault)) return false;
  const merged: Record<string, unknown> = {};
  for (const entries of layers
    .map((layer) => layer[key])
    .filter(isGroup)
    .map(defined)) {
    if (key === 'breaker') {
      const named = entries.map(([name]) => name);
      checkOneOf(named, RULES);
      checkOneOf(named, ['windowCalls', 'windowMs']);
      for (const replaced of named.flatMap((name) => REPLACES[name] ?? [])) delete merged[replaced];
    }
    Object.assign(merged, Object.fromEntries(entries));
  }
  return merged;
}

function checkOneOf(named: readonly string[], rivals: readonly string[]): void {
  const both = rivals.filter((name) => named.includes(name));
  if (both.length > 1) throw new ConfigError(`breaker has both ${both.join(' and ')}. Keep one.`);
}
