import { CallError, CircuitOpenError, TimeoutError } from '../errors.ts';
import type { CallResult } from '../records.ts';
import type { Attempt } from './attempt.ts';
import type { Call } from './call.ts';
import type { Fallback } from './operation.ts';

/**
 * Ends a call that got no value: serves its fallback, or rejects. `last` is its last attempt, and `refusal` what
 * stopped the next one. The dependency's real error says more than a refused retry does, so it is preferred.
 */
export function giveUp<T>(call: Call<T>, last: Attempt<T> | undefined, refusal?: CallError): Promise<T> {
  const { operation } = call;
  const error = call.cancellation ?? (last === undefined ? refusal : last.error);
  const isUnavailable = !call.cancellation && (last?.verdict?.isUnavailable ?? true);
  const retriesExhausted = isUnavailable && areRetriesExhausted(call, last, refusal);
  call.error = error;
  call.result = resultOf(call, last, isUnavailable);
  if (error instanceof CallError && error.dependency === call.dependency.name) {
    error.attempts = call.attempts;
    error.mayHaveApplied = operation.mayHaveApplied;
    error.retriesExhausted = retriesExhausted;
  }

  const fallback = isUnavailable ? operation.fallback(error, call.attempts) : undefined;
  if (fallback !== undefined) return serve(call, fallback, retriesExhausted);
  if (retriesExhausted) call.request?.forbidRetry();
  call.end();
  return Promise.reject(error);
}

function resultOf(call: Call, last: Attempt | undefined, isUnavailable: boolean): CallResult {
  if (call.cancellation) return 'cancelled';
  if (last === undefined) return 'rejected';
  if (isUnavailable) return 'failure';
  return last.outcome === 'success' ? 'success' : 'cancelled';
}

/** Only the layer just above a fault retries. With retries off, this is not that layer. */
function areRetriesExhausted(call: Call, last: Attempt | undefined, refusal?: CallError): boolean {
  if (refusal instanceof CircuitOpenError) return true;
  if (last === undefined) return false;
  const { retry } = call.settings;
  return last.verdict?.retry === 'forbidden' || (retry !== false && retry.attempts > 1);
}

/** A fallback gets `timeoutMs` of its own, so that it cannot hang the call either. */
async function serve<T>(call: Call<T>, fallback: Fallback<T>, retriesExhausted: boolean): Promise<T> {
  const { alarms } = call.runtime;
  const { timeoutMs } = call.settings;
  let giveUpWaiting: (error: TimeoutError) => void;
  const timeout = alarms.after(timeoutMs, () => {
    const error = new TimeoutError(call.dependency.name, 'attempt', timeoutMs);
    error.message = `The fallback for ${error.message}`;
    giveUpWaiting(error);
  });
  try {
    const value = await new Promise<T>((resolve, reject) => {
      giveUpWaiting = reject;
      Promise.resolve(fallback.produce()).then(resolve, reject);
    });
    call.servedFrom = fallback.source;
    return value;
  } catch (error) {
    if (retriesExhausted) call.request?.forbidRetry();
    throw error;
  } finally {
    alarms.clear(timeout);
    call.end();
  }
}
