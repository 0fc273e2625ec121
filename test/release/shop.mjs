// One small service and one visit to it, run on a release to pin it and on the current code to compare.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';
import { pino } from 'pino';

const TOKEN = '9f2c41d7b8e65a03c7d19e4b';
const DAY_MS = 86_400_000;

export const ALGORITHMS = ['sliding-window', 'fixed-window', 'token-bucket', 'leaky-bucket'];

/** They are never called. */
export const REPLICAS = [1, 2, 3].map((number) => `http://search-${number}.invalid`);

const HANDLERS = {
  json: (res) => res.status(201).location('/orders/7').set('X-Tag', ['a', 'b']).json({ id: 7, name: 'Zoë 注文' }),
  binary: (res) => res.type('image/png').send(Buffer.from(Array.from({ length: 256 }, (_, byte) => byte))),
  empty: (res) => res.sendStatus(204),
  failed: (res) => res.status(502).json({ error: 'the bank is down' }),
  lost: (res) => res.send('x'.repeat(2000)),
  running: (res) => res.flushHeaders(),
};
export const FINISHED = Object.keys(HANDLERS).filter((kind) => kind !== 'running');

/** `muruna` is the package, of a release or of the current code. */
export async function openShop(muruna, { pool, ...options }) {
  const logger = pino({ level: 'silent' });
  const instance = () =>
    muruna.createResilience({ service: 'shop', controlToken: TOKEN, allowFaults: true, logger, ...options });
  const resilience = instance();
  const peers = [];
  const app = express().use(resilience.middleware()).use('/ops', resilience.ops());
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const runs = [];

  const ok = (_req, res) => res.json({});
  const keyGenerator = (req) => req.query.user;
  for (const algorithm of ALGORITHMS) {
    const rule = algorithm === 'leaky-bucket' ? { maxWaitMs: 0 } : {};
    const limit = resilience.rateLimit({
      name: algorithm,
      algorithm,
      limit: 5,
      windowMs: DAY_MS,
      keyGenerator,
      ...rule,
    });
    app.get(`/${algorithm}`, limit, ok);
  }
  app.get('/address', resilience.rateLimit({ name: 'address', limit: 5, windowMs: DAY_MS }), ok);
  app.get('/api', resilience.rateLimit({ name: 'api', limit: 100 }), ok);
  app.get('/work', resilience.shed({ name: 'front' }), ok);
  app.get(
    '/login',
    resilience.rateLimit({ name: 'login', limit: 1, windowMs: 200, blockMs: DAY_MS, keyGenerator }),
    ok,
  );
  app.get('/export', resilience.concurrencyLimit({ name: 'exports', limit: 1, keyGenerator }), (_req, res) =>
    res.flushHeaders(),
  );
  const guard = resilience.idempotency({
    ...{ name: 'orders', scope: () => 'ann', leaseMs: 3_600_000, maxBodyBytes: 1000 },
    ...(pool && { store: resilience.postgres({ name: 'db', pool }) }),
  });
  const bank = resilience.policy({ name: 'bank' });
  const closing = new AbortController();
  // Each sends an unrepeatable write. The second then holds its transaction open, and so leaves what a crash leaves.
  app.post(['/orders/charged', '/orders/crashed'], express.json(), guard, async (req, res) => {
    await bank.run(() => runs.push(req.path), { access: 'write' });
    if (req.path === '/orders/crashed') await once(closing.signal, 'abort');
    res.sendStatus(502);
  });
  app.post('/orders/:kind', express.json(), guard, (req, res) => {
    runs.push(req.params.kind);
    HANDLERS[req.params.kind](res);
  });
  app.get('/search', ok);
  app.get('/graphql', async (_req, res) => {
    muruna.nameOperation('Cart');
    muruna.markFailed(new Error('A resolver failed.'));
    res.json(await (await fetch(`${url}/search`)).json());
  });
  resilience.client({ name: 'search', baseUrl: REPLICAS });
  resilience.queue({ name: 'emails', depth: () => 7, capacity: 50 });
  resilience.client({ name: 'tuned', baseUrl: url });
  resilience.policy({ name: 'tuned-db' });
  resilience.rateLimit({ name: 'tuned-limit', limit: 1 });
  resilience.shed({ name: 'tuned-shed' });
  resilience.feature('tuned-feature');

  return {
    resilience,
    url,
    runs,
    /** Responses that must stay open. `fetch` closes an unread one when it is collected. */
    kept: [],
    shipping: resilience.client({ name: 'shipping', baseUrl: url }),
    stock: resilience.client({ name: 'stock', baseUrl: url }),
    partner: resilience.policy({ name: 'partner', pace: { limit: 2, windowMs: DAY_MS } }),
    suggestions: resilience.feature('suggestions'),
    reports: resilience.feature('reports'),
    get: (path) => fetch(url + path),
    order: (kind, body = { item: 'tea', count: 2 }) =>
      fetch(`${url}/orders/${kind}?gift=yes`, {
        method: 'POST',
        headers: { 'content-type': 'application/json', 'idempotency-key': `key-${kind}` },
        body: JSON.stringify(body),
      }),
    async control(route, body) {
      const init = { method: body ? 'POST' : 'GET', headers: { authorization: `Bearer ${TOKEN}` } };
      return (await fetch(`${url}/ops/control/${route}`, { ...init, body: JSON.stringify(body) })).json();
    },
    /** A second instance that takes requests, so that one of the two can be drained. */
    addPeer() {
      peers.push(instance());
      peers.at(-1).middleware();
    },
    close() {
      closing.abort();
      server.close().closeAllConnections();
      return Promise.all([resilience, ...peers].map((one) => one.close()));
    },
  };
}

