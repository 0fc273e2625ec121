import { quantile } from '../bench/report.ts';
import { compare, generate } from './scenarios.ts';

export const MAX_REFUSED = 0.001;

/** What shed() costs a service whose dependency has no limit of capacity, and only changes its latency. */
export async function unsaturated(scenario) {
  const results = await compare(scenario, { shed: true });
  const waits = results.filter(({ startedAt }) => startedAt !== undefined).map(({ at, startedAt }) => startedAt - at);
  return {
    scenario,
    requests: results.length,
    refused: results.filter(({ isLost }) => isLost).length,
    p99WaitMs: quantile(waits, 0.99),
    longestWaitMs: Math.max(...waits),
  };
}

export const latencyScenario = (seed) => generate(seed, { width: 'latency' });
