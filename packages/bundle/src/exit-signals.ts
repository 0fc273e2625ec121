import { systemClock } from '@muruna/core';

/** A signal to a process group reaches a worker twice: directly, and from the primary or tool that passes it on. */
const SAME_STOP_MS = 2000;

/** The shutdowns that a signal has started, of every instance in the process. */
let pending = 0;
let exitCode = 0;

async function exitAfter(stopping: Promise<{ unfinished: number }>): Promise<void> {
  pending++;
  if ((await stopping).unfinished > 0) exitCode = 1;
  if (--pending === 0) process.exit(exitCode);
}

/**
 * Runs `shutdown` on the first of these signals, then exits. `onEarlyExit` runs if something else exits first.
 * Returns a function that stops listening.
 */
export function exitOnSignals(
  signals: readonly NodeJS.Signals[],
  shutdown: () => Promise<{ unfinished: number }>,
  onEarlyExit: () => void,
): () => void {
  let isStopping = false;
  function stopListening(): void {
    for (const signal of signals) process.off(signal, onSignal);
  }
  function onSignal(): void {
    if (isStopping) return;
    isStopping = true;
    // Before the logger's own listener, which writes the last lines.
    process.prependListener('exit', onEarlyExit);
    // After this time a signal finds no listener, and ends the process at once.
    systemClock.setTimer(stopListening, SAME_STOP_MS).keepAlive(false);
    // The application's other listeners run first.
    process.nextTick(() => void exitAfter(shutdown()));
  }
  // First, since another listener may exit.
  for (const signal of signals) process.prependListener(signal, onSignal);
  return () => {
    stopListening();
    process.off('exit', onEarlyExit);
  };
}
