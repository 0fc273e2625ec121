import type { CallingNow } from '@muruna/core';
import { sum } from './lists.ts';

/** Fewer requests than this show nothing of who is calling. */
const MIN_REQUESTS = 20;

export interface MainCaller extends NonNullable<CallingNow['busiest']> {
  /** Its handle, and its label if it has one. */
  readonly name: string;
  /** The requests of all callers. */
  readonly of: number;
}

/** The client that is sending most of one limit's requests now, over these instances. */
export function mainCaller(reports: readonly (CallingNow | undefined)[]): MainCaller | undefined {
  const of = sum(reports, (report) => report?.requests ?? 0);
  const leaders = reports.flatMap((report) => report?.busiest ?? []);
  for (const leader of leaders) {
    const { client, label } = leader;
    const requests = sum(leaders, (each) => (each.client === client ? each.requests : 0));
    if (requests >= MIN_REQUESTS && requests > of / 2)
      return { ...leader, requests, of, name: label === null ? client : `${client} (${label})` };
  }
  return undefined;
}
