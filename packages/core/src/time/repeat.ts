import { runInRequest } from '../request-context.ts';
import type { Clock, Timer } from './clock.ts';

/**
 * Runs `task` in the background, `intervalMs` after each run has ended, until the returned function is called.
 * It keeps no process alive. `task` must not reject.
 */
export function repeat(clock: Clock, intervalMs: number, task: () => unknown): () => void {
  let timer: Timer;
  let isStopped = false;
  const schedule = (): void => {
    timer = clock.setTimer(async () => {
      await task();
      if (!isStopped) schedule();
    }, intervalMs);
    timer.keepAlive(false);
  };
  runInRequest(undefined, schedule);
  return () => {
    isStopped = true;
    timer.cancel();
  };
}
