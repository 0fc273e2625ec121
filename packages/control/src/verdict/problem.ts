import type { AnyLimit, Dependency, Feature, Limit, Shed } from './fleet.ts';

/** `critical`: callers are failing. `warning`: something is degraded. `notice`: worth knowing, and no alarm. */
export type Level = 'critical' | 'warning' | 'notice';

type DependencyControl =
  'forceOpen' | 'releaseBreaker' | 'stopRetries' | 'changeTimeout' | 'changePace' | 'endFault' | 'allControls';

/** Something to do about a problem. The console makes it a button, and `muruna status` a command line. */
export type Control =
  | { readonly kind: DependencyControl; readonly dependency: Dependency }
  | {
      readonly kind: 'forceEndpoint';
      readonly dependency: Dependency;
      readonly endpoint: string;
      readonly mode: 'open' | 'close' | 'auto';
    }
  | { readonly kind: 'topClients' | 'changeLimit' | 'lookUpClient'; readonly limit: Limit }
  | { readonly kind: 'lowerLimit' | 'countLocally'; readonly limits: readonly AnyLimit[] }
  | { readonly kind: 'changeAdmission'; readonly shed: Shed }
  | { readonly kind: 'switchOff'; readonly features: readonly Feature[] }
  | { readonly kind: 'changeSetting'; readonly path: string };

export interface Problem {
  /** The same for as long as it is the same trouble. */
  readonly key: string;
  readonly level: Level;
  readonly title: string;
  readonly detail: string;
  /** The likeliest mitigation first. */
  readonly controls: readonly Control[];
  /** The problem is normal for a moment, so it is shown only once it has lasted. */
  readonly isOftenBrief?: boolean;
}

export type Finding = Omit<Problem, 'key'>;

/** Makes problems of the checks that found something. */
export function keyed(findings: Readonly<Record<string, Finding | undefined>>): Problem[] {
  return Object.entries(findings).flatMap(([key, finding]) => (finding ? [{ ...finding, key }] : []));
}

/** The share of calls or requests below which trouble is everyday noise. */
export const NOTABLE_SHARE = 0.05;

/** Fewer slow requests or calls than this happen on any day. */
const MIN_HANGS = 3;

export function isOftenAbandoned(abandoned: number, ended: number): boolean {
  return abandoned >= MIN_HANGS && abandoned >= ended * NOTABLE_SHARE;
}

/** `stuck` are waiting now. `abandoned` are among the last minute's `ended`. */
export function levelOfHang(stuck: number, abandoned: number, ended: number): Level {
  const isMany = stuck + abandoned >= MIN_HANGS;
  const isNotable = stuck + abandoned >= (stuck + ended) * NOTABLE_SHARE;
  if (isMany && isNotable) return 'critical';
  return isMany || isNotable ? 'warning' : 'notice';
}

/** Says nothing when it is true of them all. */
export function onSome(count: number, all: number): string {
  return count < all ? ` on ${count} of ${all} instances` : '';
}
