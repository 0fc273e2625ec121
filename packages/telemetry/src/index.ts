export { CATALOGUE, DURATION_BUCKETS, type MetricDefinition, type MetricKey } from './catalogue.ts';
export { addLogFields } from './logs/log-fields.ts';
export { mergeWorkers, metricsEndpoint } from './metrics/endpoint.ts';
export type { Scrape } from './metrics/scrape.ts';
export { type AnyLogger, type AnyRegistry, attachTelemetry, type Telemetry } from './telemetry.ts';
export { type JobContext, jobContext } from './tracing/job-spans.ts';
export { untraced } from './tracing/traced.ts';
