import { dependencyProblems } from './dependencies.ts';
import { disagreements } from './disagreements.ts';
import type { Fleet } from './fleet.ts';
import { loadProblems } from './load.ts';
import type { Level, Problem } from './problem.ts';
import { serviceProblems } from './service.ts';

const ORDER: readonly Level[] = ['critical', 'warning', 'notice'];

/** What is wrong, worst first. */
export function problemsOf(fleet: Fleet, now: number): Problem[] {
  return [
    ...dependencyProblems(fleet, now),
    ...loadProblems(fleet),
    ...serviceProblems(fleet),
    ...disagreements(fleet),
  ].sort((a, b) => ORDER.indexOf(a.level) - ORDER.indexOf(b.level));
}
