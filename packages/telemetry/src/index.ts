export { CATALOGUE, DURATION_BUCKETS, type MetricDefinition, type MetricKey } from './catalogue.ts';
export { attachTelemetry, type Telemetry } from './telemetry.ts';
export { untraced } from './tracing/traced.ts';
