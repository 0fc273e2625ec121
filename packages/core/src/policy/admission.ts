import { BulkheadFullError, type CallError, CircuitOpenError } from '../errors.ts';
import type { Breaker, Permit } from './breaker.ts';
import type { Bulkhead } from './bulkhead.ts';
import type { Call } from './call.ts';
import type { Pacer } from './pacer.ts';

/** What stands between a call and its next attempt. */
export interface Gates {
  readonly pacer: Pacer;
  readonly breaker: Breaker;
  readonly bulkhead: Bulkhead;
}

/** A permit comes with a place in the bulkhead. */
export type Admission = Permit | CallError;

/** Answers directly unless the call has to wait. */
export function admit(gates: Gates, call: Call, now: number): Admission | Promise<Admission> {
  if (call.cancellation || now >= call.deadlineAt) return call.stopError();
  // An open breaker must not cost the caller a wait, or the upstream's quota a unit.
  if (gates.pacer.isOn && !gates.breaker.isRejecting()) return admitAtPace(gates, call);
  return enter(gates, call);
}

async function admitAtPace(gates: Gates, call: Call): Promise<Admission> {
  const refusal = await gates.pacer.waitForTurn(call);
  return refusal ?? (hasStopped(call) ? call.stopError() : enter(gates, call));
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
  const admission = hasStopped(call) ? call.stopError() : (gates.breaker.acquire() ?? circuitOpen(gates, call));
  if (typeof admission !== 'number') gates.bulkhead.leave();
  return admission;
}

function hasStopped(call: Call): boolean {
  return call.cancellation !== undefined || call.runtime.clock.now() >= call.deadlineAt;
}

function circuitOpen(gates: Gates, call: Call): CircuitOpenError {
  return new CircuitOpenError(call.dependency.name, gates.breaker.retryAfterMs());
}
