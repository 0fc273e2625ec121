import type { Action } from '../actions/action.ts';

/** `critical`: callers are failing. `warning`: something is degraded. `notice`: worth knowing, and no alarm. */
export type Level = 'critical' | 'warning' | 'notice';

export interface Problem {
  /** The same for as long as it is the same trouble. */
  readonly key: string;
  readonly level: Level;
  readonly title: string;
  readonly detail: string;
  /** The likeliest mitigation first. */
  readonly actions: readonly Action[];
  /** The problem is normal for a moment, so it is shown only once it has lasted. */
  readonly isOftenBrief?: boolean;
}

/** The share of calls or requests below which trouble is everyday noise. */
export const NOTABLE_SHARE = 0.05;

/** Says nothing when it is true of them all. */
export function onSome(count: number, all: number): string {
  return count < all ? ` on ${count} of ${all} instances` : '';
}
