import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { startShop } from '../../demo/src/rig/shop.ts';
import { order, quote, search, Traffic } from '../../demo/src/rig/traffic.ts';
import { shopper } from '../../demo/src/scenes/stage.ts';
import { freePort, ROOT, run, scratchFolder } from '../support/processes.ts';
import { startPrometheus } from './prometheus.ts';
import { eventually } from './waiting.ts';

const PLACE = { cluster: 'local', namespace: 'shop' };

/** A breaker that judges as few as 20 calls, as the demo's does, opens by chance when a third of them fail. */
const POLICY = 'clients: { shipping: { breaker: { failureRatio: 0.5, windowCalls: 100, minCalls: 100 } } }';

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

/**
 * Adds ordinary shoppers, and a Prometheus for `drills`. A drill's own service runs only during that drill, and the first
 * such drill closes the shop, so that the machine serves no idle scrapes.
 */
export async function startRig(drills) {
  const terminal = await startShopAndTerminal();
  const { shop, monitoring } = terminal;
  const traffic = new Traffic(shop);
  const storePorts = new Map();
  for (const [job, { start }] of Object.entries(drills)) if (start) storePorts.set(job, await freePort());

  // Only the shop has Kubernetes' labels, so the rules and runbooks are tried both with and without them.
  const prometheus = await startPrometheus(readFileSync(join(monitoring, 'prometheus/rules.yml'), 'utf8'), [
    ...shop.checkouts.map(({ opsUrl }) => [opsUrl, { ...PLACE, job: 'checkout' }]),
    ...['shipping', 'payment'].map((job) => [shop[job].opsUrl, { ...PLACE, job }]),
    ...[...storePorts].map(([job, port]) => [`http://127.0.0.1:${port}`, { job }]),
  ]);
  const visits = [search, quote, quote, order];
  const shoppers = traffic.start(20, (index) => visits[index % visits.length](shopper(index)));

  let shopClosed;
  const closeShop = () => (shopClosed ??= shoppers.stop().then(() => Promise.all([traffic.close(), shop.close()])));
  const rig = { ...terminal, traffic, prometheus, closeShop, close: () => prometheus.stop().then(closeShop) };

  async function awaitScrapes(job) {
    const query = `min(sum_over_time(up{job="${job}"}[1h])) >= 4`;
    const isScraped = await eventually(async () => (await prometheus.query(query)).length > 0);
    if (!isScraped) throw new Error(`Prometheus did not begin to scrape ${job}.`);
  }

  /** The rig as one drill sees it. `release` ends what only that drill needs. */
  async function forDrill(job) {
    if (!storePorts.has(job)) return awaitScrapes('checkout').then(() => rig);
    await closeShop();
    const store = await drills[job].start({ token: shop.token, port: storePorts.get(job) });
    await awaitScrapes(job);
    const own = drills[job].traffic?.(store) ?? new Traffic({ checkouts: [store] });
    const env = { MURUNA_URL: store.url, MURUNA_TOKEN: shop.token };
    const shell = (script, variables) => terminal.shell(script, { ...env, ...variables });
    return { ...rig, job, store, traffic: own, env, shell, release: () => own.close().then(store.close) };
  }
  return { ...rig, forDrill };
}
