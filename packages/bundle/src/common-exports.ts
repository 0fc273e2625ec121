// What both `muruna` and `muruna/core` export.
export {
  BulkheadFullError,
  CallError,
  CancelledError,
  CircuitOpenError,
  type Clock,
  ConfigError,
  correlationId,
  detached,
  type ErrorCode,
  type EventTypes,
  MurunaError,
  QuotaExhaustedError,
  type RunOptions,
  requestSignal,
  TimeoutError,
  timeLeftMs,
  UpstreamStatusError,
  UpstreamUnreachableError,
  type WorkContext,
} from '@muruna/core';
export type { Policy, PolicyOptions } from './policy.ts';
