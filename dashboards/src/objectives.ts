import { blank } from '../../packages/cli/src/dashboards/blanks.ts';
import { type Change, type Queries, share } from './promql.ts';

export interface Objective {
  readonly name: 'availability' | 'latency';
  /** The requests that missed the objective. */
  bad(queries: Queries, change: Change, over?: string): string;
  /** The requests that it judges. */
  all(queries: Queries, change: Change, over?: string): string;
}

export const FAILED_OUTCOMES = ['error', 'shed'] as const;
/** Requests that a limit refused are left out, so that a flood of 429s cannot water down an outage. */
export const JUDGED_OUTCOMES = ['success', 'client_error', 'aborted', ...FAILED_OUTCOMES] as const;

export const AVAILABILITY: Objective = {
  name: 'availability',
  bad: (queries, change, over) => queries[change]('requests', { where: { outcome: FAILED_OUTCOMES }, over }),
  all: (queries, change, over) => queries[change]('requests', { where: { outcome: JUDGED_OUTCOMES }, over }),
};

export const LATENCY: Objective = {
  name: 'latency',
  bad: (queries, change, over) =>
    `(${LATENCY.all(queries, change, over)} - ${queries.within(change, 'servedDuration', blank('latencyBound'), { over })})`,
  all: (queries, change, over) => queries[change]('servedDuration', { over }),
};

export function badShare(objective: Objective, queries: Queries, over?: string): string {
  const change = over === undefined ? 'rate' : 'increase';
  return share(objective.bad(queries, change, over), objective.all(queries, change, over));
}

/** At 1, the error budget lasts exactly its period. */
export function burnRate(objective: Objective, queries: Queries, over?: string): string {
  return `${badShare(objective, queries, over)} / ${blank(`${objective.name}Budget`)}`;
}
