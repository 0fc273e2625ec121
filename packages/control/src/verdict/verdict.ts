import { dependencyProblems } from './dependencies.ts';
import { disagreements } from './disagreements.ts';
import { doubts } from './doubts.ts';
import { type Fleet, lastMinute } from './fleet.ts';
import { counted, sentences } from './format.ts';
import { routesOf } from './harms.ts';
import { instanceProblems } from './instances.ts';
import { limitProblems } from './limits.ts';
import { sum } from './lists.ts';
import { flood, loadProblems } from './load.ts';
import type { Level, Problem } from './problem.ts';
import { resourceProblems } from './resources.ts';
import { serviceProblems } from './service.ts';
import { explain } from './suffering.ts';
import { bypasses } from './unguarded.ts';
import { isAnswering } from './vitals.ts';

const ORDER: readonly Level[] = ['critical', 'warning', 'notice'];

/** Narrow causes come before wide ones, and likely causes before their effects. */
const CHECKS = [
  resourceProblems,
  bypasses,
  dependencyProblems,
  instanceProblems,
  loadProblems,
  limitProblems,
  serviceProblems,
  disagreements,
  doubts,
];

/** What is wrong, worst first. */
export function problemsOf(fleet: Fleet, now: number): Problem[] {
  const found = CHECKS.flatMap((check) => check(fleet, now));
  const effects = new Set(found.flatMap(({ replaces = [] }) => replaces));
  const problems = explain(
    fleet,
    found.filter(({ key }) => !effects.has(key)),
  );
  const sorted = problems.sort((a, b) => ORDER.indexOf(a.level) - ORDER.indexOf(b.level));
  const all = [...flood(fleet, sorted), ...sorted];
  const isInstanceBlamed = all.some(({ key }) => key === 'suffering waiting');
  return all.filter(({ key }) => key !== 'slow instances' || !isInstanceBlamed);
}

export interface Verdict {
  /** A `notice` when there is no traffic, or a doubt. */
  readonly tone: Level | 'good';
  readonly headline: string;
  readonly detail: string;
}

/** The state of the service in a few words. An all-clear needs evidence, and says what it is. */
export function verdictOn({ status, vitals, dependencies }: Fleet, problems: readonly Problem[]): Verdict {
  const [worst, ...others] = problems.filter(({ level }) => level !== 'notice');
  if (worst !== undefined) {
    const headline = `${counted(others.length + 1, 'problem needs', 'problems need')} attention`;
    const detail = worst.level === 'critical' ? 'Some work is failing.' : 'The service is degraded.';
    return { tone: worst.level, headline, detail };
  }
  const requests = sum(vitals.filter(isAnswering).flatMap(routesOf), (route) => route.requests);
  const calls = sum(dependencies, (each) => lastMinute(each).calls);
  const unseen = status.instances.filter(({ routes }) => routes === undefined).length;
  const scope = sentences(
    status.redis === 'none' && 'There is no Redis, so this covers only the instance that answered, or its cluster.',
    unseen > 0 &&
      `${counted(unseen, 'instance runs', 'instances run')} Muruna 0.2.0, which does not report slow routes.`,
  );
  if (requests + calls === 0) {
    const detail = sentences(
      'No request or call has ended in the last minute. If there should be traffic, check the load balancer and DNS.',
      scope,
    );
    return { tone: 'notice', headline: 'No recent traffic', detail };
  }
  const evidence = `Based on ${counted(requests, 'request')} and ${counted(calls, 'call')} in the last minute, and on those in flight.`;
  if (problems.some(({ isDoubt }) => isDoubt))
    return { tone: 'notice', headline: 'No certain problem', detail: sentences('Read the notes.', evidence, scope) };
  return { tone: 'good', headline: 'All clear', detail: sentences(evidence, scope) };
}
