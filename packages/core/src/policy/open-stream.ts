import type { AttemptRecord } from '../records.ts';
import type { Runtime } from '../runtime.ts';
import type { StreamEnd } from './attempt-context.ts';
import type { Breakers, Permits } from './breakers.ts';

/** A probe that has streamed for this long has passed. Waiting for its end could keep a breaker half-open for hours. */
const PROBE_PASSES_MS = 1000;

/** Waits for a stream's end, and puts its outcome in `record`. Gives the permits that the outcome is to count for. */
export async function followStream(
  { alarms, clock }: Runtime,
  breakers: Breakers,
  record: AttemptRecord,
  permits: Permits,
  end: StreamEnd,
): Promise<Permits> {
  let unused = permits;
  const pass = (): void => {
    breakers.record(permits, 'success', false, record.durationMs, clock.now());
    unused = { ...permits, permits: permits.permits.map(({ breaker }) => ({ breaker })) };
  };
  const probe = permits.scopes.every((scope) => scope.isClosed) ? undefined : alarms.after(PROBE_PASSES_MS, pass);
  const error = await end;
  if (probe !== undefined) alarms.clear(probe);
  if (error === undefined) return unused;
  record.outcome = 'failure';
  record.error = error;
  return permits;
}
