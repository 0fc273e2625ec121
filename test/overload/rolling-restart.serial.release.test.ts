import { expect, onTestFinished, test, vi } from 'vitest';
import { background, countByStatus } from '../support/load.ts';
import { startService } from '../support/processes.ts';

const start = () => startService(new URL('restarting-service.mjs', import.meta.url));
const served = (service) => service.output.match(/request completed/g)?.length ?? 0;

test('a rolling restart of two instances under load loses no request, and logs every one', async () => {
  const all = [await start(), await start()];
  // A load balancer's view: it learns of readiness only by asking, and retries nothing.
  const ready = new Set(all);
  const probing = setInterval(async () => {
    for (const service of ready) {
      const response = await fetch(`${service.url}/readyz`).catch(() => undefined);
      if (response?.status === 503) ready.delete(service);
    }
  }, 100);
  onTestFinished(() => clearInterval(probing));
  const request = (index) => ({
    url: `${[...ready][index % ready.size].url}/orders?ms=${index % 50 ? 20 : 900}`,
    method: 'POST',
  });
  const traffic = background(request, 30);

  for (const old of [...all]) {
    await vi.waitFor(() => expect(served(old)).toBeGreaterThan(100), 20_000);
    expect(await old.stop('SIGTERM')).toBe(0);
    expect(old.output).toMatch(/shutdown: draining.*pool closed.*shutdown: stopped/s);
    ready.add(all[all.push(await start()) - 1]);
  }
  await vi.waitFor(() => expect(served(all.at(-1))).toBeGreaterThan(100), 20_000);
  const results = await traffic.stop();

  expect(countByStatus(results)).toEqual({ 201: results.length });
  await vi.waitFor(() => expect(all.reduce((sum, service) => sum + served(service), 0)).toBe(results.length));
});
