import { ConfigError, type Fault, type FaultTarget, INJECT_FAULT } from '@muruna/core';

/**
 * Makes a share of a client's or policy's attempts slow, fail or reset, until the fault expires or the returned
 * function is called. The instance must have been created with `allowFaults: true`.
 */
export function injectFault(target: object, fault: Fault): () => void {
  const inject = (target as FaultTarget | undefined)?.[INJECT_FAULT];
  if (inject === undefined)
    throw new ConfigError('injectFault() takes a client or a policy made by createResilience().');
  if (typeof fault !== 'object' || fault === null)
    throw new ConfigError("injectFault() needs a fault, such as { kind: 'latency', latencyMs: 500 }.");
  return inject(fault);
}
