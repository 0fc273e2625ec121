/** The shutdowns that a signal has started, of every instance in the process. */
let pending = 0;
let exitCode = 0;

async function exitAfter(stopping: Promise<{ unfinished: number }>): Promise<void> {
  pending++;
  if ((await stopping).unfinished > 0) exitCode = 1;
  if (--pending === 0) process.exit(exitCode);
}

/** Runs `shutdown` on the first of these signals, then exits. Returns a function that stops listening. */
export function exitOnSignals(
  signals: readonly NodeJS.Signals[],
  shutdown: () => Promise<{ unfinished: number }>,
): () => void {
  function stopListening(): void {
    for (const signal of signals) process.off(signal, onSignal);
  }
  function onSignal(): void {
    // Not yet: some of this signal's later listeners would end the process if they found themselves alone.
    process.nextTick(() => {
      // A second signal finds no listener, and ends the process at once.
      stopListening();
      void exitAfter(shutdown());
    });
  }
  for (const signal of signals) process.on(signal, onSignal);
  return stopListening;
}
