import { expect, test } from 'vitest';
import { sampleIn } from '../support/harness.ts';
import { countByStatus, send } from '../support/load.ts';
import { startService } from '../support/processes.ts';

const IS_FULL = process.env.SOAK === 'full';
const [KEYS, PATHS] = IS_FULL ? [10_000_000, 1_000_000] : [1_500_000, 20_000];
const BATCH = 10_000;

test(`${KEYS} keys and ${PATHS} paths leave a process with a 256 MB heap healthy`, { timeout: 900_000 }, async () => {
  const options = ['--expose-gc', '--max-old-space-size=256'];
  const { url } = await startService(new URL('flooded-service.mjs', import.meta.url), {}, options);
  const login = async (user) => (await fetch(`${url}/login`, { headers: { 'x-user': user } })).status;
  const addKeys = async (count) => (await fetch(`${url}/keys?count=${count}`, { method: 'POST' })).json();
  const scrape = async () => (await fetch(`${url}/metrics`)).text();
  for (let guess = 0; guess < 6; guess++) await login('guesser');

  const heaps = [];
  for (let added = 0; added < KEYS; added += 250_000) heaps.push((await addKeys(250_000)).heapMb);
  const seriesCounts = new Set();
  for (let sent = 0; sent < PATHS; sent += BATCH) {
    const request = (index) => ({
      url: `${url}/${index % 2 ? 'lost' : 'shops'}/s${sent + index}/items/${sent + index}`,
    });
    expect(countByStatus(await send({ total: BATCH, concurrency: 16, request }))).toEqual({
      200: BATCH / 2,
      404: BATCH / 2,
    });
    seriesCounts.add((await scrape()).split('\n').length);
  }
  heaps.push((await addKeys(0)).heapMb);
  if (IS_FULL) process.stdout.write(`Heap in MB, every 250,000 keys and after the paths: ${heaps.join(' ')}\n`);

  expect([await login('guesser'), await login('newcomer')]).toEqual([429, 200]);
  expect(sampleIn(await scrape(), 'muruna_limit_keys')).toBe(1_000_000);
  expect(heaps.at(-1)).toBeLessThan(heaps[4] + 5);
  expect(seriesCounts.size).toBe(1);
});
