// A week of a shop, with daily peaks, an outage, a slow evening, a flood, and some mistaken settings.
import { DURATION_BUCKETS } from '../../packages/telemetry/src/catalogue.ts';
import { History } from './history.ts';

const DAY = 1440;
const during = (day, fromHour, hours) => (minute) =>
  minute > day * DAY + fromHour * 60 && minute <= day * DAY + (fromHour + hours) * 60;
const isOutage = during(3, 20, 7);
const isSlow = during(5, 2, 3);
const isFlood = during(2, 5, 2);
const isPeak = (minute) => minute % DAY > 600 && minute % DAY <= 780;

export const ODD_JOB = 'a"b\\c}\n\u001b[31m: #x';
export const ODD_NAME = 'x: "y" #z.v2';

const BREAKER = { 'breaker.failureRatio': 0.5, 'breaker.minCalls': 20, 'breaker.windowCalls': 100 };
const SOUND = {
  timeoutMs: 500,
  deadlineMs: 2500,
  'retry.attempts': 3,
  breakerMode: 'auto',
  'breaker.openMs': 5000,
  'bulkhead.concurrency': 256,
};

export function week() {
  const history = new History(7 * DAY, 10);
  const at = (value, minute) => (typeof value === 'function' ? value(minute) : value);

  function service(labels) {
    const target = { ...labels, instance: 'one' };
    const gauge = (name, labels, value) =>
      history.gauge(`muruna_${name}`, target, labels, (minute) => at(value, minute));
    const counter = (name, labels, rate) => history.counter(`muruna_${name}`, target, labels, rate);
    gauge('draining', {}, 0);

    function settings(kind, name, values) {
      for (const [setting, value] of Object.entries(values)) {
        if (typeof value === 'string') gauge('setting', { kind, name, setting, choice: value }, 1);
        else gauge('setting', { kind, name, setting }, value);
      }
    }

    /** Every dependency hangs in the outage, and takes 400 ms on the slow evening. */
    function dependency(name, usual = {}) {
      const {
        kind = 'client',
        perMinute = 600,
        latency = 0.074,
        timedOut = 0,
        failing = 0.001,
        retriesWork = 0.9,
      } = usual;
      const all = { ...SOUND, ...(usual.breaker ?? BREAKER), ...usual.settings };
      const labels = { kind, dependency: name };
      const attempts = (minute) => perMinute * (isPeak(minute) ? 2 : 1);
      const timeouts = (minute) => attempts(minute) * (isOutage(minute) ? 0.95 : at(timedOut, minute));
      const failures = (minute) => timeouts(minute) + attempts(minute) * failing;
      const successes = (minute) => attempts(minute) - failures(minute);
      const seconds = (minute) => (isSlow(minute) ? Math.max(0.4, latency) : latency);
      const inOutage =
        (rate, otherwise = 0) =>
        (minute) =>
          isOutage(minute) ? rate : at(otherwise, minute);
      settings(kind, name, all);
      counter('attempts_total', { ...labels, outcome: 'success' }, successes);
      counter('attempts_total', { ...labels, outcome: 'failure' }, failures);
      if (usual.neutral) counter('attempts_total', { ...labels, outcome: 'neutral' }, inOutage(0, usual.neutral));
      counter('timeouts_total', { ...labels, scope: 'attempt' }, timeouts);
      // Buckets below 50 ms would stay empty, and only slow the loading.
      for (const le of [...DURATION_BUCKETS.filter((bound) => bound >= 0.05 && bound <= 1), '+Inf']) {
        const within = (minute) => (seconds(minute) > le ? 0 : successes(minute));
        counter('success_duration_seconds_bucket', { ...labels, le }, within);
      }
      counter('success_duration_seconds_sum', labels, (minute) => seconds(minute) * successes(minute));
      counter('retries_total', labels, failures);
      const rescued = inOutage(0, (minute) => retriesWork * failures(minute));
      counter('retry_successes_total', { ...labels, attempt: 'second' }, rescued);
      counter('retries_denied_total', { ...labels, reason: 'deadline' }, inOutage(50, usual.retriesDenied));
      counter('breaker_transitions_total', { ...labels, to: 'open' }, inOutage(6, usual.openings));
      counter('rejections_total', { ...labels, reason: 'bulkhead' }, inOutage(100, usual.rejections));
      gauge('calls_in_flight', labels, inOutage(all['bulkhead.concurrency'], 4));
      gauge('bulkhead_concurrency_limit', labels, all['bulkhead.concurrency']);
    }

    /** `usage` is the requests a minute in each band. The flood takes every limit to its top. */
    function limit(name, given, usage, refused = 0) {
      const all = { mode: 'enforce', windowMs: 60_000, algorithm: 'sliding-window', ...given };
      const bands = { 0.01: 0, 0.1: 0, 0.5: 0, 0.75: 0, 1: 0, ...usage };
      const inBand = (band) => (minute) => at(bands[band], minute) + (isFlood(minute) ? 2000 : 0);
      const allowed = (minute) => Object.keys(bands).reduce((sum, band) => sum + inBand(band)(minute), 0);
      const decision = all.mode === 'observe' ? 'observed' : 'refused';
      settings('limit', name, all);
      for (const band of Object.keys(bands)) counter('limit_usage_total', { limit: name, up_to: band }, inBand(band));
      counter('limit_decisions_total', { limit: name, decision: 'allowed' }, allowed);
      counter('limit_decisions_total', { limit: name, decision }, (minute) =>
        isFlood(minute) ? 9000 : at(refused, minute),
      );
    }
    return { dependency, limit, override: (path, isOn) => gauge('setting_overridden', { path }, isOn) };
  }

  const atPeak = (rate) => (minute) => (isPeak(minute) ? rate : 0);
  const shop = service({ namespace: 'live', job: 'shop' });
  shop.dependency('sound');
  shop.dependency('patient', { settings: { timeoutMs: 30_000, 'bulkhead.concurrency': 50_000, 'retry.attempts': 8 } });
  shop.dependency('hasty', {
    latency: 0.45,
    timedOut: atPeak(0.08),
    settings: { deadlineMs: 500 },
    retriesDenied: atPeak(9),
  });
  shop.dependency('hangs', { timedOut: 0.01 });
  shop.dependency('jumpy', {
    breaker: { 'breaker.consecutiveFailures': 2 },
    openings: 0.01,
    failing: 0.01,
    retriesWork: 0.01,
  });
  shop.dependency('db', { kind: 'policy', settings: { 'bulkhead.concurrency': 4 }, rejections: atPeak(20) });
  shop.dependency('refusing', { settings: { timeoutMs: 30_000 }, neutral: 5000 });
  shop.dependency('rare', { perMinute: 0.3 });
  shop.dependency('blind', {
    perMinute: 20,
    breaker: { 'breaker.failureRatio': 0.5, 'breaker.minCalls': 20, 'breaker.windowMs': 10_000 },
  });
  // For most of the week, and at its end, an override is too tight. The setting beneath it is sound.
  const isOverridden = (minute) => minute > 2.8 * DAY;
  shop.dependency('tuned', {
    settings: { timeoutMs: (minute) => (isOverridden(minute) ? 80 : 500) },
    timedOut: (minute) => (isOverridden(minute) ? 0.1 : 0),
  });
  shop.override('clients.tuned.timeoutMs', isOverridden);
  shop.dependency('just-changed', { settings: { timeoutMs: (minute) => (minute > 6.5 * DAY ? 9000 : 500) } });
  const honest = { 0.1: 2000, 0.5: 300 };
  shop.limit('sound', { limit: 100 }, honest);
  shop.limit('scraped', { limit: 100 }, { ...honest, 1: 100 }, 5000);
  shop.limit('tight', { limit: 100 }, { ...honest, 1: atPeak(3000) }, atPeak(400));
  shop.limit('loose', { limit: 100_000 }, { 0.01: 2000 });
  shop.limit('bucket', { limit: 1000, algorithm: 'token-bucket' }, { 0.01: 2000 });
  shop.limit('watching', { limit: 100, mode: 'observe' }, honest);

  service({ namespace: 'staging', job: 'shop' }).dependency('patient');
  service({ job: ODD_JOB }).dependency(ODD_NAME, { settings: { timeoutMs: 5000 } });
  return history;
}
