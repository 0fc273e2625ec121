import { BulkheadFullError, CallError, CircuitOpenError } from '../errors.ts';
import type { AttemptTime } from './attempt-time.ts';
import type { Breaker, Permit } from './breaker.ts';
import type { Bulkhead } from './bulkhead.ts';
import type { Call } from './call.ts';
import type { Pacer } from './pacer.ts';

/** What stands between a call and its next attempt. */
export interface Gates {
  readonly pacer: Pacer;
  readonly breaker: Breaker;
  readonly bulkhead: Bulkhead;
  readonly attemptTime: AttemptTime;
}

/** A permit comes with a place in the bulkhead. */
export type Admission = Permit | CallError;

/** Answers directly unless the call has to wait. */
export function admit(gates: Gates, call: Call, now: number): Admission | Promise<Admission> {
  if (call.cancellation || now >= call.deadlineAt) return call.stopError();
  return isPaced(gates) ? atPace(gates, call, enter) : enter(gates, call);
}

/** An open breaker must not cost the caller a wait. */
function isPaced(gates: Gates): boolean {
  return gates.pacer.isOn && !gates.breaker.isRejecting();
}

/** A turn is used at once or given back. Turns saved up in the bulkhead's queue would leave it in a burst. */
async function atPace(gates: Gates, call: Call, next: typeof enter): Promise<Admission> {
  const turn = await gates.pacer.waitForTurn(call, gates.attemptTime.neededMs(call.settings.timeoutMs));
  if (turn instanceof CallError) return turn;
  const admission = hasStopped(call) ? call.stopError() : next(gates, call);
  if (admission instanceof CallError || admission instanceof Promise) turn.giveBack();
  return admission;
}

function enter(gates: Gates, call: Call): Admission | Promise<Admission> {
  const { breaker, bulkhead } = gates;
  const permit = breaker.acquire();
  if (permit === undefined) return circuitOpen(gates, call);
  if (bulkhead.tryEnter()) return permit;
  breaker.release(permit);
  return bulkhead.isQueueFull ? new BulkheadFullError(call.dependency.name) : enterFromQueue(gates, call);
}

/** Asks the breaker again after the wait, because it may have opened meanwhile. */
async function enterFromQueue(gates: Gates, call: Call): Promise<Admission> {
  if (!(await gates.bulkhead.waitToEnter(call))) return call.stopError();
  const admission =
    refusalIfTooLate(gates, call) ?? (isPaced(gates) ? await atPace(gates, call, askBreaker) : askBreaker(gates, call));
  if (admission instanceof CallError) gates.bulkhead.leave();
  return admission;
}

function refusalIfTooLate(gates: Gates, call: Call): CallError | undefined {
  if (hasStopped(call)) return call.stopError();
  const leftMs = call.deadlineAt - call.runtime.clock.now();
  return leftMs < gates.attemptTime.neededMs(call.settings.timeoutMs)
    ? new BulkheadFullError(call.dependency.name)
    : undefined;
}

function askBreaker(gates: Gates, call: Call): Admission {
  return hasStopped(call) ? call.stopError() : (gates.breaker.acquire() ?? circuitOpen(gates, call));
}

function hasStopped(call: Call): boolean {
  return call.cancellation !== undefined || call.runtime.clock.now() >= call.deadlineAt;
}

function circuitOpen(gates: Gates, call: Call): CircuitOpenError {
  return new CircuitOpenError(call.dependency.name, gates.breaker.retryAfterMs());
}
