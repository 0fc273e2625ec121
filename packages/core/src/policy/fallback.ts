import { CallError, lateError } from '../errors.ts';
import type { CallResult } from '../records.ts';
import { inTime } from '../time/in-time.ts';
import type { Failure } from './attempt.ts';
import type { Call } from './call.ts';
import type { Fallback } from './operation.ts';
import { areRetriesExhausted } from './retry.ts';

/**
 * Ends a call that got no value. `last` is how its last attempt failed, and `refusal` what stopped the next one.
 * The dependency's real error says more than a refused retry does, so it is preferred.
 */
export function fallBackOrFail<T>(call: Call<T>, last: Failure | undefined, refusal?: CallError): Promise<T> {
  const { operation, cancellation } = call;
  const error = cancellation ?? (last === undefined ? refusal : last.error);
  const isOwn = cancellation !== undefined || (last?.isOwn ?? true);
  const isUnavailable = !cancellation && (last?.verdict.isUnavailable ?? true);
  const result = resultOf(call, last);
  const retriesExhausted = isUnavailable && last?.verdict.cause !== 'queue' && areRetriesExhausted(call, last, refusal);
  if (isOwn && error instanceof CallError) {
    error.attempts = call.attempts;
    error.mayHaveApplied = call.mayHaveApplied;
    error.retriesExhausted = retriesExhausted;
  }

  const fallback = isUnavailable ? operation.fallback(error, call.attempts) : undefined;
  const fail = (thrown: unknown): Promise<T> => {
    if (retriesExhausted) call.request?.forbidRetry();
    call.end(result, { error });
    return Promise.reject(thrown);
  };
  if (fallback === undefined) return fail(error);
  return produceInTime(call, fallback).then((value) => {
    call.end(result, { error }, fallback.source);
    return value;
  }, fail);
}

function resultOf(call: Call, last: Failure | undefined): CallResult {
  // An operation may take its caller's own timeout for a failure.
  if (call.cancellation)
    return last?.error === call.cancellation && last.verdict.outcome === 'failure' ? 'failure' : 'cancelled';
  if (last === undefined || (last.verdict.cause === 'queue' && call.attempts === 1)) return 'rejected';
  if (last.verdict.isUnavailable) return 'failure';
  return last.verdict.cause === 'answer' ? 'success' : 'cancelled';
}

/** A fallback gets `timeoutMs` of its own, so that it cannot hang the call either. */
function produceInTime<T>({ runtime, settings, dependency }: Call, fallback: Fallback<T>): Promise<T> {
  const { timeoutMs } = settings;
  return inTime(
    runtime.alarms,
    timeoutMs,
    () => fallback.produce(),
    () => lateError('The fallback', dependency.name, timeoutMs),
  );
}
