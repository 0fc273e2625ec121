export { CATALOGUE, type MetricDefinition } from './catalogue.ts';
export { attachTelemetry, type Telemetry } from './telemetry.ts';
