import { OTHER_NAME } from '@muruna/core';
import type { Range } from '../prometheus/client.ts';
import { type Observations, sumOf } from './observations.ts';
import { Period } from './period.ts';
import { showCount, showShare } from './rule.ts';

const MIN_CALLS = 1000;
const MIN_FAILURES = 10;
/** A host that has not been called for this long may have a client by now. */
const RECENT_MS = 86_400_000;

export interface UnguardedFinding {
  readonly host: string;
  readonly calls: number;
  readonly failures: number;
  /** Options for `resilience.client`. The scheme is not recorded, so it is guessed from the port. */
  readonly client: { readonly name: string; readonly baseUrl: string };
}

/** The hosts that are called without a client and are busy or fail, those with the most failures first. */
export function findUnguarded(seen: Observations, range: Range): UnguardedFinding[] {
  const whole = new Period(range);
  const recent = whole.where((step) => (range.steps - step) * range.stepMs <= RECENT_MS);
  const series = seen.series('watchedCalls');
  return [...new Set(series.map(({ labels }) => labels.host ?? OTHER_NAME))]
    .flatMap((host) => {
      const own = series.filter(({ labels }) => labels.host === host);
      const calls = whole.sum(sumOf(own));
      const failures = whole.sum(sumOf(own.filter(({ labels }) => labels.result === 'failure')));
      const matters = recent.sum(sumOf(own)) > 0 && (calls >= MIN_CALLS || failures >= MIN_FAILURES);
      const baseUrl = `${/:(?!\d*443$)\d+$/.test(host) ? 'http' : 'https'}://${host}`;
      const name = host.replace(/[^a-z\d]+/gi, '-').replace(/^-|-$/g, '');
      return matters && host !== OTHER_NAME ? [{ host, calls, failures, client: { name, baseUrl } }] : [];
    })
    .sort((a, b) => b.failures - a.failures || b.calls - a.calls);
}

export function describeUnguarded(findings: readonly UnguardedFinding[]): string[] {
  if (findings.length === 0) return [];
  return [
    'These hosts are called without a client. Add one for each, check its scheme, and send their calls through',
    'resilience.fetch, guardAxios or guardAgent.',
    ...findings.flatMap(({ host, calls, failures, client }) => [
      `  ${host}: ${showCount(calls)} calls, of which ${showShare(failures, calls)} failed`,
      `    resilience.client({ name: ${JSON.stringify(client.name)}, baseUrl: ${JSON.stringify(client.baseUrl)} });`,
    ]),
    '',
  ];
}
