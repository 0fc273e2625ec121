// A service with default settings. POST /keys sends its limit that many new clients, without the cost of sockets.
import { setImmediate } from 'node:timers/promises';
import express from 'express';
import { createResilience } from 'muruna';
import { pino } from 'pino';

const resilience = createResilience({ service: 'flooded', logger: pino({}, { write() {} }) });
const limit = resilience.rateLimit({
  name: 'api',
  limit: 5,
  windowMs: 3_600_000,
  keyGenerator: (req) => req.headers['x-user'],
});
let clients = 0;

function visit(user) {
  const res = { locals: {}, getHeader() {}, setHeader() {} };
  return new Promise((resolve) => limit({ method: 'GET', headers: { 'x-user': user } }, res, resolve));
}

const app = express().use(resilience.ops());
app.post('/keys', async (req, res) => {
  for (const until = clients + Number(req.query.count); clients < until; ) {
    const error = await visit(`client-${clients++}`);
    if (error) throw error;
    if (clients % 10_000 === 0) await setImmediate();
  }
  globalThis.gc();
  res.json({ heapMb: Math.round(process.memoryUsage().heapUsed / 1e6) });
});
app.use(resilience.middleware(), resilience.shed({ name: 'api', maxWaitMs: 5000 }));
app.get('/login', limit, (_req, res) => res.end());
app.use(
  '/shops/:shop',
  express.Router().get('/items/:id', (_req, res) => res.end()),
);

const server = app.listen(0, '127.0.0.1', () => {
  console.log('ready', JSON.stringify({ url: `http://127.0.0.1:${server.address().port}` }));
});
