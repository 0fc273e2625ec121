import type { Observations } from './observations.ts';
import type { Period } from './period.ts';

export type Verdict = 'sound' | 'too tight' | 'too loose' | 'doing nothing' | 'off' | 'cannot tell';

export interface Judgement {
  readonly verdict: Verdict;
  readonly observed: string;
  readonly why?: string;
  /** Settings for the policy file, under the guard's name. */
  readonly change?: object;
}

export interface Evidence {
  readonly seen: Observations;
  /** When today's settings were in force, with no override and no incident. */
  readonly period: Period;
  /** One of today's settings, leaving overrides aside. Undefined when it is off or unset. */
  number(setting: string): number | undefined;
  word(setting: string): string | undefined;
}

/** Judges one setting, or one group of them. */
export interface Rule {
  readonly setting: string;
  /** The settings that it shows. Time under other values of them is no evidence. */
  readonly covers: RegExp;
  /** The fewest attempts or requests that it can judge from. */
  readonly minSamples: number;
  judge(evidence: Evidence): Judgement;
}

export function showCount(count: number): string {
  return Math.round(count).toLocaleString('en-US');
}

export function showShare(part: number, whole: number): string {
  return `${Number(((100 * part) / Math.max(1, whole)).toPrecision(2))}%`;
}
