import { blank } from '../../packages/cli/src/dashboards/blanks.ts';
import { type Queries, share } from './promql.ts';

export interface Objective {
  readonly name: 'availability' | 'latency';
  /** How many requests missed the objective. */
  bad(queries: Queries, over?: string): string;
  /** How many requests it judges. */
  all(queries: Queries, over?: string): string;
}

/** Requests that a limit refused are left out, so that a flood of 429s cannot water down an outage. */
export const AVAILABILITY: Objective = {
  name: 'availability',
  bad: (queries, over) => queries.increase('requests', { where: { outcome: ['error', 'shed'] }, over }),
  all: (queries, over) =>
    queries.increase('requests', { where: { outcome: ['success', 'client_error', 'aborted', 'error', 'shed'] }, over }),
};

export const LATENCY: Objective = {
  name: 'latency',
  bad: (queries, over) =>
    `(${LATENCY.all(queries, over)} - ${queries.increaseWithin('servedDuration', blank('latencyBound'), { over })})`,
  all: (queries, over) => queries.increase('servedDuration', { over }),
};

export function badShare(objective: Objective, queries: Queries, over?: string): string {
  return share(objective.bad(queries, over), objective.all(queries, over));
}

/** At 1, the error budget lasts exactly its period. */
export function burnRate(objective: Objective, queries: Queries, over?: string): string {
  return `${badShare(objective, queries, over)} / ${blank(`${objective.name}Budget`)}`;
}