export async function replyOf(response) {
  const body = Buffer.from(await response.arrayBuffer()).toString('base64');
  const names = ['content-type', 'etag', 'location', 'x-tag', 'idempotent-replayed'];
  return { status: response.status, headers: names.map((name) => [name, response.headers.get(name)]), body };
}

/** Sends each kind of order twice, and gives the second replies. */
export async function orderTwice(shop) {
  const replays = {};
  for (const kind of FINISHED) {
    await (await shop.order(kind)).arrayBuffer();
    let retry = await shop.order(kind);
    while (retry.status === 409) retry = await shop.order(kind);
    replays[kind] = await replyOf(retry);
  }
  return replays;
}

/** Leaves a final failure and a mark in PostgreSQL. */
export async function failAfterWrites(shop) {
  await (await shop.order('charged')).arrayBuffer();
  while ((await shop.order('charged')).status === 409) await sleep(20);
  shop.order('crashed').catch(() => {});
  while (!shop.runs.includes('/orders/crashed')) await sleep(20);
}

/** Leaves something of every kind in Redis, and gives what the service answered. */
export async function visit(shop) {
  await shop.get('/ops/readyz');
  for (const algorithm of ALGORITHMS) await shop.get(`/${algorithm}?user=ann`);
  for (const path of ['/address', '/address', '/sliding-window?user=ann', '/work', '/graphql']) await shop.get(path);
  for (let call = 0; call < 2; call++) await shop.partner.run(() => 'done');
  await shop.shipping.get('/api');

  while ((await shop.get('/login?user=ann')).status !== 429);
  shop.kept.push(await shop.get('/export?user=ann'));

  const replays = await orderTwice(shop);
  shop.kept.push(await shop.order('running'));

  const by = { who: 'sam', reason: 'a bad day' };
  const change = (request) => shop.control('changes', { forMs: 3_600_000, ...by, ...request });
  const settings = { 'sheds.front.minPriority': 'critical', 'policies.partner.timeoutMs': 750 };
  const control = {
    set: await change({ command: 'set', settings }),
    limit: await change({ command: 'limit', name: 'api', limit: 0 }),
    breaker: await change({ command: 'breaker', name: 'shipping', mode: 'open' }),
    retries: await change({ command: 'retries', name: 'stock', enabled: false }),
    fault: await change({ command: 'fault', name: 'stock', fault: { kind: 'error', ratio: 1, status: 418 } }),
    feature: await change({ command: 'feature', name: 'suggestions', enabled: false }),
    route: await change({ command: 'route', name: 'GET /search', enabled: false }),
    replica: await change({ command: 'breaker', name: 'search', mode: 'open', replica: REPLICAS[1] }),
    subnet: await change({ command: 'limit', name: 'address', limit: 0, client: '127.0.9.0/24' }),
    undone: await change({ command: 'feature', name: 'reports', enabled: false }),
  };
  control.undo = await shop.control('changes', { command: 'undo', id: control.undone.changes[0].id, ...by });
  control.count = await shop.control('counts', { limit: 'sliding-window', client: 'ann' });
  control.clear = await shop.control('counts', { limit: 'sliding-window', client: 'bob', clear: true, ...by });
  control.refusal = await change({ command: 'limit', name: 'none', limit: 1 });
  shop.addPeer();
  let peer;
  while (peer === undefined) [, peer] = (await sleep(100).then(() => shop.control('status'))).instances;
  control.drain = await change({ command: 'drain', name: peer.id });
  control.audit = await shop.control('audit');
  control.status = await shop.control('status');
  return { replays, control, series: seriesIn(await (await shop.get('/ops/metrics')).text()) };
}

/** Each sample's name with its labels' names, and each metric's type. */
function seriesIn(scrape) {
  const samples = [...scrape.matchAll(/^(\w+)(.*) \S+$/gm)].flatMap(([, name, labels]) => [
    name,
    ...[...labels.matchAll(/(\w+)="/g)].map(([, label]) => `${name}{${label}}`),
  ]);
  return [...new Set([...samples, ...scrape.match(/^# TYPE .*/gm)])].sort();
}
