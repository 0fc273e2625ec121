import { blank } from '../../packages/cli/src/dashboards/blanks.ts';

/** Each has a runbook of the same name. */
export type AlertName = `Muruna${
  | 'AvailabilityBurn'
  | 'LatencyBurn'
  | 'BreakerOpen'
  | 'EndpointBreakerOpen'
  | 'LastReplica'
  | 'BreakerFlapping'
  | 'RetryStorm'
  | 'FallbacksHidingOutage'
  | 'UpstreamLimitingUs'
  | 'RateLimitSurge'
  | 'SheddingLoad'
  | 'CallersHangingUp'
  | 'QueueFilling'
  | 'RedisDegraded'
  | 'ProcessSaturated'
  | 'InstanceRestarting'
  | 'PolicyFileRejected'
  | 'ControlLoginsFailing'
  | 'OverrideLeftOn'
  | 'ServiceSilent'}`;

export type Runbook = AlertName | 'first-five-minutes';

export function runbookUrl(runbook: Runbook): string {
  return `${blank('runbookUrl')}/${runbook}.md`;
}
