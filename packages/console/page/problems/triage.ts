import type { Fleet } from '../fleet.ts';
import { dependencyProblems } from './dependencies.ts';
import { disagreements } from './disagreements.ts';
import { loadProblems } from './load.ts';
import type { Level, Problem } from './problem.ts';
import { serviceProblems } from './service.ts';

const ORDER: readonly Level[] = ['critical', 'warning', 'notice'];
const PASSING_MS = 3000;

/** Says what is wrong, worst first. */
export class Triage {
  #firstSeenAt = new Map<string, number>();

  problems(fleet: Fleet, now: number): Problem[] {
    const found = [
      ...dependencyProblems(fleet, now),
      ...loadProblems(fleet),
      ...serviceProblems(fleet),
      ...disagreements(fleet),
    ];
    const seenAt = fleet.status.now;
    this.#firstSeenAt = new Map(found.map(({ key }) => [key, this.#firstSeenAt.get(key) ?? seenAt]));
    return found
      .filter(({ key, isOftenBrief }) => !isOftenBrief || seenAt - (this.#firstSeenAt.get(key) ?? seenAt) >= PASSING_MS)
      .sort((a, b) => ORDER.indexOf(a.level) - ORDER.indexOf(b.level));
  }
}
