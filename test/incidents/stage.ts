// A small real fleet: two shops, their Redis and dependencies, and callers behind a balancer that follows /readyz.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';
import { createResilience } from 'muruna';
import { pino } from 'pino';
import { muruna, TOKEN } from '../control/support.ts';
import { startPostgres } from '../support/postgres.ts';
import { startService } from '../support/processes.ts';
import { startRedis } from '../support/redis.ts';

const EVERYDAY_TRAFFIC = { '/products': 6, '/stock/:id': 4 };
const UPSTREAMS = ['stock', 'stock2', 'shipping', 'partner', 'rates', 'tax'];
const WARM_UP_ROUNDS = 45;

export class Stage {
  shops = [];
  /** By name: its `url`, its `host`, and `answer`, which gives `{ status, delayMs, hangs, headers }` for a request. */
  upstreams = {};
  /** Every request of an ordinary caller: `at`, `path`, and once it has ended `ms` and `isGood`. */
  requests = [];
  #setUp;
  #cleanUps = [];
  #floods = [];
  #turns = new Map();

  constructor(setUp) {
    this.#setUp = setUp;
  }

  async start() {
    const { versions = ['1.4.0', '1.4.0'], hasDatabase, hasReplicas, namesDependencies, traffic, burst } = this.#setUp;
    this.redis = await startRedis();
    this.#cleanUps.push(() => this.redis.kill());
    for (const name of UPSTREAMS) this.upstreams[name] = await this.#upstream();
    const urls = Object.fromEntries(UPSTREAMS.map((name) => [name, this.upstreams[name].url]));
    if (hasReplicas) urls.stock = [urls.stock, urls.stock2];
    urls.pricing = await this.#pricing(urls.tax, namesDependencies);
    this.postgres = hasDatabase && (await startPostgres());
    if (hasDatabase) this.#cleanUps.push(() => this.postgres.stop());
    const { shed, limit, clients } = this.#setUp;
    this.settings = { redis: this.redis.url, urls, database: this.postgres?.url, shed, limit, clients };
    for (const version of versions) await this.startShop(version);

    const rates = { ...EVERYDAY_TRAFFIC, ...traffic };
    for (let round = 0; round < WARM_UP_ROUNDS; round++)
      await Promise.all(Object.keys(rates).flatMap((path) => this.shops.map(() => this.#call(path))));
    for (const [path, rate] of Object.entries(rates)) {
      const size = burst?.[path] ?? 1;
      const calls = () => Array.from({ length: size }, () => this.#call(path));
      this.#cleanUps.push(every((1000 * size) / rate, calls));
    }
    this.#cleanUps.push(every(500, () => this.shops.map(checkReadiness)));
  }

  async startShop(version = '1.4.0') {
    const env = { MURUNA_TOKEN: TOKEN, SHOP: JSON.stringify({ ...this.settings, version }) };
    const flags = ['--expose-gc', '--max-old-space-size=200'];
    const shop = await startService(new URL('shop.mjs', import.meta.url), env, flags);
    this.#cleanUps.push(() => shop.stop());
    await checkReadiness(shop);
    /** The part of its ID that tells it from the others. */
    shop.name = `-${shop.child.pid}-`;
    /** Takes `routes`, `heapMb` and `backlog`; see shop.mjs. It replaces what was staged before. */
    shop.stage = (faults) =>
      fetch(`${shop.opsUrl}/stage`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(faults),
      });
    this.shops.push(shop);
  }

  /** Makes routes misbehave on every instance, by path, by operation or as `*`. */
  routes(routes) {
    return Promise.all(this.shops.map((shop) => shop.stage({ routes })));
  }

  /** Extra requests, whose own fate is not measured. Without `user`, each comes from another. */
  flood(path, rate, user) {
    this.#floods.push(
      every(100, () => Array.from({ length: rate / 10 }, () => this.#send(path, user ?? `bot${Math.random()}`))),
    );
  }

  /** Runs a line as a shell would split it, and gives what the command printed. */
  async run(line) {
    const words = line.match(/'[^']*'|\S+/g).map((word) => word.replace(/^'|'$/g, ''));
    const { code, stdout, stderr } = await muruna(words, { MURUNA_URL: this.shops[0].opsUrl });
    if (code !== 0) throw new Error(`muruna ${line}: ${stderr}`);
    return stdout;
  }

  /** Ends the floods and everything that was staged on shops and upstreams. */
  async mend() {
    for (const stop of this.#floods.splice(0)) stop();
    for (const upstream of Object.values(this.upstreams)) upstream.answer = undefined;
    await Promise.allSettled(this.shops.map((shop) => shop.stage({})));
  }

  async stop() {
    for (const stop of [...this.#floods, ...this.#cleanUps.toReversed()]) await stop();
  }

  async #call(path) {
    const request = { at: Date.now(), path };
    const turn = this.requests.push(request);
    request.isGood = await this.#send(path.replace(':id', turn), `user${turn % 41}`, path);
    request.ms = Date.now() - request.at;
  }

  async #send(path, user, lane = 'flood') {
    const ready = this.shops.filter(({ isReady }) => isReady);
    this.#turns.set(lane, (this.#turns.get(lane) ?? 0) + 1);
    try {
      const { url } = ready[this.#turns.get(lane) % ready.length];
      const signal = AbortSignal.timeout(this.#setUp.callersLeaveMs ?? 60_000);
      const reply = await fetch(url + path, { headers: { 'x-user': user }, signal });
      return (await reply.json()).isGood === true && reply.ok;
    } catch {
      return false;
    }
  }

  async #listen(listener) {
    const server = createServer(listener).listen(0, '127.0.0.1');
    await once(server, 'listening');
    this.#cleanUps.push(() => server.close().closeAllConnections());
    return `http://127.0.0.1:${server.address().port}`;
  }

  async #upstream() {
    const upstream = { count: 0 };
    upstream.url = await this.#listen(async (req, res) => {
      const { status = 200, delayMs, hangs, headers } = upstream.answer?.(req, ++upstream.count) ?? {};
      if (delayMs) await sleep(delayMs);
      while (hangs && upstream.answer && !req.socket.destroyed) await sleep(200);
      res.writeHead(status, { 'content-type': 'application/json', ...headers }).end('{}');
    });
    return Object.assign(upstream, { host: new URL(upstream.url).host });
  }

  /** Another team's service, which calls `tax`. */
  #pricing(baseUrl, nameDependencies) {
    const resilience = createResilience({ service: 'pricing', logger: pino({ level: 'silent' }), watchCalls: false });
    this.#cleanUps.push(() => resilience.close());
    const tax = resilience.client({ name: 'tax', baseUrl });
    const app = express().use(resilience.middleware());
    app.get('/price', async (_req, res) => res.json((await tax.get('/tax')).data));
    return this.#listen(app.use(resilience.errorHandler({ nameDependencies })));
  }
}

function every(ms, work) {
  const timer = setInterval(work, ms);
  return () => clearInterval(timer);
}

async function checkReadiness(shop) {
  const ask = async () => (await (await fetch(`${shop.opsUrl}/readyz`)).json()).status === 'ready';
  shop.isReady = await ask().catch(() => false);
}
