// One instance of the shop on which incidents are staged. A stage tells it how to misbehave, on a port of its own.
import { setTimeout as sleep } from 'node:timers/promises';
import { getHeapStatistics } from 'node:v8';
import express from 'express';
import * as muruna from 'muruna';
import pg from 'pg';

const { redis, version, urls, database, shed, limit, clients } = JSON.parse(process.env.SHOP);
const resilience = muruna.createResilience({ service: 'shop', redis, version, allowFaults: true });
const client = (name, options) => resilience.client({ name, baseUrl: urls[name], ...options, ...clients?.[name] });
const stock = client('stock');
const shipping = client('shipping', { timeoutMs: 30_000 });
const partner = client('partner', { retry: false });
const pricing = client('pricing');
const db =
  database &&
  resilience.postgres({ name: 'db', pool: new pg.Pool({ connectionString: database, max: 3 }), timeoutMs: 5000 });

let faults = {};
let ballast = [];
let backlog = 0;
resilience.queue({ name: 'emails', depth: () => backlog, capacity: 100 });

const turns = new Map();
/** Spreads a share of the requests evenly, so that a run does not depend on luck. */
function isDue(name, share = 1) {
  const turn = (turns.get(name) ?? 0) + 1;
  turns.set(name, turn);
  return Math.floor(turn * share) > Math.floor((turn - 1) * share);
}

function handle(name, work = () => {}) {
  return async (req, res) => {
    const given = faults[name] ?? faults['*'];
    const fault = given && isDue(name, given.share) ? given : {};
    if (fault.throws) throw new globalThis[fault.throws]('card 4111 of ann@example.com');
    if (fault.blockMs) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, fault.blockMs);
    if (fault.delayMs) await sleep(fault.delayMs);
    while (fault.hangs && (faults[name] ?? faults['*'])?.hangs) await sleep(200);
    if (fault.queryMs) await db.query('select pg_sleep($1)', [fault.queryMs / 1000]);
    if (fault.marksFailed) muruna.markFailed(new globalThis[fault.marksFailed]());
    await work(req);
    res.status(fault.status ?? 200).json({ isGood: !fault.marksFailed });
  };
}

async function fetchRates() {
  const reply = await fetch(urls.rates);
  await reply.arrayBuffer();
  if (!reply.ok) throw new Error('No rates');
}

const app = express().use(resilience.middleware());
app.use(resilience.rateLimit({ name: 'api', limit: 100_000, keyGenerator: (req) => req.get('x-user'), ...limit }));
if (shed) app.use(resilience.shed({ name: 'front', ...shed }));
const routes = {
  '/products': undefined,
  '/search': undefined,
  '/report': undefined,
  '/stock/:id': (req) => stock.get(`/items/${req.params.id}`),
  '/shelves': () => stock.get('/shelves'),
  '/quote': () => shipping.get('/quote', { fallback: () => 'flat rate' }),
  '/track': () => shipping.get('/track'),
  '/offers': () => partner.get('/offers'),
  '/price': () => pricing.get('/price'),
  '/rates': fetchRates,
  '/orders': () => db.query('select 1'),
};
for (const [path, work] of Object.entries(routes)) app.get(path, handle(path, work));
app.get('/graphql', (req, res) => {
  muruna.nameOperation(req.query.operation);
  return handle(req.query.operation)(req, res);
});
app.use(resilience.errorHandler(), (_error, _req, res, _next) => res.status(500).json({}));

const ops = express().use(resilience.ops());
ops.post('/stage', express.json(), ({ body }, res) => {
  faults = body.routes ?? {};
  backlog = body.backlog ?? 0;
  ballast = [];
  while (getHeapStatistics().used_heap_size < (body.heapMb ?? 0) * 2 ** 20) ballast.push(new Array(100_000).fill(0.5));
  if (!body.heapMb) globalThis.gc();
  res.end();
});

const listen = (each) =>
  new Promise((resolve) => {
    const server = each.listen(0, '127.0.0.1', () => resolve(`http://127.0.0.1:${server.address().port}`));
  });
console.log('ready', JSON.stringify({ url: await listen(app), opsUrl: await listen(ops) }));
