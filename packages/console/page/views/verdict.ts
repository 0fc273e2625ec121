import { counted, sentences, showSpan } from '../format.ts';
import type { Tone, View } from './parts.ts';

export interface Verdict {
  readonly tone: Tone;
  readonly headline: string;
  readonly detail: string;
}

/** The state of the service in a few words. Old data is never an all-clear. */
export function verdictOf({ feed, fleet, problems }: View): Verdict {
  if (feed.isStale) {
    const detail = sentences(
      feed.failure?.message,
      `What you see is ${showSpan(feed.ageMs)} old, and may no longer be true. Still trying.`,
    );
    return { tone: 'critical', headline: feed.failure ? 'Connection lost' : 'Waiting for the service', detail };
  }
  const [worst, ...others] = problems.filter(({ level }) => level !== 'notice');
  if (worst !== undefined) {
    const headline = `${counted(others.length + 1, 'problem needs', 'problems need')} attention`;
    const detail = worst.level === 'critical' ? 'Some work is failing.' : 'The service is degraded.';
    return { tone: worst.level, headline, detail };
  }
  const { instances, now, redis } = fleet.status;
  const hasTraffic = instances.some(({ traffic }) => traffic.some(([at]) => at > now - 60_000));
  const detail = sentences(
    hasTraffic ? 'Requests are being served, and no breaker is open.' : 'No requests have come in the last minute.',
    redis === 'none' && 'There is no Redis, so this covers only the instance that answered, or its cluster.',
  );
  return { tone: 'good', headline: 'All clear', detail };
}
