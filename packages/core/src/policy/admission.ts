import { BulkheadFullError, CallError, CircuitOpenError } from '../errors.ts';
import type { AttemptTime } from './attempt-time.ts';
import type { Breakers, Permits } from './breakers.ts';
import type { Bulkhead } from './bulkhead.ts';
import type { Call } from './call.ts';
import type { Pacer } from './pacer.ts';

/** What a call must pass before each attempt. */
export interface Gates {
  readonly pacer: Pacer;
  readonly breakers: Breakers;
  readonly bulkhead: Bulkhead;
  readonly attemptTime: AttemptTime;
}

/** Permits come with a slot in the bulkhead. */
export type Admission = Permits | CallError;

/** Answers directly unless the call has to wait. */
export function admit(gates: Gates, call: Call, now: number): Admission | Promise<Admission> {
  if (call.cancellation || now >= call.deadlineAt) return call.stopError();
  return isPaced(gates, call) ? atPace(gates, call, enter) : enter(gates, call, now);
}

/** An open breaker must not cost the caller a wait. */
function isPaced(gates: Gates, call: Call): boolean {
  return gates.pacer.isOn && !call.operation.neverWaits && gates.breakers.refusalMs(call.target) === undefined;
}

/** A unit of quota is used at once or given back. Otherwise calls would hold units while queued, and be sent in a burst. */
async function atPace(gates: Gates, call: Call, next: typeof enter): Promise<Admission> {
  const turn = await gates.pacer.waitForTurn(call, neededMs(gates, call));
  if (turn instanceof CallError) return turn;
  const admission = hasStopped(call) ? call.stopError() : next(gates, call);
  if (admission instanceof CallError || admission instanceof Promise) turn.giveBack();
  return admission;
}

function enter(gates: Gates, call: Call, now?: number): Admission | Promise<Admission> {
  const { breakers, bulkhead } = gates;
  const permits = acquire(gates, call, now);
  if (permits instanceof CallError || bulkhead.tryEnter(isExempt(call), call.share)) return permits;
  breakers.release(permits);
  const mayQueue = !call.operation.neverWaits && bulkhead.makeRoomFor(call);
  return mayQueue ? enterFromQueue(gates, call) : new BulkheadFullError(call.dependency.name);
}

/** A guarded call skips the bulkhead, unless someone has configured one. */
function isExempt({ operation, settings }: Call): boolean {
  return operation.settings?.defaults?.bulkhead === false && settings.bulkhead === false;
}

/** Asks the breaker again after the wait, because it may have opened meanwhile. */
async function enterFromQueue(gates: Gates, call: Call): Promise<Admission> {
  if (!(await gates.bulkhead.waitToEnter(call, call.share))) {
    return hasStopped(call) ? call.stopError() : new BulkheadFullError(call.dependency.name);
  }
  const admission =
    refusalIfTooLate(gates, call) ??
    (isPaced(gates, call) ? await atPace(gates, call, askBreaker) : askBreaker(gates, call));
  if (admission instanceof CallError) gates.bulkhead.leave(call.share);
  return admission;
}

function refusalIfTooLate(gates: Gates, call: Call): CallError | undefined {
  if (hasStopped(call)) return call.stopError();
  const leftMs = call.deadlineAt - call.runtime.clock.now();
  return leftMs < neededMs(gates, call) ? new BulkheadFullError(call.dependency.name) : undefined;
}

function neededMs(gates: Gates, call: Call): number {
  return (call.share ?? gates).attemptTime.neededMs(call.settings.timeoutMs);
}

function askBreaker(gates: Gates, call: Call): Admission {
  return hasStopped(call) ? call.stopError() : acquire(gates, call);
}

function hasStopped(call: Call): boolean {
  return call.cancellation !== undefined || call.runtime.clock.now() >= call.deadlineAt;
}

function acquire({ breakers }: Gates, call: Call, now?: number): Admission {
  const permits = breakers.acquire(call.target, now, call);
  if (typeof permits !== 'number') return permits;
  return new CircuitOpenError(call.dependency.name, permits, breakers.partThatRefuses(call.target, call.origin));
}
