import type { ActiveOverride, Course, InstanceReport } from '@muruna/core';
import { NOTABLE_SHARE } from './course.ts';
import type { AnyLimit, Dependency, Limit, Shed } from './fleet.ts';
import { showSpan } from './format.ts';
import type { PlacedHarm } from './harms.ts';

/** `critical`: callers are failing. `warning`: something is degraded. `notice`: worth knowing, and no alarm. */
export type Level = 'critical' | 'warning' | 'notice';

type DependencyControl = 'forceOpen' | 'releaseBreaker' | 'stopRetries' | 'endFault' | 'allControls';

/**
 * A change that the evidence says will help, or a way to look closer. The console makes it a button, and `muruna status`
 * a command line.
 */
export type Control =
  | { readonly kind: DependencyControl; readonly dependency: Dependency }
  | {
      readonly kind: 'forceEndpoint';
      readonly dependency: Dependency;
      readonly endpoint: string;
      readonly mode: 'open' | 'close' | 'auto';
    }
  | { readonly kind: 'changePace'; readonly dependency: Dependency; readonly limit: number; readonly windowMs: number }
  | { readonly kind: 'topClients'; readonly limit: Limit }
  | { readonly kind: 'blockClient'; readonly limit: AnyLimit; readonly client: string }
  | { readonly kind: 'countLocally'; readonly limits: readonly AnyLimit[] }
  | { readonly kind: 'changeAdmission'; readonly shed: Shed }
  | { readonly kind: 'routeOff'; readonly route: string }
  | { readonly kind: 'drain'; readonly instance: InstanceReport }
  | { readonly kind: 'undo'; readonly override: ActiveOverride }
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
  /** A note that may be an incident, so that the service cannot be called all clear. */
  readonly isDoubt?: boolean;
  /** All instances share the cause, so one that suffers more than the rest is not at fault. */
  readonly isShared?: boolean;
  /** More traffic could have caused it. */
  readonly isOverload?: boolean;
  /** Whether it is the cause of this harm to callers. */
  readonly explains?: (harm: PlacedHarm) => boolean;
  /** The keys of problems that are only its effects. */
  readonly replaces?: readonly string[];
}

export function causedBy({ path }: { path: string }): (harm: PlacedHarm) => boolean {
  return ({ cause }) => cause === path;
}

export type Finding = Omit<Problem, 'key'>;

/** Makes problems of the checks that found something. */
export function keyed(findings: Readonly<Record<string, Finding | undefined>>, guard?: { path: string }): Problem[] {
  const explains = guard && { explains: causedBy(guard) };
  return Object.entries(findings).flatMap(([key, finding]) => (finding ? [{ ...finding, ...explains, key }] : []));
}

/** After this long, trouble that nothing has confirmed or disproved may well be over. */
const UNCONFIRMED_MS = 15_000;

const HARSH: readonly Control['kind'][] = ['forceOpen', 'routeOff', 'drain', 'blockClient', 'changePace'];

/** Trouble that has ended becomes a note. Trouble that may have ended loses the controls that could do harm. */
export function inItsCourse(
  finding: Finding,
  course: Course | undefined,
  ended: Pick<Finding, 'title' | 'detail'>,
): Finding {
  if (course === undefined) return finding;
  const ago = `${showSpan(course.agoMs)} ago`;
  if (course.hasEnded) {
    return { level: 'notice', title: ended.title, detail: `It ended about ${ago}. ${ended.detail}`, controls: [] };
  }
  if (course.agoMs < UNCONFIRMED_MS) return finding;
  return {
    ...finding,
    level: finding.level === 'critical' ? 'warning' : finding.level,
    detail: `${finding.detail} It was last seen ${ago}, with too little traffic since to tell whether it has ended.`,
    controls: finding.controls.filter(({ kind }) => !HARSH.includes(kind)),
  };
}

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
