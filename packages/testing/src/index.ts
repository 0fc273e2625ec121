export { FakeUpstream } from './fake-upstream.ts';
export { ManualClock } from './manual-clock.ts';
export type { ReceivedRequest, Reply, Step } from './upstream-steps.ts';
