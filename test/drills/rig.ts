import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startShop } from '../../demo/src/rig/shop.ts';
import { order, quote, search, Traffic } from '../../demo/src/rig/traffic.ts';
import { shopper } from '../../demo/src/scenes/stage.ts';
import { ROOT, run, scratchFolder } from '../support/processes.ts';
import { startPrometheus } from './prometheus.ts';

const POLL_MS = 200;

/** A breaker that judges as few as 20 calls, as the demo's does, opens by chance when a third of them fail. */
const POLICY = 'clients: { shipping: { breaker: { failureRatio: 0.5, windowCalls: 100, minCalls: 100 } } }';

/** Gives the first truthy result, or undefined when time is up. The limit is generous, for a loaded machine. */
export async function eventually(look, maxMs = 45_000) {
  for (const endsAt = performance.now() + maxMs; performance.now() < endsAt; await sleep(POLL_MS)) {
    const result = await look();
    if (result) return result;
  }
  return undefined;
}

/** The demo shop on Redis, and a terminal that is set up for it. The rules and runbooks come from the built command. */
export async function startShopAndTerminal() {
  const folder = scratchFolder();
  const bin = join(folder, 'node_modules/.bin');
  const policyFile = join(folder, 'policy.yaml');
  mkdirSync(bin, { recursive: true });
  symlinkSync(join(ROOT, 'dist/cli/main.js'), join(bin, 'muruna'));
  writeFileSync(policyFile, POLICY);

  // A small database is overloaded by traffic that the machine hardly notices.
  const shop = await startShop({ redis: true, checkout: { policyFile, databaseConnections: 1 } });
  const env = {
    MURUNA_URL: shop.checkouts[0].opsUrl,
    MURUNA_TOKEN: shop.token,
    INSTANCE_URLS: shop.checkouts.map(({ opsUrl }) => opsUrl).join(' '),
    REDIS_HOST: '127.0.0.1',
    REDIS_PORT: new URL(shop.redis.url).port,
  };
  const PATH = `${bin}${delimiter}${process.env.PATH}`;
  const shell = (script, variables = {}) =>
    run('bash', ['-e', '-o', 'pipefail', '-c', script], { cwd: folder, env: { ...env, PATH, ...variables } });

  const { code, output } = await shell('muruna dashboards --out monitoring');
  if (code !== 0) throw new Error(output);
  const monitoring = join(folder, 'monitoring');
  return { shop, shell, env, bin, policyFile, monitoring, runbooks: join(monitoring, 'runbooks') };
}

/** Adds ordinary shoppers, and a Prometheus that has begun to scrape every service. */
export async function startRig() {
  const terminal = await startShopAndTerminal();
  const { shop, monitoring } = terminal;
  const traffic = new Traffic(shop);
  const visits = [search, quote, quote, order];
  const shoppers = traffic.start(20, (index) => visits[index % visits.length](shopper(index)));
  const prometheus = await startPrometheus(readFileSync(join(monitoring, 'prometheus/rules.yml'), 'utf8'), {
    checkout: shop.checkouts.map(({ opsUrl }) => opsUrl),
    shipping: [shop.shipping.opsUrl],
    payment: [shop.payment.opsUrl],
  });
  const isScraping = await eventually(
    async () => (await prometheus.query('count_over_time(up[5m]) > 8 and up == 1')).length === 4,
  );
  if (!isScraping) throw new Error('Prometheus did not begin to scrape the shop.');

  async function close() {
    await prometheus.stop();
    await shoppers.stop();
    await traffic.close();
    await shop.close();
  }
  return { ...terminal, traffic, prometheus, close };
}
