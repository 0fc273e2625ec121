export * from './capped-names.ts';
export type * from './control/api.ts';
export * from './control/store.ts';
export * from './describe-error.ts';
export * from './digest.ts';
export * from './errors.ts';
export * from './event-types.ts';
export * from './events.ts';
export * from './fair-queue.ts';
export * from './guards.ts';
export * from './heap-limit.ts';
export * from './idempotency/memory-store.ts';
export * from './idempotency/store.ts';
export * from './in-flight.ts';
export * from './limits/address.ts';
export type { Usage } from './limits/algorithm.ts';
export { capacityFor, decide } from './limits/decide.ts';
export * from './limits/handle.ts';
export * from './limits/lockout.ts';
export * from './limits/memory-store.ts';
export * from './limits/places.ts';
export * from './limits/quota.ts';
export * from './limits/store.ts';
export * from './limits/top-clients.ts';
export * from './outage.ts';
export * from './outcome.ts';
export * from './policy/abort-watch.ts';
export type { AttemptContext, StreamEnd } from './policy/attempt-context.ts';
export * from './policy/breaker.ts';
export type { EndpointName } from './policy/breaker-scope.ts';
export { watchWorkForWrites } from './policy/call.ts';
export { type CallOptions, type CallSources, GUARDED_CALL } from './policy/call-settings.ts';
export * from './policy/fault-target.ts';
export { CALLERS_DOING, type Diagnosis } from './policy/judge.ts';
export * from './policy/operation.ts';
export type { CallTarget } from './policy/place.ts';
export * from './policy/policy.ts';
export * from './policy/work-operation.ts';
export * from './public-events.ts';
export * from './records.ts';
export * from './request-context.ts';
export * from './route-name.ts';
export * from './runtime.ts';
export * as setting from './setting.ts';
export {
  accepts,
  type CodeOptions,
  type Declarations,
  NAMED,
  type Named,
  type Options,
  resolve,
  type Values,
} from './setting.ts';
export * from './settings.ts';
export * from './time/alarms.ts';
export * from './time/clock.ts';
export * from './time/in-time.ts';
export * from './time/real-timers.ts';
export * from './time/repeat.ts';
export * from './urls.ts';
export * from './wire.ts';
export * from './writes.ts';
