import { ConfigError } from './errors.ts';
import { count, duration, group, type Options, type Resolved, type Setting, share } from './setting.ts';

const MAX_WINDOW_CALLS = 100_000;

const BREAKER = {
  /** Opens after this many failures in a row. */
  consecutiveFailures: count(1, MAX_WINDOW_CALLS),
  /** Opens at this many failures in the window. */
  failures: count(1, MAX_WINDOW_CALLS),
  /** Opens when this share of the window has failed. Default 0.5. */
  failureRatio: share().default(0.5),
  /** The window, as a number of attempts. Default 100. */
  windowCalls: count(1, MAX_WINDOW_CALLS),
  /** The window, as a time. */
  windowMs: duration(),
  /** The fewest attempts that failureRatio judges. Default 20. */
  minCalls: count(1, MAX_WINDOW_CALLS),
  /** A success slower than this counts as a failure. */
  slowCallMs: duration(),
  /** How long it stays open before probing. Default 5000. */
  openMs: duration().default(5000),
  /** Trial calls that must all succeed to close it. Default 3. */
  probes: count(1, 1000).default(3),
};

/** An interface, because the compiler would copy an alias into other files' declarations without its comments. */
export interface BreakerOptions extends Options<typeof BREAKER> {}
type Merged = Resolved<typeof BREAKER>;
type Threshold = { readonly failures: number } | { readonly failureRatio: number; readonly minCalls: number };
type Window = { readonly windowCalls: number } | { readonly windowMs: number };

/** When a breaker opens. */
export type BreakerRule = { readonly consecutiveFailures: number } | (Threshold & Window);

export type BreakerSettings = BreakerRule & Pick<Merged, 'openMs' | 'probes'> & Partial<Pick<Merged, 'slowCallMs'>>;

const RULES = ['consecutiveFailures', 'failures', 'failureRatio'] as const;
const WINDOWS = ['windowCalls', 'windowMs'] as const;

/** Naming a rule or a window replaces these in weaker sources. */
const REPLACES: Record<string, readonly string[]> = {
  consecutiveFailures: [...RULES, ...WINDOWS, 'minCalls'],
  failures: [...RULES, 'minCalls'],
  failureRatio: RULES,
  windowCalls: WINDOWS,
  windowMs: WINDOWS,
};

function withoutReplaced(sources: BreakerOptions[]): BreakerOptions[] {
  return sources.map((source, index) => {
    for (const rivals of [RULES, WINDOWS]) {
      const named = rivals.filter((name) => source[name] !== undefined);
      if (named.length > 1) throw new ConfigError(`breaker has both ${named.join(' and ')}. Keep one.`);
    }
    const stronger = sources.slice(index + 1).flatMap(Object.entries);
    const replaced = stronger.flatMap(([name, value]) => (value === undefined ? [] : (REPLACES[name] ?? [])));
    return Object.fromEntries(Object.entries(source).filter(([name]) => !replaced.includes(name)));
  });
}

/** The defaults of `windowCalls` and `minCalls` are here, because each gives way to the other. */
function withOneRule(merged: Merged): BreakerSettings {
  const { consecutiveFailures, failures, failureRatio, minCalls, windowCalls, windowMs, ...rest } = merged;
  if (consecutiveFailures !== undefined) {
    const stray = ([...WINDOWS, 'minCalls'] as const).find((name) => merged[name] !== undefined);
    if (stray) throw new ConfigError(`breaker.${stray} has no meaning with consecutiveFailures. Remove one of them.`);
    return { consecutiveFailures, ...rest };
  }
  if (failures !== undefined && minCalls !== undefined) {
    throw new ConfigError('breaker.minCalls has no meaning with failures. Remove it, or use failureRatio.');
  }
  const neededCalls = failures ?? minCalls ?? Math.min(20, windowCalls ?? Infinity);
  if (neededCalls > (windowCalls ?? Infinity)) {
    const name = failures === undefined ? 'minCalls' : 'failures';
    throw new ConfigError(
      `breaker.${name} is above windowCalls, so it could never open. Lower it, or raise windowCalls.`,
    );
  }
  const threshold = failures === undefined ? { failureRatio, minCalls: neededCalls } : { failures };
  const window = windowMs === undefined ? { windowCalls: windowCalls ?? Math.max(100, neededCalls) } : { windowMs };
  return { ...threshold, ...window, ...rest };
}

export const BREAKER_SETTING: Setting<BreakerOptions | boolean, BreakerSettings | false> = group(
  BREAKER,
  'on',
  withoutReplaced,
).transform((merged) => merged && withOneRule(merged));
