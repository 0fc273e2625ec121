import { expect, test } from 'vitest';
import { sampleIn } from '../support/harness.ts';
import { countByStatus, send } from '../support/load.ts';
import { startService } from '../support/processes.ts';

const IS_FULL = process.env.SOAK === 'full';
const [KEYS, PATHS, HOSTS] = IS_FULL ? [10_000_000, 1_000_000, 60_000] : [1_500_000, 20_000, 2000];
const BATCH = 10_000;

const FLOODS = `${KEYS} keys, ${HOSTS} hosts, ${PATHS} paths and ${PATHS / 2} operations`;

test(`${FLOODS} leave a process with a 256 MB heap healthy`, { timeout: 900_000 }, async () => {
  const options = ['--expose-gc', '--max-old-space-size=256'];
  const { url } = await startService(new URL('flooded-service.mjs', import.meta.url), {}, options);
  const login = async (user) => (await fetch(`${url}/login`, { headers: { 'x-user': user } })).status;
  const addKeys = async (count) => (await fetch(`${url}/keys?count=${count}`, { method: 'POST' })).json();
  const scrape = async () => (await fetch(`${url}/metrics`)).text();
  const useRealNames = () =>
    Promise.all(['/shops/s/items/1?operation=Cart', '/preview/1'].map((path) => fetch(url + path)));
  for (let guess = 0; guess < 6; guess++) await login('guesser');
  await useRealNames();

  const heaps = [];
  for (let added = 0; added < KEYS; added += 250_000) heaps.push((await addKeys(250_000)).heapMb);
  const preview = (index) => ({ url: `${url}/preview/${index + 2}` });
  expect(countByStatus(await send({ total: HOSTS, concurrency: 16, request: preview }))).toEqual({ 200: HOSTS });
  const scrapes = [];
  for (let sent = 0; sent < PATHS; sent += BATCH) {
    const request = (index) => ({
      url: `${url}/${index % 2 ? 'lost' : 'shops'}/s${sent + index}/items/${sent + index}?operation=Op${sent + index}`,
    });
    expect(countByStatus(await send({ total: BATCH, concurrency: 16, request }))).toEqual({
      200: BATCH / 2,
      404: BATCH / 2,
    });
    scrapes.push(new Set((await scrape()).match(/^\w.*(?= )/gm)));
    if (sent === 0) heaps.push((await addKeys(0)).heapMb);
  }
  heaps.push((await addKeys(0)).heapMb);
  await useRealNames();
  const metrics = await scrape();
  const [operations, hosts] = ['operation', 'host'].map(
    (label) => new Set(metrics.match(new RegExp(`\\b${label}="[^"]+"`, 'g'))).size,
  );
  if (IS_FULL) {
    process.stdout.write(
      `${FLOODS}. Heap in MB, every 250,000 keys, after the hosts and ${BATCH} paths, and at the end: ${heaps.join(' ')}\n`,
    );
    process.stdout.write(`Labels, with "other": ${operations} operations and ${hosts} hosts\n`);
  }

  expect([await login('guesser'), await login('newcomer')]).toEqual([429, 200]);
  expect(sampleIn(metrics, 'muruna_limit_keys')).toBe(1_000_000);
  const [afterKeys, withFullTables, atEnd] = heaps.slice(-3);
  expect(afterKeys).toBeLessThan(heaps[4] + 5);
  expect(withFullTables).toBeLessThan(afterKeys + 8);
  expect(atEnd).toBeLessThan(withFullTables + 3);
  const added = new Set(scrapes.flatMap((series) => [...series].filter((name) => !scrapes[0].has(name))));
  // The shed has this gauge only while it has a limit.
  expect([...added].filter((name) => !name.startsWith('muruna_shed_concurrency_limit'))).toEqual([]);
  // Names that are used once get half of the labels, and the rest of them share `other`.
  expect([operations, hosts]).toEqual([251, 101]);
  expect(sampleIn(metrics, 'http_server_request_duration_seconds_count', { operation: 'Cart' })).toBe(2);
  expect(sampleIn(metrics, 'muruna_watched_calls_total', { host: '127.0.0.1:1' })).toBe(2);
  expect(sampleIn(metrics, 'muruna_watched_calls_total')).toBe(HOSTS + 2);
});
