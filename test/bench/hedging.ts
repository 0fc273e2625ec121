import { createResilience } from 'muruna';
import { repeat } from './contenders/contend.mjs';
import { startUpstream } from './costs.ts';
import { quantile, show, verdict } from './report.ts';

const CALLS = 5000;

export async function hedging() {
  console.log('\nHedging, when replies take 8 to 12 ms and 2% take 500 ms');
  const { url: baseUrl } = await startUpstream();
  const resilience = createResilience({ service: 'bench' });
  const results = [];
  for (const hedge of [false, true]) {
    const client = resilience.client({ name: `hedge-${hedge}`, baseUrl, hedge });
    const received = async () => (await client.get('/calls')).data;
    const before = await received();
    const times = [];
    await repeat(CALLS, 16, async () => {
      const startedAt = performance.now();
      await client.get('/tail');
      times.push(performance.now() - startedAt);
    });
    results.push({ p99: quantile(times, 0.99), calls: (await received()) - before });
    console.log(
      `  hedge: ${hedge}`.padEnd(16),
      `p99 ${show(results.at(-1).p99)} ms, ${results.at(-1).calls} calls upstream`,
    );
  }
  await resilience.close();
  const [plain, hedged] = results;
  const [gain, extra] = [plain.p99 / hedged.p99, hedged.calls / plain.calls - 1];
  verdict(
    `p99 is cut ${show(gain)}-fold for ${show(100 * extra)}% more calls; target fivefold for at most 5%`,
    gain >= 5 && extra <= 0.05,
  );
}
