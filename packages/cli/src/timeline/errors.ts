import { type Labels, type Prometheus, type Range, timeOf, type Values } from '../prometheus/client.ts';
import { serviceMatchers } from '../prometheus/services.ts';
import { showCount, showShare } from '../review/rule.ts';
import type { Happening } from './markdown.ts';

const MIN_SHARE = 0.01;
const MIN_FAILURES = 5;
const NEAR_MS = 60_000;
/** Errors have ended after this long without them. It is longer than any usual time between scrapes. */
const QUIET_MS = 300_000;

function sumOver(values: Values, first: number, last: number): number {
  return values.slice(first, last + 1).reduce((total: number, value = 0) => total + value, 0);
}

/** When requests failed or were shed, which is what the availability objective counts. */
export async function readErrors(
  prometheus: Prometheus,
  service: Labels,
  scraped: Values,
  range: Range,
): Promise<Happening[]> {
  // `increase` needs two scrapes in its window, and a window so long would blur the times.
  const added = (metric: string, more: string): string => {
    const now = `${metric}{${serviceMatchers(service)}, ${more}}`;
    const before = `${now} offset ${range.stepMs}ms`;
    return `(${now} - ${before} >= 0 or ${now} < ${before})`;
  };
  const requests = async (more: string): Promise<Values> =>
    (await prometheus.history(`sum${added('muruna_requests_total', more)}`, range))[0]?.values ?? [];
  const [failed, all] = [await requests('outcome=~"error|shed"'), await requests('outcome!="limited"')];

  const reach = Math.floor(NEAR_MS / range.stepMs);
  // Where a step has few requests, one stray failure would pass the share. So the steps near it must agree.
  const isFailing = (step: number): boolean => {
    const near = (values: Values): number => sumOver(values, Math.max(0, step - reach), step + reach);
    const enough = Math.max(MIN_SHARE * near(all), Math.min(MIN_FAILURES, near(all) / 2));
    return (failed[step] ?? 0) > MIN_SHARE * (all[step] ?? 0) && near(failed) >= enough;
  };
  const runs: { from: number; last: number; quietMs: number }[] = [];
  for (const step of failed.keys()) {
    const run = runs.at(-1);
    if (isFailing(step)) {
      if (run && run.quietMs < QUIET_MS) Object.assign(run, { last: step, quietMs: 0 });
      else runs.push({ from: step, last: step, quietMs: 0 });
    } else if (run && scraped[step] !== undefined) run.quietMs += range.stepMs;
  }
  if (runs.length === 0) return [];

  const failures = ['http_response_status_code=~"5.."', 'error_type!=""'].map((more) =>
    added('http_server_request_duration_seconds_count', more),
  );
  const routes = await prometheus.history(
    `sum by (http_request_method, http_route, operation) (${failures.join(' or ')}) > 0`,
    range,
  );
  return runs.flatMap(({ from, last, quietMs }): Happening[] => {
    const sum = (values: Values): number => sumOver(values, from, last);
    const count = sum(failed);
    if (count < MIN_FAILURES) return [];
    const worst = routes.find(({ labels, values }) => labels.http_route && sum(values) > count / 2)?.labels;
    const route = [worst?.http_request_method, worst?.http_route, worst?.operation].filter(Boolean).join(' ');
    const began = from === 0 ? 'Requests were already failing' : 'Errors began';
    const ended = quietMs < QUIET_MS ? 'Errors may still be going on. So far' : 'Errors ended. In all';
    const total = `${ended}, ${showCount(count)} requests failed or were shed (${showShare(count, sum(all))}).`;
    return [
      {
        atMs: timeOf(range, from),
        kind: 'errors',
        sentence: worst ? [`${began}, mostly on `, route, '.'] : [`${began}.`],
      },
      { atMs: timeOf(range, last), kind: 'errors', sentence: [total] },
    ];
  });
}
