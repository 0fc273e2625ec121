export type { Fault } from '@muruna/core';
export { FakeUpstream } from './fake-upstream.ts';
export { injectFault } from './faults.ts';
export { ManualClock } from './manual-clock.ts';
export type { ReceivedRequest, Reply, Step } from './upstream-steps.ts';
