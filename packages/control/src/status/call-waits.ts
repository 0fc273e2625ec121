import type { Clock, DependencyGuard, DependencyKind, DependencyReport } from '@muruna/core';
import { UsualWait } from './usual-wait.ts';

/** Follows one dependency's calls for what its breaker takes as no failure. Returns a function that reports it. */
export function watchCalls(
  guard: DependencyGuard<DependencyKind>,
  clock: Clock,
  add: (count: 'abandoned' | 'denied') => void,
): () => Pick<DependencyReport, 'stuck' | 'longestMs' | 'deniedInARow'> {
  const usual = new UsualWait();
  let deniedInARow = 0;

  guard.calls.onEnd = ({ startedAt, latestAttempt, result }) => {
    if (latestAttempt === undefined) return;
    const waitedMs = clock.now() - startedAt;
    if (result === 'cancelled' && usual.isAbandoned(waitedMs)) add('abandoned');
    if (result !== 'success') return;
    usual.noteAnswer(startedAt, waitedMs);
    const status = latestAttempt.http?.status;
    deniedInARow = status === 401 || status === 403 ? deniedInARow + 1 : 0;
    if (deniedInARow > 0) add('denied');
  };

  return () => {
    const now = clock.now();
    const { queued, paced } = guard.status();
    // A call that has sent nothing is waiting for its turn, or else for a token.
    const waits = guard.calls.items
      .filter(({ latestAttempt }) => latestAttempt !== undefined || queued + paced === 0)
      .map(({ startedAt }) => Math.round(now - startedAt))
      .filter((waitedMs) => usual.isStuck(waitedMs));
    return { stuck: waits.length, longestMs: waits.reduce((a, b) => Math.max(a, b), 0), deniedInARow };
  };
}
