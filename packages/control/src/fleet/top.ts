import {
  type InstanceReport,
  MAX_INSTANCES,
  type Member,
  ranked,
  sumByClient,
  TOP_SPAN_MS,
  type TopClient,
  type TopReport,
  type TopResult,
} from '@muruna/core';
import { mainCaller } from '../verdict/callers.ts';
import { showShare } from '../verdict/format.ts';
import type { Fleet } from './fleet.ts';
import { isLive } from './roster.ts';

/** Long enough for a busy instance to poll and report. */
const ANSWER_WAIT_MS = 2500;

/** Each instance only estimates Redis's time. */
const CLOCK_ERROR_MS = 250;

const SHOWN_CLIENTS = 10;

/** One client, or a few, are the cause when they have more than this share. */
const MOST = 0.5;
const MOST_FOR_FEW = 0.7;
const FEW = 5;

export interface FleetTop {
  /** From each instance that answered and has the limit. */
  readonly reports: TopReport[];
  /** The IDs of live instances that did not answer. */
  readonly missing: string[];
}

/** Asks every instance who is calling the limit at `path`. */
export async function gatherTop(fleet: Fleet, path: string): Promise<FleetTop> {
  const { reports, missing } = await gatherDetails(fleet);
  return { reports: reports.flatMap(({ top }) => top?.[path] ?? []), missing };
}

/** Asks every instance for the names that it has seen. Reports hold those only while somebody is asking. */
export async function gatherDetails(fleet: Fleet): Promise<{ reports: InstanceReport[]; missing: string[] }> {
  const askedAt = fleet.now();
  await fleet.ask((store) => store.signal('topWanted', askedAt));
  const answers = new Map<string, InstanceReport>();
  const readAt = new Map<string, number>();
  const isAwaited = ({ id }: Member): boolean => !answers.has(id);
  const live = (members: readonly Member[]): Member[] => members.filter((member) => isLive(member, fleet.now()));

  const others = await fleet.waitFor(isAwaited, ANSWER_WAIT_MS, async (members) => {
    const due = live(members)
      .slice(0, MAX_INSTANCES)
      .filter((member) => isAwaited(member) && member.seenAt > (readAt.get(member.id) ?? askedAt - CLOCK_ERROR_MS));
    for (const { id, seenAt } of due) readAt.set(id, seenAt);
    for (const [id, report] of await fleet.reportsOf(due)) if (report.top !== undefined) answers.set(id, report);
  });
  return {
    reports: [...answers.values(), fleet.reporter.detailedReport()],
    missing: live(others).flatMap(({ id }) => (answers.has(id) ? [] : id)),
  };
}

export function mergeTop(reports: readonly TopReport[]): Omit<TopResult, 'service' | 'path' | 'redis' | 'missing'> {
  const requests = reports.reduce((sum, report) => sum + report.requests, 0);
  const refused = reports.reduce((sum, report) => sum + report.refused, 0);
  const clients = sumByClient(reports.flatMap((report) => report.clients));
  const busiest = ranked(clients, 'requests', SHOWN_CLIENTS);
  const mostRefused = ranked(clients, 'refused', SHOWN_CLIENTS);
  const ofRequests = spreadOf(busiest, 'requests', requests);
  const ofRefusals = spreadOf(mostRefused, 'refused', refused);
  // One that has stopped can outweigh, for minutes, one that is flooding now.
  const now = mainCaller(reports.map((report) => report.now));
  const newcomer = clients.find(({ client }) => client === now?.client && client !== busiest[0]?.client);
  const lead =
    now && newcomer
      ? `Now ${now.name} is sending ${showShare(now.requests, now.of)} of the requests. Over the whole time: `
      : '';
  return {
    instances: reports.length,
    spanMs: TOP_SPAN_MS,
    requests,
    refused,
    spread: { requests: ofRequests.spread, refused: ofRefusals.spread },
    summary: requests === 0 ? ofRequests.sentence : `${lead}${ofRequests.sentence} ${ofRefusals.sentence}`,
    busiest: [...new Set([newcomer ?? [], busiest].flat())].slice(0, SHOWN_CLIENTS),
    mostRefused,
  };
}

function spreadOf(
  ranking: readonly TopClient[],
  by: 'requests' | 'refused',
  total: number,
): { spread: TopResult['spread']['requests']; sentence: string } {
  if (total === 0) return { spread: 'none', sentence: by === 'requests' ? 'No requests.' : 'Nobody was refused.' };
  const shareOf = (size: number): number => ranking.slice(0, size).reduce((sum, row) => sum + row[by], 0) / total;
  const part = (size: number): string =>
    `${Math.round(100 * shareOf(size)) || 'under 1'}% of the ${by === 'requests' ? 'requests' : 'refusals'}`;
  const verb = by === 'requests' ? 'sent' : 'got';
  const [first] = ranking;
  const needed =
    ranking.slice(0, FEW).findIndex((_row, index) => shareOf(index + 1) > (index === 0 ? MOST : MOST_FOR_FEW)) + 1;
  if (first !== undefined && needed === 1) {
    const name = first.label === null ? first.client : `${first.client} (${first.label})`;
    return { spread: 'one', sentence: `One client, ${name}, ${verb} ${part(1)}.` };
  }
  if (needed > 1) return { spread: 'few', sentence: `${needed} clients ${verb} ${part(needed)}.` };
  return {
    spread: 'many',
    sentence: `Many clients ${by === 'requests' ? 'are calling' : 'were refused'}: the top one ${verb} ${part(1)}.`,
  };
}
