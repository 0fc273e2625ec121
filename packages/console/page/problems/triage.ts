import { type Fleet, type Problem, problemsOf } from '@muruna/control/verdict';

const PASSING_MS = 3000;

/** Says what is wrong, worst first, but holds back what is often brief until it has lasted. */
export class Triage {
  #firstSeenAt = new Map<string, number>();

  problems(fleet: Fleet, now: number): Problem[] {
    const found = problemsOf(fleet, now);
    const seenAt = fleet.status.now;
    this.#firstSeenAt = new Map(found.map(({ key }) => [key, this.#firstSeenAt.get(key) ?? seenAt]));
    return found.filter(
      ({ key, isOftenBrief }) => !isOftenBrief || seenAt - (this.#firstSeenAt.get(key) ?? seenAt) >= PASSING_MS,
    );
  }
}
