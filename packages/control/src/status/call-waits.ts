import {
  type Clock,
  type DependencyGuard,
  type DependencyKind,
  type DependencyReport,
  dependenciesNamedBy,
} from '@muruna/core';
import { SAMPLE_MS } from '../verdict/course.ts';
import { Tally } from './tally.ts';
import { UsualWait } from './usual-wait.ts';

const MAX_TROUBLED = 3;

/** This many good calls in a row clear `troubledSince`. */
const CALM_CALLS = 20;

type Watched = Pick<
  DependencyReport,
  'stuck' | 'longestMs' | 'deniedInARow' | 'answeredLately' | 'troubled' | 'troubledSince' | 'quota' | 'beyond'
>;

/** Watches one dependency for what its breaker misses: hangs, slow calls, 401s and 429s. Returns a function that reports it. */
export function watchCalls(
  guard: DependencyGuard<DependencyKind>,
  clock: Clock,
  add: (count: 'abandoned' | 'denied' | 'slow' | 'throttled') => void,
): () => Watched {
  const usual = new UsualWait();
  // Both are by endpoint.
  const answered = new Tally(clock);
  const lost = new Tally(clock);
  const named = new Tally(clock);
  let deniedInARow = 0;
  let goodInARow = 0;
  let troubledSince: number | undefined;
  let span = { startedAt: -Infinity, answered: 0, isThrottled: false };
  let quota: number | undefined;

  guard.calls.onEnd = ({ startedAt, latestAttempt, result, operation }) => {
    if (latestAttempt === undefined) return;
    const now = clock.now();
    const waitedMs = now - startedAt;
    const { endpoint = '' } = operation.target;
    const status = latestAttempt.http?.status;
    if (now - span.startedAt >= SAMPLE_MS) {
      if (span.isThrottled) quota = span.answered;
      span = { startedAt: now, answered: 0, isThrottled: false };
    }
    if (status === 429) add('throttled');
    span.isThrottled ||= status === 429;
    const isAbandoned = result === 'cancelled' && usual.isAbandoned(waitedMs);
    const isSlow = result === 'success' && usual.isSlow(waitedMs);
    if (isAbandoned || isSlow) add(isSlow ? 'slow' : 'abandoned');
    if (isAbandoned || isSlow || result === 'failure') {
      lost.add(endpoint);
      goodInARow = 0;
      troubledSince = Math.min(troubledSince ?? Infinity, Math.round(clock.epochMs() - waitedMs));
    } else if (result === 'success' && ++goodInARow >= CALM_CALLS) troubledSince = undefined;
    if (result !== 'success' || status === 429) {
      for (const name of dependenciesNamedBy(latestAttempt.error)) named.add(name);
      return;
    }
    span.answered++;
    answered.add(endpoint, 1, now);
    usual.noteAnswer(waitedMs);
    deniedInARow = status === 401 || status === 403 ? deniedInARow + 1 : 0;
    if (deniedInARow > 0) add('denied');
  };

  return () => {
    const now = clock.now();
    const { queued, paced } = guard.status();
    // A call that has sent nothing is waiting for its turn, or else for a token.
    const stuck = guard.calls.items.filter(
      ({ latestAttempt, startedAt }) =>
        (latestAttempt !== undefined || queued + paced === 0) && usual.isStuck(now - startedAt),
    );
    const bad = new Map(Object.entries(lost.lastMinute()));
    for (const { endpoint = '' } of stuck.map(({ operation }) => operation.target))
      bad.set(endpoint, (bad.get(endpoint) ?? 0) + 1);
    const good = new Map(Object.entries(answered.lately()));
    return {
      stuck: stuck.length,
      longestMs: stuck.reduce((longest, { startedAt }) => Math.max(longest, Math.round(now - startedAt)), 0),
      deniedInARow,
      answeredLately: [...good.values()].reduce((a, b) => a + b, 0),
      troubled: [...bad]
        .sort((a, b) => b[1] - a[1])
        .slice(0, MAX_TROUBLED)
        .map(([endpoint, count]) => ({ endpoint, count, answeredLately: good.get(endpoint) ?? 0 })),
      troubledSince,
      quota,
      beyond: Object.keys(named.lastMinute()).slice(0, MAX_TROUBLED),
    };
  };
}
