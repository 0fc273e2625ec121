import type { RetrySettings } from '../settings.ts';

/** The wait after attempt number `attempt`, never above `maxMs`. `previousMs` is the last wait, or 0. */
export function backoffMs(retry: RetrySettings, attempt: number, previousMs: number, random: () => number): number {
  const { baseMs, maxMs } = retry;
  const ceiling = Math.min(maxMs, baseMs * 2 ** (attempt - 1));
  switch (retry.jitter) {
    case 'none':
      return ceiling;
    case 'full':
      return random() * ceiling;
    case 'equal':
      return (ceiling * (1 + random())) / 2;
    case 'decorrelated':
      return Math.min(maxMs, baseMs + random() * (3 * Math.max(baseMs, previousMs) - baseMs));
  }
}
