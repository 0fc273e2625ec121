import { type Verdict, verdictOn } from '@muruna/control/verdict';
import { sentences, showSpan } from '../format.ts';
import type { View } from './parts.ts';

/** Old data is never an all-clear. */
export function verdictOf({ feed, fleet, problems }: View): Verdict {
  if (!feed.isStale) return verdictOn(fleet, problems);
  const detail = sentences(
    feed.failure?.message,
    `What you see is ${showSpan(feed.ageMs)} old, and may no longer be true. Still trying.`,
  );
  return { tone: 'critical', headline: feed.failure ? 'Connection lost' : 'Waiting for the service', detail };
}
