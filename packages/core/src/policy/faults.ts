import type { FaultSettings } from '../settings.ts';
import type { Attempt } from './attempt.ts';

/** Starts an attempt that suffers `fault`. An error or a reset sends nothing; latency comes before the real work. */
export async function startWithFault<T>(attempt: Attempt<T>, fault: FaultSettings): Promise<T> {
  const { operation, runtime } = attempt.call;
  runtime.events.emit('fault', { dependency: attempt.dependency, kind: fault.kind });
  if (fault.kind !== 'latency') throw operation.injectedError(fault, attempt);

  await new Promise<void>((resolve, reject) => {
    const delay = runtime.alarms.after(fault.latencyMs, resolve);
    attempt.onAbort = (reason) => {
      runtime.alarms.clear(delay);
      reject(reason);
    };
  });
  if (attempt.isOver) throw attempt.error;
  return operation.start(attempt);
}
