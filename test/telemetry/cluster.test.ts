import { expect, test, vi } from 'vitest';
import { sampleIn } from '../support/harness.ts';
import { startService } from '../support/processes.ts';
import { fixture } from './support.ts';

test("one scrape holds every worker's counts, and a worker's death resets only its own", async () => {
  const { url, opsUrl } = await startService(fixture('cluster.mjs'));
  const counts = async () => {
    const text = await (await fetch(`${opsUrl}/metrics`)).text();
    return ['0', '1'].map((worker) => sampleIn(text, 'muruna_requests_total', { worker }));
  };
  const served = [0, 0];
  const pids = [];
  for (let sent = 0; sent < 200 && served.includes(0); sent++) {
    const { slot, pid } = await (await fetch(url)).json();
    served[slot]++;
    pids[slot] = pid;
  }
  expect(served).not.toContain(0);
  expect(await counts()).toEqual(served);

  process.kill(pids[0], 'SIGKILL');
  await vi.waitFor(async () => expect(await counts()).toEqual([0, served[1]]), { timeout: 25_000, interval: 200 });
});
