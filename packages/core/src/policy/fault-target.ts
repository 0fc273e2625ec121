import type { FaultSettings } from '../settings.ts';

/** How `muruna/testing` reaches a client or a policy. */
export const INJECT_FAULT: unique symbol = Symbol('muruna.injectFault');

export interface Fault extends Partial<FaultSettings> {
  /** How long it lasts. Default five minutes; an hour at most. */
  readonly forMs?: number;
}

export interface FaultTarget {
  /** Returns a function that ends the fault early. */
  [INJECT_FAULT]?(fault: Fault): () => void;
}
